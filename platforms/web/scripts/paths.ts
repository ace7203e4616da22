import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** A path given from the package's folder. */
export const inPackage = (...parts: string[]) => join(import.meta.dirname, "..", ...parts);

/** Runs a program to its end in `folder`, and returns what it printed. */
export const run = (folder: string, program: string, ...words: string[]) =>
  execFileSync(program, words, {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
