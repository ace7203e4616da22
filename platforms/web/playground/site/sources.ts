// Pages that show code: all of a demo's, or a file or folder that the docs link to.
import { posix } from "node:path";
import { DEMOS } from "../demos.js";
import { highlight } from "./highlight.js";
import type { Output } from "./output.js";
import { filesIn, PLAYGROUND, read } from "./repository.js";
import { articlePage, escape, link } from "./shell.js";

const codeOf = (path: string) => highlight(read(path), posix.extname(path).slice(1));

const linkTo = (output: Output, path: string) =>
  link(`../${output.addressOf(path, path)}`, posix.basename(path));

function page(output: Output, title: string, content: string, ownFiles = "") {
  const demos = Object.entries(DEMOS).map(([name, demo]) => link(`${name}.html`, demo.title));
  const shared = filesIn(`${PLAYGROUND}/shared`).filter((path) => path.endsWith(".ts"));
  const sharedLinks = shared.map((path) => linkTo(output, path)).join("");
  const links = `${ownFiles}<b>Source of the demos</b>${demos.join("")}<b>Shared by them</b>${sharedLinks}`;
  return articlePage({
    title,
    summary: `Source code of ishigaki: ${title}`,
    menu: { name: "Files", links },
    content: `<div class="code"><h1>${escape(title)}</h1>${content}</div>`,
  });
}

export const sourcePage = async (output: Output, path: string) =>
  page(output, posix.basename(path), `<p><code>${path}</code></p>${await codeOf(path)}`);

export function folderPage(output: Output, folder: string) {
  const items = filesIn(folder).map((path) => `<li>${linkTo(output, path)}</li>`);
  return page(output, folder, `<ul>${items.join("")}</ul>`);
}

export async function demoSourcePage(output: Output, name: string) {
  const { title, summary } = DEMOS[name];
  const isMain = (path: string) => Number(path.endsWith("/main.ts"));
  const own = filesIn(`${PLAYGROUND}/${name}`).toSorted((a, b) => isMain(b) - isMain(a));
  let content = `<p>${escape(summary)}</p><p>${link(`../${name}.html`, "Run the demo")}</p>`;
  let links = `<b>${title}</b>`;
  for (const path of [...own, `${PLAYGROUND}/${name}.html`]) {
    const file = posix.basename(path);
    content += `<h2 id="${file}">${file}</h2>${await codeOf(path)}`;
    links += link(`#${file}`, file);
  }
  return page(output, title, content, links);
}
