// What surrounds the content of every page. A `root` leads from the page to the top of the site.
import { DEMOS } from "../demos.js";
import { PLAYGROUND, read } from "./repository.js";

export const escape = (text: string) =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export const link = (href: string, text: string, isCurrent = false) =>
  `<a href="${href}"${isCurrent ? ' aria-current="page"' : ""}>${text}</a>`;

/** Styles go in the page itself, which saves a round trip before the first paint. */
export const styles = (...paths: string[]) =>
  `<style>${paths.map((path) => read(`${PLAYGROUND}/${path}`)).join("")}</style>`;

const icon = () =>
  `data:image/svg+xml,${encodeURIComponent(read(`${PLAYGROUND}/shared/icon.svg`))}`;

export const head = (title: string, summary: string) => `
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <title>${escape(title)} · ishigaki</title>
  <meta name="description" content="${escape(summary)}" />
  <link rel="icon" href="${icon()}" />`;

/** `current` is the name of a demo, or "docs". */
export function header(root: string, current = "") {
  const demos = Object.entries(DEMOS).map(([name, { title }]) =>
    link(`${root}${name}.html`, title, name === current),
  );
  return `<header>
    <a class="brand" href="${root}index.html"><img src="${icon()}" alt="" width="22" height="22" /><span>ishigaki</span></a>
    <nav aria-label="Site">
      <button popovertarget="demo-menu">Demos</button>
      <div id="demo-menu" popover>${demos.join("")}</div>
      ${link(`${root}docs/index.html`, "Docs", current === "docs")}
      ${current in DEMOS ? `<a class="source" href="${root}source/${current}.html">Source</a>` : ""}
    </nav>
  </header>`;
}

export interface Article {
  title: string;
  summary: string;
  /** The links beside it, and the name of the button that opens them on a narrow screen. */
  menu: { name: string; links: string };
  content: string;
  section?: "docs";
}

/** A page of docs or source, one folder down from the top of the site. */
export const articlePage = ({ title, summary, menu, content, section }: Article) => `<!doctype html>
<html lang="en">
  <head>${head(title, summary)}${styles("shared/site.css", "site/prose.css", "site/article.css")}</head>
  <body>
    ${header("../", section)}
    <div class="columns">
      <nav aria-label="${menu.name}">
        <button popovertarget="contents">${menu.name}</button>
        <div id="contents" popover>${menu.links}</div>
      </nav>
      <main class="prose">${content}</main>
    </div>
  </body>
</html>`;
