// Builds dist/particles.{wasm,js,d.ts}, and fails if the script, which holds the wasm, passes its budget.
// Needs Rust's wasm32-unknown-unknown target, and binaryen's wasm-opt on PATH.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { deflateAsync } from "@gfx/zopfli";
import { buildSync } from "esbuild";
import { encode } from "./base91.js";

const BUDGET = 4096;

process.chdir(import.meta.dirname);
mkdirSync("dist", { recursive: true });
const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { stdio: ["ignore", "ignore", "inherit"] });

run("cargo", "build", "--quiet", "--release");
const built = `${process.env.CARGO_TARGET_DIR ?? "target"}/wasm32-unknown-unknown/release`;
const features = ["bulk-memory", "nontrapping-float-to-int", "sign-ext"].map(
  (name) => `--enable-${name}`,
);

// Drops the exports that the linker adds.
const used = ["memory", "SHARED", "advance"].map((name) => ({ name, export: name, root: true }));
writeFileSync(`${built}/used.json`, JSON.stringify(used));
run(
  "wasm-metadce",
  `${built}/ishigaki_particles.wasm`,
  ...features,
  "-f",
  `${built}/used.json`,
  "-o",
  "dist/particles.wasm",
);
run(
  "wasm-opt",
  "dist/particles.wasm",
  ...features,
  ...["--zero-filled-memory", "--low-memory-unused"],
  ...["-Oz", "-Oz", "--minify-imports-and-exports"],
  ...["--strip-debug", "--strip-producers", "--strip-target-features", "-o", "dist/particles.wasm"],
);
const packed = await deflateAsync(readFileSync("dist/particles.wasm"), { numiterations: 200 });
buildSync({
  entryPoints: ["particles.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  define: { PACKED_WASM: JSON.stringify(encode(packed)) },
});
run("npx", "tsc", "-p", "tsconfig.types.json");

const size = gzipSync(readFileSync("dist/particles.js"), { level: 9 }).length;
console.log(`gzipped: the script with its wasm = ${size}, of ${BUDGET}`);
if (size > BUDGET) process.exitCode = 1;
