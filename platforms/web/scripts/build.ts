// Builds dist/: each entry's script, types and wasm.
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { inPackage, run } from "./paths.js";

const FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"];
const PASSES = ["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz"];
const STRIPPED = ["debug", "producers", "target-features"];

function buildEntry(name: string, features: string) {
  const crate = inPackage("wasm");
  const metadata = run(crate, "cargo", "metadata", "--format-version=1", "--no-deps");
  const target: string = JSON.parse(metadata).target_directory;
  // Bounds checks name their files, and the module should not tell where it was built.
  const remap = JSON.stringify([`--remap-path-prefix=${inPackage("../..")}=`]);
  const config = `--config=target.wasm32-unknown-unknown.rustflags=${remap}`;
  run(crate, "cargo", "build", "--quiet", "--release", `--features=${features}`, config);
  run(
    crate,
    "wasm-opt",
    join(target, "wasm32-unknown-unknown/release/ishigaki_wasm.wasm"),
    ...FEATURES.map((feature) => `--enable-${feature}`),
    ...STRIPPED.map((section) => `--strip-${section}`),
    "--zero-filled-memory",
    "--low-memory-unused",
    "--one-caller-inline-max-function-size=30",
    ...PASSES,
    `--output=${inPackage(`dist/${name}.wasm`)}`,
  );
  buildSync({
    entryPoints: [inPackage(`src/${name}.ts`)],
    outdir: inPackage("dist"),
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
  });
}

function copyParticles() {
  const particles = inPackage("../particles");
  run(particles, "npm", "run", "build");
  for (const kind of ["js", "d.ts", "wasm"]) {
    copyFileSync(join(particles, `dist/particles.${kind}`), inPackage(`dist/particles.${kind}`));
  }
}

rmSync(inPackage("dist"), { recursive: true, force: true });
mkdirSync(inPackage("dist"));
buildEntry("2d", "");
buildEntry("3d", "d3");
copyParticles();
run(inPackage(), "npx", "tsc", "--project", "tsconfig.types.json");
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(inPackage("../..", licence), inPackage(licence));
}
