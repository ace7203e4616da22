// Makes the playground a site: fills the comments in its pages, and adds the docs and the sources.
import { posix } from "node:path";
import type { Plugin } from "vite";
import { DEMOS } from "../demos.js";
import { frontParts } from "./front.js";
import { Output } from "./output.js";
import { inRepository } from "./repository.js";
import { head, header } from "./shell.js";
import { demoSourcePage } from "./sources.js";

async function generate() {
  const output = new Output();
  const front = await frontParts(output);
  // The README's page lists all the others.
  output.addressOf("README.md", "the header");
  for (const name of Object.keys(DEMOS)) {
    output.add(`source/${name}.html`, () => demoSourcePage(output, name));
  }
  return { front, files: await output.make() };
}

export function site(): Plugin {
  let generated: ReturnType<typeof generate> | undefined;
  const current = () => (generated ??= generate());

  async function fill(html: string, { path }: { path: string }) {
    const { name } = posix.parse(path);
    const demo = DEMOS[name];
    const parts: Record<string, string> = {
      header: header("./", name),
      ...(demo ? { head: head(demo.title, demo.summary) } : (await current()).front),
    };
    return html.replace(/<!-- (.+?) -->/g, (comment, key: string) => parts[key] ?? comment);
  }

  return {
    name: "site",
    // After Vite's own pass, which would look on disk for the files that are generated.
    transformIndexHtml: { order: "post", handler: fill },

    async generateBundle() {
      for (const [fileName, source] of (await current()).files) {
        this.emitFile({ type: "asset", fileName, source });
      }
    },

    configureServer({ watcher, middlewares }) {
      watcher.add(["docs", "README.md"].map(inRepository)).on("all", () => (generated = undefined));
      middlewares.use((request, response, next) => {
        const address = /^\/((?:docs|source|images)\/[^?]+)/.exec(request.url!)?.[1];
        if (!address) return next();
        const type = address.endsWith(".html") ? "text/html" : "image/webp";
        current().then(({ files }) => {
          if (files.has(address)) response.setHeader("Content-Type", type).end(files.get(address));
          else next();
        }, next);
      });
    },
  };
}
