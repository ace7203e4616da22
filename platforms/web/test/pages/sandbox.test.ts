import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { createWorld, type Vec2 } from "ishigaki/2d";
import type { BrowserContextOptions, Page } from "playwright-core";
import { outlineOf } from "../../playground/sandbox/outline.js";
import { comesToRest, frames, takeOverFrames, wantsFrames } from "../frames.js";
import { fingerOn } from "../touch.js";
import { PHONE, visit } from "./visit.js";

const DESKTOP = { viewport: { width: 900, height: 600 } };
const path = (...numbers: number[][]) => numbers.map(([x, y]) => ({ x, y }));

async function openEmpty(t: TestContext, options: BrowserContextOptions) {
  const page = await visit(t, "sandbox", options, takeOverFrames);
  await comesToRest(page);
  assert.equal((await shapes(page)).length, 7);
  await page.click("#clear");
  assert.equal(await page.textContent("#count"), "0");
  return page;
}

/** The bounds of each shape's corners, with `gap` the height of its lowest above the floor. */
const shapes = (page: Page) =>
  page.$$eval("#shapes > *", (all) =>
    all.map((shape) => {
      const matrix = (shape as SVGGraphicsElement).getScreenCTM()!;
      const radius = Number(shape.getAttribute("r")) * Math.hypot(matrix.a, matrix.b);
      const corners = shape instanceof SVGPolygonElement ? [...shape.points] : [new DOMPoint()];
      const points = corners.map((corner) => corner.matrixTransform(matrix));
      const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
      const [left, right] = [Math.min(...xs) - radius, Math.max(...xs) + radius];
      const [top, bottom] = [Math.min(...ys) - radius, Math.max(...ys) + radius];
      const gap = shape.closest("svg")!.getBoundingClientRect().bottom - bottom;
      return { left, right, top, gap, x: (left + right) / 2, y: (top + bottom) / 2 };
    }),
  );

async function trace(page: Page, [start, ...rest]: Vec2[]) {
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y);
  await page.mouse.up();
}

const near = (actual: number, expected: number) =>
  assert.ok(Math.abs(actual - expected) < 2, `${actual} is not near ${expected}`);

test("a ball falls into an open cup, and rests on top of a closed one", async (t) => {
  const page = await openEmpty(t, DESKTOP);
  await trace(page, path([100, 300], [100, 400], [250, 400], [250, 300]));
  await trace(page, path([500, 300], [500, 400], [650, 400], [650, 300], [510, 300]));
  await comesToRest(page);
  for (const x of [175, 575]) await page.mouse.click(x, 250);
  await comesToRest(page);
  const gaps = (await shapes(page)).map(({ gap }) => gap);
  assert.equal(gaps.length, 4);
  // The ink is 12 px thick.
  [0, 0, 12, 112].forEach((gap, index) => near(gaps[index], gap));
});

test("a stroke that crosses itself becomes one shape, which can be dragged", async (t) => {
  const page = await openEmpty(t, DESKTOP);
  await trace(page, path([300, 200], [450, 300], [450, 200], [300, 300], [300, 200]));
  await comesToRest(page);
  const [bowTie] = await shapes(page);
  near(bowTie.gap, 0);
  near(bowTie.right - bowTie.left, 162);
  await page.mouse.move(bowTie.x, bowTie.y);
  await page.mouse.down();
  await page.mouse.move(700, 200);
  await frames(page, 90);
  const [held] = await shapes(page);
  near(held.x, 700);
  near(held.y, 200);
  await page.mouse.up();
  await comesToRest(page);
  assert.equal(await page.textContent("#count"), "1");
  near((await shapes(page))[0].gap, 0);
});

test("at 320 px a finger draws, even past the edge, and drags", async (t) => {
  const page = await openEmpty(t, { ...PHONE, viewport: { width: 320, height: 568 } });
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
  const finger = await fingerOn(page);
  for (const point of path([220, 200], [319, 200], [319, 280], [220, 280], [220, 205]))
    await finger(point);
  await finger();
  await comesToRest(page);
  const [box] = await shapes(page);
  near(box.gap, 0);
  assert.ok(box.right <= 320);
  await finger(box);
  await finger({ x: 120, y: 250 });
  await frames(page, 90);
  near((await shapes(page))[0].y, 250);
});

test("the keyboard draws, gives up, and drags", async (t) => {
  const page = await openEmpty(t, DESKTOP);
  async function press(...keys: [key: string, times?: number][]) {
    for (const [key, times = 1] of keys) {
      for (let count = 0; count < times; count++) await page.keyboard.press(key);
    }
  }
  await press(["Shift+Tab", 2], ["Space"], ["ArrowUp", 2], ["Escape"]);
  assert.ok(await page.isVisible("#keys"));
  await press(
    ["Space"],
    ["ArrowRight", 4],
    ["ArrowDown", 2],
    ["ArrowLeft", 4],
    ["ArrowUp", 2],
    ["Space"],
  );
  await comesToRest(page);
  const [box, ...others] = await shapes(page);
  assert.deepEqual(others, []);
  near(box.gap, 0);
  near(box.right - box.left, 92);
  await press(["ArrowRight", 2], ["ArrowDown", 20], ["Enter"], ["ArrowUp", 8]);
  await frames(page, 10);
  assert.ok((await shapes(page))[0].gap > 100);
});

test("with reduced motion shapes appear at rest, and a smaller window keeps them in view", async (t) => {
  const page = await visit(t, "sandbox", { ...DESKTOP, reducedMotion: "reduce" }, takeOverFrames);
  await wantsFrames(page);
  await page.click("#add");
  assert.equal(await frames(page, 10), 1);
  await page.setViewportSize({ width: 320, height: 568 });
  const all = await shapes(page);
  assert.equal(all.length, 8);
  for (const { left, right, gap } of all)
    assert.ok(left > -1 && right < 321 && gap > -1 && gap < 100);
});

test("a spiral with too many pieces for an outline is wrapped, and falls", async (t) => {
  const page = await openEmpty(t, DESKTOP);
  const spiral = Array.from({ length: 300 }, (_, step) => ({
    x: 450 + (200 - 0.55 * step) * Math.cos(step / 5),
    y: 280 + (200 - 0.55 * step) * Math.sin(step / 5),
  }));
  await trace(page, spiral);
  await frames(page, 90);
  assert.ok(
    (await page.$eval("polygon", (shape: SVGPolygonElement) => shape.points.length)) <= 2 * 32,
  );
  near((await shapes(page))[0].gap, 0);
});

test("the engine takes the outline of each of 200 scribbles", async () => {
  const world = await createWorld({ lengthUnit: 100 });
  for (let scribble = 1; scribble <= 200; scribble++) {
    // Waves of unrelated lengths cross themselves at all angles.
    const stroke = Array.from({ length: 2 + scribble }, (_, step) => ({
      x: 90 * Math.sin(step * 0.011 * scribble) + 40 * Math.sin(step * 0.37),
      y: 70 * Math.sin(step * 0.23 + scribble) + 0.5 * step,
    }));
    const shape = world.addGeometry({ kind: "outline", points: outlineOf(stroke) });
    const body = world.addBody({ shape });
    for (const point of stroke)
      assert.equal(world.pick({ point }).length, 1, `scribble ${scribble}`);
    world.removeBody(body);
  }
});
