// The installed tarball under each bundler, with no configuration.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite8 from "vite";
import { run } from "../../scripts/paths.js";
import { assertPageRuns, assertResting, HEADLESS } from "./heights.js";
import { host, newPage } from "../hosting.js";
import { quickApp as root } from "./quick-app.js";
import { addConsumer, compile } from "./installing.js";

addConsumer(root, "main.ts", "app.ts", "worker.ts", "surface-helpers.ts");
const inApp = (path: string) => join(root, path);
const requireInApp = createRequire(inApp("package.json"));
const importFile = (path: string) => import(pathToFileURL(path).href);
const VITES: Record<number, () => Promise<typeof vite8>> = {
  7: () => importFile(requireInApp.resolve("vite7")),
  8: async () => vite8,
};

function writePage(folder: string, scripts: string) {
  mkdirSync(inApp(folder), { recursive: true });
  writeFileSync(
    inApp(`${folder}/index.html`),
    `<!doctype html><link rel="icon" href="data:,"><body>${scripts}`,
  );
}
const moduleScript = (path: string) => `<script type="module" src="${path}"></script>`;

async function assertFolderRuns(t: TestContext, folder: string, scripts: string) {
  writePage(folder, scripts);
  await assertPageRuns(t, await host(t, inApp(folder)));
}

test("it runs in node", async () => {
  const { dropHeadless } = await importFile(inApp("out/headless.js"));
  assertResting(await dropHeadless(), HEADLESS);
});

test("the types of the engines stand without the DOM's or node's", () => {
  const withoutDom = "--module nodenext --lib es2022 --noEmit";
  assert.doesNotThrow(() => compile(root, `${withoutDom} engines.ts`));
  assert.throws(() => compile(root, `${withoutDom} worker.ts`), /Cannot find name 'postMessage'/);
});

test("each release's surface gives the same bits in node and in Chromium", async (t) => {
  const fromNode = run(root, "node", "out/main.js").trim().split("\n");
  // surface-0.1.ts prints its own line.
  assert.equal(
    fromNode.length,
    1 + readFileSync(inApp("main.ts"), "utf8").match(/console\.log/g)!.length,
  );
  for (const line of fromNode) assert.match(line, /^passed \d+ checks/);

  writePage("surface", moduleScript("../main.ts"));
  await vite8.build({ root: inApp("surface"), logLevel: "error" });
  const page = await newPage(t);
  const lines: string[] = [];
  const printed = page.waitForEvent(
    "console",
    (line) => lines.push(line.text()) === fromNode.length,
  );
  await page.goto(await host(t, inApp("surface/dist")));
  await Promise.race([printed, page.waitForEvent("pageerror")]);
  assert.deepEqual(lines, fromNode);
});

test("the surface of the helpers runs in Chromium", async (t) => {
  writePage("helpers", moduleScript("../surface-helpers.ts"));
  await vite8.build({ root: inApp("helpers"), logLevel: "error" });
  const page = await newPage(t);
  const outcome = Promise.race([
    page.waitForEvent("console").then((line) => line.text()),
    page.waitForEvent("pageerror").then(String),
  ]);
  await page.goto(await host(t, inApp("helpers/dist")));
  assert.match(await outcome, /^passed \d+ checks/);
});

for (const [major, importVite] of Object.entries(VITES)) {
  test(`it runs under the dev server of Vite ${major}`, async (t) => {
    const vite = await importVite();
    assert.equal(vite.version.split(".")[0], major);
    writePage(".", moduleScript("/out/app.js"));
    const server = await vite.createServer({
      root,
      logLevel: "warn",
      cacheDir: `node_modules/.vite${major}`,
    });
    t.after(() => server.close());
    await assertPageRuns(t, (await server.listen()).resolvedUrls!.local[0]);
  });

  test(`it runs after a build by Vite ${major}`, async (t) => {
    writePage(".", moduleScript("/out/app.js"));
    await (await importVite()).build({ root, logLevel: "error" });
    await assertPageRuns(t, await host(t, inApp("dist")));
  });
}

test("it runs after a build by webpack", async (t) => {
  const stats = await promisify(requireInApp("webpack"))({
    context: root,
    entry: "./out/app.js",
    mode: "production",
    output: { path: inApp("webpack") },
    // Minifying three.js would double the test's time.
    optimization: { minimize: false },
    // Otherwise it warns of any script over 244 KiB.
    performance: false,
  });
  assert.equal(stats.toString("errors-warnings"), "webpack compiled successfully");
  await assertFolderRuns(t, "webpack", '<script src="main.js"></script>');
});

for (const format of ["esm", "iife"] as const) {
  test(`it runs after a build by esbuild as ${format}`, async (t) => {
    // An IIFE has no `import.meta` to find its worker by.
    writeFileSync(
      inApp("out/classic.js"),
      'import { showHeights } from "./page.js"; showHeights(new Worker("worker.js"));',
    );
    const { warnings } = await esbuild.build({
      absWorkingDir: root,
      entryPoints: {
        app: format === "esm" ? "out/app.js" : "out/classic.js",
        worker: "out/worker.js",
      },
      bundle: true,
      minify: true,
      format,
      outdir: format,
    });
    assert.deepEqual(warnings, []);
    await assertFolderRuns(
      t,
      format,
      format === "esm" ? moduleScript("app.js") : '<script src="app.js"></script>',
    );
  });
}

test("it runs from a static host, with no bundler", async (t) => {
  const imports = {
    ...Object.fromEntries(
      [...HEADLESS, "dom"].map((name) => [
        `ishigaki/${name}`,
        `/node_modules/ishigaki/dist/${name}.js`,
      ]),
    ),
    three: "/node_modules/three/build/three.module.js",
  };
  // A worker has no import map, so it names the files.
  const engines = readFileSync(inApp("out/engines.js"), "utf8");
  writeFileSync(
    inApp("out/engines-by-path.js"),
    engines.replace(/ishigaki\/\w+/g, (name) => imports[name as keyof typeof imports]),
  );
  writeFileSync(
    inApp("out/worker-by-path.js"),
    readFileSync(inApp("out/worker.js"), "utf8").replace("engines", "engines-by-path"),
  );
  await assertFolderRuns(
    t,
    ".",
    `
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module">
      import { showHeights } from "/out/page.js";
      showHeights(new Worker("/out/worker-by-path.js", { type: "module" }));
    </script>`,
  );
});
