// What goes into the front page. Its figures and examples are taken from the READMEs and docs.
import { DEMOS } from "../demos.js";
import { renderMarkdown } from "./markdown.js";
import type { Output } from "./output.js";
import { quote } from "./repository.js";
import { escape, head, styles } from "./shell.js";

const README = "README.md";

/** A cell of the README's table of figures: 1 is ours, and 2 that of the best peer. */
const figure = (row: string, column: number) =>
  quote(README, new RegExp(`^\\| ${row}(?:[^|]*\\| ){${column}}([^|]+) \\|`, "m"));

/** The download of an entry of the npm package, from the docs' table of sizes. */
function size(entry: string) {
  const row = new RegExp(`^## Size$.*?^\\| \`ishigaki/${entry}\` \\| ([\\d,]+) \\|`, "ms");
  const bytes = Number(quote("docs/web.md", row).replaceAll(",", ""));
  return `${Math.round(bytes / 1000)} kB`;
}

async function cards(output: Output) {
  let html = "";
  for (const [name, { title, summary }] of Object.entries(DEMOS)) {
    const picture = await output.picture("./", `docs/images/web-${name}.jpg`, "");
    html += `<li><a href="./${name}.html">${picture}<h3>${title}</h3><p>${escape(summary)}</p></a></li>`;
  }
  return html;
}

/** By the name of the comment in index.html that each replaces. */
export async function frontParts(output: Output): Promise<Record<string, string>> {
  const render = async (path: string, pattern: RegExp) =>
    (await renderMarkdown(output, "./", path, quote(path, pattern))).html;
  const section = (title: string) => render(README, new RegExp(`^## ${title}$(.*?)^## `, "ms"));
  const summary = quote(README, /^# ishigaki\s+(.+?\.)\s/s).replaceAll("\n", " ");
  const [castle, first] = ["docs/images/web-demolition.jpg", 'fetchpriority="high"'];
  return {
    head:
      head("Rigid-body physics for Rust and the web", summary) +
      styles("shared/site.css", "site/prose.css", "site/front.css"),
    castle: await output.picture("./", castle, "Iron balls strike a castle of bricks", first),
    bricks: quote(README, /castle of ([\d,]+) bricks/),
    speed: figure("speed of demolishing", 1).replace("× to ", "–"),
    sag: figure("how far a brick castle sags", 1),
    "peers' sag": figure("how far a brick castle sags", 2),
    flash: quote(README, /([\d.]+ kB) of flash/),
    "particles size": size("particles"),
    "lite size": size("lite"),
    "2d size": size("2d"),
    "3d size": size("3d"),
    cards: await cards(output),
    typescript: await render("platforms/web/README.md", /(```ts.*?```)/s),
    rust: await render(README, /(```rust.*?```)/s),
    figures: await section("Figures"),
    limits: await section("Limits"),
    licence: quote(README, /^## Licence\s+(.+)$/m),
  };
}
