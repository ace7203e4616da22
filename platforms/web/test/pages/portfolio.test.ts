import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { comesToRest, frames, takeOverFrames, wantsFrames } from "../frames.js";
import { fingerOn } from "../touch.js";
import { PHONE, visit } from "./visit.js";

const DESKTOP = { viewport: { width: 900, height: 600 } };

async function open(t: TestContext, options: BrowserContextOptions) {
  const page = await visit(t, "portfolio", options, takeOverFrames);
  // The beads have one loop, and the badges another.
  await wantsFrames(page, 2);
  return page;
}

const centres = (page: Page) =>
  page.$$eval("#badges li", (badges) =>
    badges
      .map((badge) => badge.getBoundingClientRect())
      .map((box): [number, number] => [box.x + box.width / 2, box.y + box.height / 2]),
  );
const highest = (points: number[][]) =>
  points.findIndex(([, y]) => y === Math.min(...points.map((point) => point[1])));

async function assertInView(page: Page) {
  const { width, height } = page.viewportSize()!;
  for (const [x, y] of await centres(page))
    assert.ok(x > 0 && x < width && y > height / 2 && y < height, `a badge is at ${x}, ${y}`);
}

async function settlesInView(page: Page) {
  await comesToRest(page);
  await assertInView(page);
}

test("a badge follows the pointer, and flies when thrown or by key", async (t) => {
  const page = await open(t, DESKTOP);
  await settlesInView(page);
  const index = highest(await centres(page));
  const centre = async () => (await centres(page))[index];

  await page.mouse.move(...(await centre()));
  await page.mouse.down();
  await page.mouse.move(200, 200);
  await frames(page, 60);
  const [x, y] = await centre();
  assert.ok(Math.hypot(x - 200, y - 200) < 5, `it is at ${x}, ${y}`);
  await page.mouse.move(300, 200);
  await frames(page, 3);
  await page.mouse.up();
  await frames(page, 15);
  assert.ok((await centre())[0] > 350);
  await settlesInView(page);

  const [, resting] = await centre();
  await page.locator("#badges li").nth(index).press("ArrowUp");
  await frames(page, 15);
  assert.ok((await centre())[1] < resting - 50);
  await settlesInView(page);
});

test("a double click moves the selection from badge to badge", async (t) => {
  const page = await open(t, DESKTOP);
  await settlesInView(page);
  const points = await centres(page);
  for (const [index, word] of ["Rust", "TypeScript", "WebAssembly"].entries()) {
    await page.mouse.dblclick(...points[index]);
    assert.equal(await page.evaluate(() => getSelection()!.toString().trim()), word);
  }
});

/** The page fits its window, and no badge touches a bubble or the button. */
async function assertControlsClear(page: Page) {
  await settlesInView(page);
  const size = await page.$eval("html", (html) => ({
    width: html.scrollWidth,
    height: html.scrollHeight,
  }));
  assert.deepEqual(size, page.viewportSize());
  const covered = await page.$$eval(
    "main button",
    (buttons) =>
      buttons.filter((button) => {
        const { left, right, top, bottom } = button.getBoundingClientRect();
        return [left, (left + right) / 2, right].some((x) =>
          [top, bottom].some((y) =>
            document.elementsFromPoint(x, y).some((each) => each.matches("li")),
          ),
        );
      }).length,
  );
  assert.equal(covered, 0);
}

for (const viewport of [
  { width: 375, height: 553 },
  { width: 320, height: 568 },
]) {
  test(`the controls stay clear at ${viewport.width} × ${viewport.height}, opened or shrunk to it`, async (t) => {
    await assertControlsClear(await open(t, { ...PHONE, viewport }));
    const page = await open(t, DESKTOP);
    await settlesInView(page);
    await page.setViewportSize(viewport);
    await wantsFrames(page, 2);
    await assertControlsClear(page);
  });
}

test("it moves alike at 60 and 144 Hz, and a hidden tab does not make it jump", async (t) => {
  const [slow, fast] = [await open(t, DESKTOP), await open(t, DESKTOP)];
  await frames(slow, 1 + 120, 1000 / 60);
  await frames(fast, 1 + 288, 1000 / 144);
  const expected = (await centres(slow)).flat();
  (await centres(fast))
    .flat()
    .forEach((value, index) => assert.ok(Math.abs(value - expected[index]) < 1));
  await frames(slow, 1, 3_600_000);
  assert.equal(await frames(slow, 1), 1, "an hour passed in one frame");
  await settlesInView(slow);
});

test("bubbles pop under a sliding finger and by key", async (t) => {
  const page = await open(t, PHONE);
  const bubbles = page.locator("#bubbles button");
  const finger = await fingerOn(page);
  for (const index of [0, 1, 2]) {
    const { x, y } = (await bubbles.nth(index).boundingBox())!;
    await finger({ x: x + 18, y: y + 18 });
  }
  await finger();
  await bubbles.first().press("ArrowDown");
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#popped"), "4");
  await settlesInView(page);
});

test("with reduced motion, the first frame is the last", async (t) => {
  const page = await open(t, { ...DESKTOP, reducedMotion: "reduce" });
  assert.equal(await frames(page, 10), 1);
  await assertInView(page);
});
