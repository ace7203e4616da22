// Markdown as HTML, as GitHub would show it, with its links led to pages of the site.
import { posix } from "node:path";
import GithubSlugger from "github-slugger";
import { Marked, Renderer, type Token } from "marked";
import { highlight } from "./highlight.js";
import type { Output } from "./output.js";
import { escape } from "./shell.js";

const isElsewhere = (href: string) => /^([a-z]+:|#)/.test(href);

/** rustdoc hides these lines, which only make an example compile. */
const withoutHiddenLines = (rust: string) => rust.replace(/^\s*#( .*)?$\n?/gm, "");

/** Renders `text`, which is all or part of the file at `path`, for a page that is under `root`. */
export async function renderMarkdown(output: Output, root: string, path: string, text: string) {
  const slugger = new GithubSlugger();
  const sections: { id: string; title: string }[] = [];
  // A renderer cannot wait, so code and pictures are made beforehand.
  const made = new Map<Token, string>();
  const resolve = (href: string) => posix.join(posix.dirname(path), decodeURI(href));

  async function prepare(token: Token) {
    if (token.type === "code") {
      const language = token.lang?.split(/[ ,]/)[0];
      const code = language === "rust" ? withoutHiddenLines(token.text) : token.text;
      made.set(token, await highlight(code, language));
    } else if (token.type === "image") {
      made.set(token, await output.picture(root, resolve(token.href), token.text));
    } else if (token.type === "link" && !isElsewhere(token.href)) {
      const [file, ...anchor] = token.href.split("#");
      token.href = [root + output.addressOf(resolve(file), path), ...anchor].join("#");
    }
  }

  const html = await new Marked({
    async: true,
    walkTokens: prepare,
    renderer: {
      code: (token) => made.get(token)!,
      image: (token) => made.get(token)!,
      heading({ tokens, depth }) {
        const title = this.parser.parseInline(tokens, this.parser.textRenderer);
        const id = slugger.slug(title);
        if (depth === 2) sections.push({ id, title });
        const anchor = `<a href="#${id}">${this.parser.parseInline(tokens)}</a>`;
        return `<h${depth} id="${id}">${anchor}</h${depth}>`;
      },
      table(token) {
        const { header, align } = token;
        const labels = header.map(({ tokens }) =>
          escape(this.parser.parseInline(tokens, this.parser.textRenderer)),
        );
        let cell = 0;
        const table = Renderer.prototype.table
          .call(this, token)
          .replaceAll("<td", () => `<td data-label="${labels[cell++ % labels.length]}"`)
          .replaceAll("<th></th>", "<td></td>");
        // Figures are compared down their columns, so only a table of text may be stacked.
        const stacks = header.length > 2 && !align.includes("right");
        return `<div class="table${stacks ? " stacks" : ""}" tabindex="0">${table}</div>`;
      },
    },
  }).parse(text);
  return { html, sections };
}
