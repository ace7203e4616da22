// Prints each entry's gzipped size and its limit, and fails if one is over. A script holds its wasm.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inPackage } from "./paths.js";

const LIMITS = {
  particles: 4096,
  lite: 24_000,
  "2d": 278_000,
  "3d": 350_000,
  dom: 5_000,
  three: 5_000,
};

console.log("| entry | gzipped bytes | limit |\n|---|--:|--:|");
for (const [name, limit] of Object.entries(LIMITS)) {
  const size = gzipSync(readFileSync(inPackage(`dist/${name}.js`)), { level: 9 }).length;
  const figures = [size, limit].map((bytes) => bytes.toLocaleString("en"));
  console.log(`| \`ishigaki/${name}\` | ${figures.join(" | ")} |`);
  if (size > limit) {
    console.error(`ishigaki/${name} is ${size - limit} bytes over its limit`);
    process.exitCode = 1;
  }
}
