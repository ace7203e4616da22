import { join } from "node:path";
import { defineConfig } from "vite";

const pages = ["index", "portfolio", "fruit"];

export default defineConfig({
  base: "./",
  appType: "mpa",
  build: {
    // three.js is one chunk of about 600 kB.
    chunkSizeWarningLimit: 800,
    // As data URLs, the wasm modules would be a third larger.
    assetsInlineLimit: 0,
    rollupOptions: { input: pages.map((page) => join(import.meta.dirname, `${page}.html`)) },
  },
});
