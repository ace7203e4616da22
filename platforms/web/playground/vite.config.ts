import { join } from "node:path";
import { defineConfig } from "vite";

const PAGES = { index: "Demolition", portfolio: "Portfolio", fruit: "Sticky fruit" };

function header(path: string) {
  const links = Object.entries(PAGES).map(([page, title]) => {
    const current = path.endsWith(`/${page}.html`) ? ' aria-current="page"' : "";
    return `<a href="./${page}.html"${current}>${title}</a>`;
  });
  const icon = '<img src="./shared/icon.svg" alt="" width="22" height="22" />';
  return `<header><b>${icon}<span>ishigaki</span></b><nav aria-label="Demos">${links.join("")}</nav></header>`;
}

export default defineConfig({
  base: "./",
  appType: "mpa",
  plugins: [
    {
      name: "header",
      transformIndexHtml: {
        order: "pre",
        handler: (html, { path }) => html.replace("<!-- header -->", header(path)),
      },
    },
  ],
  build: {
    // three.js is one chunk of about 600 kB.
    chunkSizeWarningLimit: 800,
    // As data URLs, the wasm modules would be a third larger.
    assetsInlineLimit: 0,
    rollupOptions: {
      input: Object.keys(PAGES).map((page) => join(import.meta.dirname, `${page}.html`)),
    },
  },
});
