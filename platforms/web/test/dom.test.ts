// ishigaki/dom in Chromium. A page's script has `stage`, and each element by its id.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { createWorld } from "ishigaki/2d";
import { createStage } from "ishigaki/dom";
import type { BrowserContextOptions, Page } from "playwright-core";
import { inPackage } from "../scripts/paths.js";
import { codeBlocks } from "./docs.js";
import { comesToRest, frames, takeOverFrames, wantsFrames } from "./frames.js";
import { host, newPage, scratchFolder } from "./hosting.js";
import { fingerOn } from "./touch.js";

const folder = scratchFolder();
cpSync(inPackage("dist"), folder, { recursive: true });
const imports = Object.fromEntries(
  ["lite", "2d", "dom"].map((name) => [`ishigaki/${name}`, `/${name}.js`]),
);

async function open(t: TestContext, html: string, options?: BrowserContextOptions) {
  const head = `<!doctype html><body style="margin: 0"><script type="importmap">${JSON.stringify({ imports })}</script>`;
  writeFileSync(join(folder, "index.html"), head + html);
  const page = await newPage(t, options);
  await takeOverFrames(page);
  await page.goto(await host(t, folder));
  return page;
}

const THREE_BADGES = `
  <div id="plain" style="color: red; cursor: help">Plain words</div>
  <div id="holder"><a id="link" href="#followed">A link</a></div>
  <button id="button" onclick="this.value++" value="0">Count</button>`;

/** A box of 600 × 400 px at the window's corner, with each of its children on a stage. */
async function staged(
  t: TestContext,
  content = THREE_BADGES,
  options?: BrowserContextOptions,
  entry = "lite",
) {
  const html = `
    <style>
      #box { width: 600px; height: 400px; display: flex; flex-wrap: wrap; gap: 20px; align-content: start }
      #box > * { box-sizing: border-box; width: 120px; height: 40px; text-align: center; line-height: 36px }
    </style>
    <div id="box">${content}</div>
    <script type="module">
      import { createWorld } from "ishigaki/${entry}";
      import { createStage } from "ishigaki/dom";
      Object.assign(window, { createWorld, createStage, before: box.outerHTML });
      window.stage = await createStage(createWorld, box);
      for (const child of box.children) stage.add(child, JSON.parse(child.dataset.options ?? "{}"));
    </script>`;
  const page = await open(t, html, options);
  await wantsFrames(page);
  return page;
}

const boxesOf = (page: Page, selector: string) =>
  page.$$eval(selector, (all) =>
    all.map((each) => each.getBoundingClientRect().toJSON() as DOMRect),
  );
const boxOf = async (page: Page, id: string) => (await boxesOf(page, `#${id}`))[0];
async function centreOf(page: Page, id: string) {
  const { x, y, width, height } = await boxOf(page, id);
  return { x: x + width / 2, y: y + height / 2 };
}
async function pressOn(page: Page, id: string) {
  const { x, y } = await centreOf(page, id);
  await page.mouse.move(x, y);
  await page.mouse.down();
}
const near = (actual: number, expected: number) =>
  assert.ok(Math.abs(actual - expected) < 1.5, `${actual} is not near ${expected}`);

test("the ten lines of the manual drop their badges, and its next three lift them", async (t) => {
  const [html] = codeBlocks("web-dom.md", "html");
  assert.equal(html.trim().split("\n").length, 10);
  const page = await open(t, html);
  await comesToRest(page);
  const badges = await boxesOf(page, "#badges > *");
  assert.equal(badges.length, 3);
  for (const { bottom } of badges) near(bottom, 400);

  const other = await staged(t);
  await comesToRest(other);
  await other.evaluate(codeBlocks("web-dom.md", "js")[0]);
  await comesToRest(other);
  for (const { top } of await boxesOf(other, "#box > *")) near(top, 0);
});

for (const entry of ["lite", "2d"]) {
  test(`with ${entry}, an element follows the mouse, and flies when thrown`, async (t) => {
    const page = await staged(t, THREE_BADGES, {}, entry);
    await comesToRest(page);
    await pressOn(page, "plain");
    await page.mouse.move(200, 100);
    await frames(page, 60);
    const held = await centreOf(page, "plain");
    assert.ok(Math.hypot(held.x - 200, held.y - 100) < 2, `it is at ${held.x}, ${held.y}`);
    await page.mouse.move(300, 100);
    await frames(page, 3);
    await page.mouse.up();
    await frames(page, 15);
    assert.ok((await centreOf(page, "plain")).x > 350);
    await comesToRest(page);
    assert.ok((await centreOf(page, "plain")).y > 300);
    assert.equal(await page.evaluate("getSelection().toString()"), "");
  });
}

test("a tap clicks, and a finger carries an element", async (t) => {
  const page = await staged(t, THREE_BADGES, { hasTouch: true });
  await comesToRest(page);
  await page.tap("#button");
  await page.waitForFunction("button.value === '1'", null, { polling: 20 });
  const finger = await fingerOn(page);
  await finger(await centreOf(page, "button"));
  await finger({ x: 400, y: 100 });
  await frames(page, 60);
  near((await centreOf(page, "button")).x, 400);
  await finger();
  await comesToRest(page);
  near((await boxOf(page, "button")).bottom, 400);
});

test("links and buttons click, but not at the end of a drag", async (t) => {
  const page = await staged(t);
  await comesToRest(page);
  for (const [id, x] of [
    ["link", 150],
    ["button", 450],
  ] as const) {
    await pressOn(page, id);
    await page.mouse.move(x, 200, { steps: 3 });
    await frames(page, 60);
    near((await centreOf(page, id)).y, 200);
    await page.mouse.up();
    await comesToRest(page);
  }
  assert.deepEqual(await page.evaluate("[location.hash, button.value]"), ["", "0"]);
  await page.press("#button", "Enter");
  await page.click("#button");
  await page.click("#link");
  assert.deepEqual(await page.evaluate("[location.hash, button.value]"), ["#followed", "2"]);
});

test("each element is one tab stop, arrows throw it, and a field keeps its keys", async (t) => {
  const page = await staged(t, `${THREE_BADGES}<input id="field" value="ab">`);
  await comesToRest(page);
  for (const id of ["plain", "link", "button"]) {
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate("document.activeElement.id"), id);
    await page.keyboard.press("ArrowUp");
    await frames(page, 15);
    assert.ok((await centreOf(page, id)).y < 300);
    await comesToRest(page);
  }
  await page.click("#field");
  for (const key of ["End", "ArrowLeft", "x"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#field"), "axb");
  assert.equal(await frames(page, 1), 0);
});

test("a smaller container keeps all inside and apart, and a larger one lets them fall", async (t) => {
  const page = await staged(t, '<div style="border-radius: 20px"></div><div></div>'.repeat(6));
  await comesToRest(page);
  await page.evaluate("box.style.cssText = 'width: 260px; height: 300px'");
  await comesToRest(page);
  const boxes = await boxesOf(page, "#box > *");
  for (const { x, y, width, height } of boxes) {
    const centre = { x: x + width / 2, y: y + height / 2 };
    assert.ok(centre.x > 19 && centre.x < 241 && centre.y < 281);
    const crowd = await page.evaluate(
      `stage.world.pick({ point: ${JSON.stringify(centre)}, within: 18 }).length`,
    );
    assert.equal(crowd, 1);
  }
  await page.evaluate("box.style.height = '600px'");
  await comesToRest(page);
  near(Math.max(...(await boxesOf(page, "#box > *")).map(({ bottom }) => bottom)), 600);
});

test("an element can grow, hide and leave, and the others stay where they lie", async (t) => {
  const page = await staged(t);
  await comesToRest(page);
  const resting = await centreOf(page, "button");
  await page.evaluate("plain.style.height = '100px'");
  await comesToRest(page);
  near((await boxOf(page, "plain")).top, 300);
  const count = await page.evaluate<number>("stage.world.bodies().length");
  await page.evaluate("holder.hidden = true; plain.remove()");
  await page.waitForFunction(`stage.world.bodies().length === ${count - 2}`, null, { polling: 20 });
  assert.equal(await page.evaluate("stage.bodyOf(holder)"), undefined);
  await frames(page, 100);
  near((await centreOf(page, "button")).x, resting.x);
  await page.evaluate("holder.hidden = false");
  await comesToRest(page);
  near((await boxOf(page, "holder")).bottom, 400);
});

test("an element lands on a fixed one, in a scaled container, in spite of a transition", async (t) => {
  const page = await staged(
    t,
    `
    <style>#box { scale: 0.5; transform-origin: 0 0; border: 10px solid; flex-direction: column; gap: 100px }</style>
    <div id="falling" style="transition: all 60s"></div>
    <div id="shelf" data-options='{ "kind": "fixed" }'></div>`,
  );
  await comesToRest(page);
  near((await boxOf(page, "shelf")).top, 75);
  near((await boxOf(page, "falling")).bottom, 75);
  await page.evaluate("stage.dispose()");
  near((await boxOf(page, "falling")).top, 5);
});

test("it asks for no frames off screen or in a hidden tab, and goes on from there", async (t) => {
  const page = await staged(t);
  const hide = (hidden: boolean) => `
    Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"))`;
  const pauses = [
    ["box.style.marginTop = '2000px'", "box.style.marginTop = ''"],
    ["box.style.display = 'none'", "box.style.display = ''"],
    [hide(true), hide(false)],
  ];
  for (const [pause, resume] of pauses) {
    await frames(page, 5);
    const { y } = await centreOf(page, "plain");
    await page.evaluate(pause);
    await wantsFrames(page, 0);
    await page.evaluate(resume);
    await wantsFrames(page, 1);
    await frames(page, 1, 60_000);
    near((await centreOf(page, "plain")).y, y);
  }
  await comesToRest(page);
  near((await boxOf(page, "plain")).bottom, 400);
});

test("with reduced motion, elements move only while they are held", async (t) => {
  const page = await staged(t, THREE_BADGES, { reducedMotion: "reduce" });
  assert.equal(await frames(page, 10), 1);
  near((await boxOf(page, "plain")).bottom, 400);
  await pressOn(page, "plain");
  await page.mouse.move(60, 100);
  await frames(page, 60);
  near((await centreOf(page, "plain")).y, 100);
  await page.mouse.up();
  assert.equal(await frames(page, 10), 1);
  near((await boxOf(page, "plain")).bottom, 400);
});

test("disposal, even in a drag, restores the elements and frees them for another stage", async (t) => {
  const page = await staged(t, THREE_BADGES.replace("color: red; cursor: help", "rotate: 1deg;"));
  await comesToRest(page);
  await pressOn(page, "plain");
  await page.mouse.move(300, 100);
  await page.evaluate("stage.dispose(); stage.dispose()");
  await page.mouse.move(200, 100);
  await page.mouse.up();
  await page.press("#button", "ArrowUp");
  assert.equal(await page.evaluate("box.outerHTML"), await page.evaluate("before"));
  assert.equal(await frames(page, 1), 0);
  await assert.rejects(page.evaluate("stage.world.step()"), /disposed/);
  await assert.rejects(page.evaluate("stage.add(plain)"), /stage was disposed/);
  await page.evaluate("createStage(createWorld, box).then((next) => next.add(plain))");
  await comesToRest(page);
  near((await boxOf(page, "plain")).bottom, 400);
});

test("a mistake is named, and changes nothing", async (t) => {
  const page = await staged(t);
  await page.evaluate("stage.remove(button)");
  const state = "[box.outerHTML, stage.world.bodies()]";
  const before = await page.evaluate(state);
  const mistakes: [string, RegExp][] = [
    ["createStage(stage.world, box)", /^badArgument createWorld is an object; pass that function/],
    ["createStage(createWorld, null)", /^badArgument container is null; pass an HTML element/],
    ["stage.add(box)", /^badArgument element .* inside the container/],
    ["stage.add('#button')", /^badArgument element is "#button"/],
    ["stage.add(plain)", /^inUse .* on a stage already/],
    ["stage.add(link)", /^inUse .* inside one that is on the stage/],
    ["stage.add(button, 2)", /^badArgument options is 2/],
    ["stage.add(button, { bounce: 1 })", /^badArgument options.bounce is not an option/],
    ["stage.add(button, { kind: 'static' })", /^badArgument options.kind is "static"/],
    ["stage.add(button, { kind: 'fixed', mass: 1 })", /^badArgument options.mass is not/],
    ["stage.add(button, { restitution: 2 })", /^outOfRange .*restitution/],
  ];
  for (const [call, expected] of mistakes) {
    const caught = `(async () => ${call})().catch((error) => error.code + " " + error.message)`;
    assert.match(await page.evaluate<string>(caught), expected);
    assert.deepEqual(await page.evaluate(state), before);
  }
  await assert.rejects(createStage(createWorld, null), {
    name: "PhysicsError",
    message: /in a browser/,
  });
});
