// The files that the site makes from the repository. Whatever a page links to is made as well.
import { existsSync, statSync } from "node:fs";
import { posix } from "node:path";
import sharp from "sharp";
import { docPage } from "./docs.js";
import { inRepository } from "./repository.js";
import { escape } from "./shell.js";
import { folderPage, sourcePage } from "./sources.js";

/** Pictures are made this many pixels wide, unless they are smaller. */
const WIDTHS = [720, 1440];

type Content = string | Buffer;

export class Output {
  readonly #makers = new Map<string, () => Promise<Content>>();

  /** Plans a file, and returns its `address` from the top of the site. */
  add(address: string, make: () => Promise<Content>) {
    if (!this.#makers.has(address)) this.#makers.set(address, make);
    return address;
  }

  /** The address of the page that shows a file or folder, to which the file `from` links. */
  addressOf(path: string, from: string): string {
    const file = inRepository(path);
    if (path.startsWith("..") || !existsSync(file)) {
      throw Error(`${from} links to ${path}, which is not in the repository; mend the link`);
    }
    const name = path.replace(/^docs\/|^platforms\/|^\.|\/$/g, "").replaceAll("/", "-");
    if (statSync(file).isDirectory()) {
      const readme = posix.join(path, "README.md");
      if (existsSync(inRepository(readme))) return this.addressOf(readme, from);
      return this.add(`source/${name}-files.html`, async () =>
        folderPage(this, posix.join(path, ".")),
      );
    }
    if (/\.(png|jpg|svg|gif)$/.test(path)) return this.#resized(path, WIDTHS.at(-1)!);
    if (!path.endsWith(".md")) return this.add(`source/${name}.html`, () => sourcePage(this, path));
    const page = path === "README.md" ? "index" : name.replace(/\.md$/, "").toLowerCase();
    return this.add(`docs/${page}.html`, () => docPage(this, path));
  }

  /** An `<img>` that keeps its room while it loads. `more` holds further attributes. */
  async picture(root: string, path: string, alt: string, more = 'loading="lazy"') {
    const { width, height } = await sharp(inRepository(path)).metadata();
    const widths = [...new Set(WIDTHS.map((most) => Math.min(most, width)))];
    const addresses = widths.map((each) => root + this.#resized(path, each));
    const set = addresses.map((address, index) => `${address} ${widths[index]}w`);
    const sources = `src="${addresses[0]}" srcset="${set.join()}" sizes="min(100vw, 720px)"`;
    return `<img ${sources} alt="${escape(alt)}" width="${width}" height="${height}" ${more} />`;
  }

  /** Makes every planned file, and those that they plan in turn. */
  async make() {
    const files = new Map<string, Content>();
    for (const [address, make] of this.#makers) files.set(address, await make());
    return files;
  }

  #resized(path: string, width: number) {
    const resized = sharp(inRepository(path)).resize({ width, withoutEnlargement: true });
    return this.add(`images/${posix.parse(path).name}-${width}.webp`, () =>
      resized.webp({ effort: 2 }).toBuffer(),
    );
  }
}
