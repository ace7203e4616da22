// The recipes of docs/web-react.md, as they are written, under StrictMode in Chromium.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { build, type Plugin } from "esbuild";
import type { Page } from "playwright-core";
import { codeBlocks } from "../docs.js";
import { comesToRest, frames, takeOverFrames } from "../frames.js";
import { host, newPage } from "../hosting.js";
import { compile } from "./installing.js";
import { quickApp as app } from "./quick-app.js";

for (const code of codeBlocks("web-react.md", "tsx")) {
  writeFileSync(join(app, /^\/\/ (\S+)/.exec(code)![1]), code);
}

/** Lists in `worlds` each world that the page makes. */
const listWorlds: Plugin = {
  name: "list-worlds",
  setup(builder) {
    builder.onResolve({ filter: /^ishigaki\/(lite|3d)$/ }, ({ path, namespace }) =>
      namespace === "listed" ? undefined : { path, namespace: "listed" },
    );
    builder.onLoad({ filter: /./, namespace: "listed" }, ({ path }) => ({
      resolveDir: app,
      contents: `
        import { createWorld as create } from "${path}";
        export * from "${path}";
        export const createWorld = (options) => create(options).then((world) => (worlds.push(world), world));`,
    }));
  },
};

// Only React's development build mounts twice.
const built = build({
  absWorkingDir: app,
  entryPoints: ["recipes.tsx"],
  bundle: true,
  jsx: "automatic",
  define: { "process.env.NODE_ENV": '"development"' },
  outdir: "site",
  plugins: [listWorlds],
});
mkdirSync(join(app, "site"));
writeFileSync(
  join(app, "site/index.html"),
  `<!doctype html>
  <link rel="icon" href="data:,">
  <body style="margin: 0">
  <script>
    const worlds = [];
    const bodyCounts = () => worlds.flatMap((world) => {
      try { return world.bodies().length; } catch (error) { if (error.code === "disposed") return []; throw error; }
    });
  </script>
  <script src="recipes.js"></script>`,
);

async function open(t: TestContext) {
  const page = await newPage(t, { viewport: { width: 300, height: 300 }, deviceScaleFactor: 0.25 });
  const complaints: string[] = [];
  page.on("console", (line) => line.type() === "error" && complaints.push(line.text()));
  t.after(() => assert.deepEqual(complaints, []));
  await built;
  await takeOverFrames(page);
  await page.goto(await host(t, join(app, "site")));
  return page;
}

/** Waits until so many worlds have been made, and those not disposed have these numbers of bodies. */
const holds = (page: Page, made: number, counts: number[]) =>
  page.waitForFunction(`worlds.length === ${made} && String(bodyCounts()) === "${counts}"`, null, {
    polling: 20,
  });

test("the recipes type-check", () =>
  assert.doesNotThrow(() =>
    compile(app, "--module preserve --jsx react-jsx --skipLibCheck --noEmit recipes.tsx"),
  ));

test("badges fall and rest, follow their names, and leave nothing behind", async (t) => {
  const page = await open(t);
  const WALLS = 3;
  async function shows(names: string[], made: number) {
    await page.evaluate(`showBadges(${JSON.stringify(names)})`);
    await holds(page, made, [WALLS + names.length]);
    await comesToRest(page);
    const bottoms = await page.$$eval("button", (all) =>
      all.map((each) => Math.round(each.getBoundingClientRect().bottom)),
    );
    assert.deepEqual(
      bottoms,
      names.map(() => 300),
    );
  }

  // StrictMode makes two worlds at each mount.
  await shows(["a", "b", "c"], 2);
  await shows(["a", "b", "c", "d"], 2);
  await page.evaluate("showBadges(['a', 'b'], 'hidden')");
  await holds(page, 2, []);
  await shows(["a", "b"], 4);
  await page.evaluate("showNothing(); showBadges(['a']); showNothing()");
  await holds(page, 6, []);
  assert.equal(await frames(page, 1), 0);
  await shows(["a", "b", "c"], 8);
});

test("crates fall into a stack, and an unmount in their fall leaves nothing behind", async (t) => {
  const page = await open(t);
  async function stacks(count: number, made: number) {
    await page.evaluate(`showCrates(${count})`);
    await holds(page, made, [1 + count]);
    await comesToRest(page);
    const heights = await page.evaluate<number[]>("crateHeights()");
    assert.equal(heights.length, count);
    heights.forEach((y, level) => assert.ok(Math.abs(y - 0.5 - level) < 0.02, `${heights}`));
  }

  // StrictMode does not repeat the effects of a canvas's first render, but does those of later ones.
  await stacks(2, 1);
  await stacks(3, 1);
  await page.evaluate("showCrates(4)");
  await holds(page, 1, [5]);
  assert.equal(await frames(page, 5), 5);
  await page.evaluate("showNothing()");
  await holds(page, 1, []);
  assert.ok((await frames(page, 10)) <= 1, "the loop outlived its canvas");
  await stacks(2, 2);
});

test("Physics that is mounted twice, hidden and shown keeps one world", async (t) => {
  const page = await open(t);
  await page.evaluate("showCanvas()");
  await comesToRest(page);
  for (const made of [2, 3]) {
    await page.evaluate("showCanvas('visible')");
    await holds(page, made, [2]);
    await comesToRest(page);
    const [height] = await page.evaluate<number[]>("crateHeights()");
    assert.ok(Math.abs(height - 1) < 0.02, `it rests at ${height}`);
    await page.evaluate("showCanvas('hidden')");
    await holds(page, made, []);
    assert.ok((await frames(page, 10)) < 10, "the loop outlived its world");
  }
});
