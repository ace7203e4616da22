import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inPackage } from "../scripts/paths.js";

/** The fenced blocks of one language in a page under docs/, as they are written. */
export function codeBlocks(page: string, language: string) {
  const text = readFileSync(inPackage("../../docs", page), "utf8");
  const blocks = [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms"))];
  assert.ok(blocks.length, `${page} has no ${language} block`);
  return blocks.map(([, code]) => code);
}
