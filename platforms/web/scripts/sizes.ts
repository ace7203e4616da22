// Prints each entry's gzipped size and its limit, and fails if one is over.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inPackage } from "./paths.js";

const LIMITS = { particles: 4096, "2d": 276_000, "3d": 350_000 };

const gzipped = (file: string) =>
  gzipSync(readFileSync(inPackage("dist", file)), { level: 9 }).length;

console.log("| entry | wasm | script | gzipped bytes | limit |\n|---|--:|--:|--:|--:|");
for (const [name, limit] of Object.entries(LIMITS)) {
  const [wasm, script] = [gzipped(`${name}.wasm`), gzipped(`${name}.js`)];
  const total = wasm + script;
  const figures = [wasm, script, total, limit].map((bytes) => bytes.toLocaleString("en"));
  console.log(`| \`ishigaki/${name}\` | ${figures.join(" | ")} |`);
  if (total > limit) {
    console.error(`ishigaki/${name} is ${total - limit} bytes over its limit`);
    process.exitCode = 1;
  }
}
