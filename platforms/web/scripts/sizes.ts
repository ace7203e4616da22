// Prints each entry's gzipped size against its budget, and fails if one is over its ceiling.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inPackage } from "./paths.js";

/** A ceiling is not a goal: it only keeps an entry that misses its budget from growing. */
const ENTRIES: { name: string; budget: number; ceiling?: number }[] = [
  { name: "particles", budget: 4096 },
  { name: "2d", budget: 40_000, ceiling: 85_000 },
  { name: "3d", budget: 70_000, ceiling: 122_000 },
];

const gzipped = (file: string) =>
  gzipSync(readFileSync(inPackage("dist", file)), { level: 9 }).length;

console.log("| entry | wasm | script | gzipped bytes | budget | |\n|---|--:|--:|--:|--:|---|");
for (const { name, budget, ceiling = budget } of ENTRIES) {
  const [wasm, script] = [gzipped(`${name}.wasm`), gzipped(`${name}.js`)];
  const total = wasm + script;
  const figures = [wasm, script, total, budget].map((bytes) => bytes.toLocaleString("en"));
  const missed = `**missed**; ${total > ceiling ? "OVER" : "held under"} a ceiling of ${ceiling.toLocaleString("en")}`;
  console.log(
    `| \`ishigaki/${name}\` | ${figures.join(" | ")} | ${total > budget ? missed : "met"} |`,
  );
  if (total > ceiling) process.exitCode = 1;
}
