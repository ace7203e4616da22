// The manual: a page for each markdown file, with the list of them all beside it.
import { renderMarkdown } from "./markdown.js";
import type { Output } from "./output.js";
import { filesIn, quote, read } from "./repository.js";
import { articlePage, escape, link } from "./shell.js";

const titleOf = (path: string) =>
  path === "README.md" ? "Overview" : quote(path, /^# (.+)$/m).replaceAll("`", "");

/** Every page under docs/, in the order of the README's table. Any that it lacks come last. */
export function chapters() {
  const table = quote("README.md", /^## Docs$(.*)/ms);
  const rank = (path: string) => (table.includes(`(${path})`) ? table.indexOf(`(${path})`) : 1e9);
  const pages = filesIn("docs")
    .filter((path) => path.endsWith(".md"))
    .toSorted((a, b) => rank(a) - rank(b));
  const forWeb = pages.filter((path) => path.startsWith("docs/web"));
  return {
    Start: ["README.md"],
    JavaScript: [...forWeb, "platforms/particles/README.md"],
    "Rust, and the engine": [...pages.filter((path) => !forWeb.includes(path)), "CONTRIBUTING.md"],
  };
}

export async function docPage(output: Output, path: string) {
  const { html, sections } = await renderMarkdown(output, "../", path, read(path));
  const anchors = sections.map(({ id, title }) => link(`#${id}`, escape(title)));
  const entry = (page: string) =>
    link(`../${output.addressOf(page, path)}`, escape(titleOf(page)), page === path) +
    (page === path ? `<div class="sections">${anchors.join("")}</div>` : "");
  const links = Object.entries(chapters()).map(
    ([chapter, pages]) => `<b>${chapter}</b>${pages.map(entry).join("")}`,
  );
  return articlePage({
    title: titleOf(path),
    summary: `${titleOf(path)}, in the manual of ishigaki: ${sections.map(({ title }) => title).join(", ")}`,
    menu: { name: "Contents", links: links.join("") },
    content: html,
    section: "docs",
  });
}
