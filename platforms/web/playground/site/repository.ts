// The repository's files, by their paths from its root.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const PLAYGROUND = "platforms/web/playground";

export const inRepository = (path: string) => join(import.meta.dirname, "../../../..", path);

export const read = (path: string) => readFileSync(inRepository(path), "utf8");

/** The files that lie directly in a folder. */
export const filesIn = (folder: string) =>
  readdirSync(inRepository(folder), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => `${folder}/${name}`)
    .toSorted();

/** What the first group of `pattern` matches in a file, so that the site need not repeat it. */
export function quote(path: string, pattern: RegExp) {
  const text = pattern.exec(read(path))?.[1];
  if (text) return text;
  throw Error(`${path} has nothing that matches ${pattern}; change the pattern in playground/site`);
}
