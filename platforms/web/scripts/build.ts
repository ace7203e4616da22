// Builds dist/: each entry's script, types and wasm. Given the names of entries, it builds only those.
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { zlibAsync } from "@gfx/zopfli";
import { buildSync } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { inPackage, run } from "./paths.js";

const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"];
const PASSES = ["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"];
const STRIPPED = ["debug", "producers", "target-features"];

function buildWasm(name: string, crate: string, features: string) {
  const metadata = run(crate, "cargo", "metadata", "--format-version=1", "--no-deps");
  const { target_directory: target, packages } = JSON.parse(metadata);
  // Bounds checks name their files, and the module should not tell where it was built.
  const remap = JSON.stringify([`--remap-path-prefix=${inPackage("../..")}=`]);
  const config = `--config=target.wasm32-unknown-unknown.rustflags=${remap}`;
  run(crate, "cargo", "build", "--quiet", "--release", `--features=${features}`, config);
  run(
    crate,
    "wasm-opt",
    join(target, `wasm32-unknown-unknown/release/${packages[0].targets[0].name}.wasm`),
    ...FEATURES.map((feature) => `--enable-${feature}`),
    ...STRIPPED.map((section) => `--strip-${section}`),
    "--zero-filled-memory",
    "--low-memory-unused",
    "--one-caller-inline-max-function-size=30",
    ...PASSES,
    `--output=${inPackage(`dist/${name}.wasm`)}`,
  );
}

/** Bundles an entry's script. Other packages and entries stay imports. */
function buildScript(name: string, constants: Record<string, string> = {}) {
  const literals = Object.entries(constants).map(([key, text]) => [key, JSON.stringify(text)]);
  buildSync({
    entryPoints: [inPackage(`src/${name}.ts`)],
    outdir: inPackage("dist"),
    bundle: true,
    packages: "external",
    minify: true,
    format: "esm",
    target: "es2022",
    define: Object.fromEntries(literals),
  });
}

/** Builds a crate's wasm, and a script that holds it; `src/loading.ts` says why. */
async function buildEngine(name: string, crate: string, features = "") {
  buildWasm(name, inPackage(crate), features);
  const [file, label] = [inPackage(`dist/${name}.wasm`), `ishigaki/${name} ${manifest.version}`];
  const emptySection = [0, label.length + 1, label.length, ...Buffer.from(label)];
  appendFileSync(file, Buffer.from(emptySection));
  const packed = Buffer.from(await zlibAsync(readFileSync(file), { numiterations: 5 }));
  buildScript(name, { WASM_LABEL: label, PACKED_WASM: packed.toString("base64") });
}

function copyParticles() {
  const particles = inPackage("../particles");
  run(particles, "npm", "run", "build");
  for (const kind of ["js", "d.ts", "wasm"]) {
    copyFileSync(join(particles, `dist/particles.${kind}`), inPackage(`dist/particles.${kind}`));
  }
}

const ENTRIES: Record<string, () => unknown> = {
  particles: copyParticles,
  lite: () => buildEngine("lite", "lite"),
  "2d": () => buildEngine("2d", "wasm"),
  "3d": () => buildEngine("3d", "wasm", "d3"),
  dom: () => buildScript("dom"),
  three: () => buildScript("three"),
};

const chosen = process.argv.slice(2);
if (!chosen.length) rmSync(inPackage("dist"), { recursive: true, force: true });
mkdirSync(inPackage("dist"), { recursive: true });
for (const name of chosen.length ? chosen : Object.keys(ENTRIES)) await ENTRIES[name]();
run(inPackage(), "npx", "tsc", "--project", "tsconfig.types.json");
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(inPackage("../..", licence), inPackage(licence));
}
