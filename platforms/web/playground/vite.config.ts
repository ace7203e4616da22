import { join } from "node:path";
import { defineConfig } from "vite";
import { DEMOS } from "./demos.js";
import { site } from "./site/plugin.js";

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [site()],
  build: {
    // three.js and the 3D engine make one chunk of about 1,050 kB.
    chunkSizeWarningLimit: 1200,
    // As data URLs, the wasm modules would be a third larger.
    assetsInlineLimit: 0,
    rollupOptions: {
      // Rendering the docs is most of the build, which is no cause for a warning.
      checks: { bundlerTimings: false },
      input: ["index", ...Object.keys(DEMOS)].map((page) =>
        join(import.meta.dirname, `${page}.html`),
      ),
    },
  },
});
