// The `wasm` option, and what each failure to load says, in Chromium. A page has the entries as globals.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { buildSync } from "esbuild";
import type { Page } from "playwright-core";
import { inPackage } from "../scripts/paths.js";
import { host, newPage, scratchFolder } from "./hosting.js";

const folder = scratchFolder();
cpSync(inPackage("dist"), folder, { recursive: true });

/** For each entry, makes a world with some options, and says whether a ball falls in it. */
const SCRIPT = `
  import * as flat from "ishigaki/2d";
  import * as solid from "ishigaki/3d";
  import * as lite from "ishigaki/lite";
  import { createParticles } from "ishigaki/particles";
  const dropIn = ({ ball, createWorld }) => async (options) => {
    const world = await createWorld(options);
    const body = world.addBody({ shape: ball(1) });
    world.step();
    return world.body(body).position.y < 0;
  };
  async function particles(options) {
    const box = await createParticles({ width: 9, height: 9, ...options });
    box.add({ x: 4, y: 2, radius: 1 });
    box.advance(0.05);
    return box.get(0).y > 2;
  }
  window.flat = flat;
  window.falls = { particles, lite: dropIn(lite), "2d": dropIn(flat), "3d": dropIn(solid) };`;
const WORLDS = ["lite", "2d", "3d"];
const ENTRIES = ["particles", ...WORLDS];

for (const format of ["esm", "iife"] as const) {
  const stdin = { contents: SCRIPT, resolveDir: inPackage() };
  buildSync({ stdin, bundle: true, format, outfile: join(folder, `${format}.js`) });
}

async function open(t: TestContext, format = "iife", head = "") {
  const script = `<script ${format === "esm" ? 'type="module"' : ""} src="${format}.js"></script>`;
  writeFileSync(join(folder, "index.html"), `<!doctype html>${head}${script}`);
  const page = await newPage(t);
  await page.goto(await host(t, folder));
  return page;
}

const refusalOf = (page: Page, promise: string) =>
  page.evaluate<string>(
    `${promise}.then(() => "loaded", ({ code, message }) => code + ": " + message)`,
  );

for (const format of ["esm", "iife"]) {
  test(`wasm loads from a string, a URL, bytes and a module, in an ${format} bundle`, async (t) => {
    const page = await open(t, format);
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url().split("/").at(-1)!));
    for (const entry of ENTRIES) {
      const bytes = `await (await fetch("${entry}.wasm")).arrayBuffer()`;
      const sources = [
        `"${entry}.wasm?string"`,
        `new URL("${entry}.wasm?url", location)`,
        bytes,
        `new Uint8Array(${bytes})`,
        `await WebAssembly.compile(${bytes})`,
      ];
      for (const source of sources) {
        const fell = await page.evaluate(`(async () => falls["${entry}"]({ wasm: ${source} }))()`);
        assert.equal(fell, true, source);
      }
      for (const query of ["string", "url"])
        assert.ok(fetched.includes(`${entry}.wasm?${query}`), entry);
    }
  });
}

test("a missing file is named with its status", async (t) => {
  const page = await open(t);
  for (const entry of WORLDS) {
    const refusal = await refusalOf(page, `falls["${entry}"]({ wasm: "gone.wasm" })`);
    assert.match(refusal, /^loadFailed: cannot load gone\.wasm .*404/);
  }
});

test("another entry's wasm, or a page in its place, is refused by name", async (t) => {
  const page = await open(t);
  for (const [entry, file] of [
    ["2d", "3d.wasm"],
    ["3d", "2d.wasm"],
    ["lite", "2d.wasm"],
    ["2d", "index.html"],
  ]) {
    const refusal = await refusalOf(page, `falls["${entry}"]({ wasm: "${file}" })`);
    assert.match(refusal, new RegExp(`^loadFailed: ${file} is not the wasm of ishigaki/${entry} `));
  }
});

const policy = (sources: string) =>
  `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${sources}">`;
/** Playwright's own code is exempt from the policy until it yields. */
const underPolicy = (entry: string) =>
  `new Promise((later) => setTimeout(later)).then(() => falls["${entry}"]())`;

test("a Content Security Policy is named, and the remedy works", async (t) => {
  const strict = await open(t, "iife", policy("'self'"));
  const mended = await open(t, "iife", policy("'self' 'wasm-unsafe-eval'"));
  for (const entry of WORLDS) {
    const load = underPolicy(entry);
    assert.match(
      await refusalOf(strict, load),
      /^loadFailed: the Content Security Policy .*'wasm-unsafe-eval'/s,
    );
    assert.equal(await mended.evaluate(load), true);
  }
});

test("particles, in 4 kB, name the file and keep the browser's error as the cause", async (t) => {
  const missing = await refusalOf(await open(t), 'falls.particles({ wasm: "gone.wasm" })');
  assert.match(missing, /cannot load gone\.wasm/);
  const strict = await open(t, "iife", policy("'self'"));
  const cause = `${underPolicy("particles")}.catch((error) => Promise.reject(error.cause))`;
  assert.match(await refusalOf(strict, cause), /Content Security policy/i);
  const mended = await open(t, "iife", policy("'self' 'wasm-unsafe-eval'"));
  assert.equal(await mended.evaluate(underPolicy("particles")), true);
});

test("the world that there is no memory for says so, and the remedy works", async (t) => {
  const page = await open(t);
  const hoard = `(async () => {
    for (window.worlds = []; worlds.length < 20_000; ) worlds.push(await flat.createWorld());
  })()`;
  assert.match(
    await refusalOf(page, hoard),
    /^loadFailed: no memory is left for another world.*dispose/s,
  );
  await page.evaluate("worlds.pop().dispose()");
  assert.equal(await page.evaluate('falls["2d"]()'), true);
});
