import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { PHONE, visit } from "./visit.js";

const DESKTOP = { viewport: { width: 900, height: 600 } };

/** Puts frames in the test's hands: `frames(n, ms)` runs up to n, and returns how many were asked for. */
const MANUAL_FRAMES = `
  let waiting = [], now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.frameIsWanted = () => waiting.length > 0;
  window.frames = (count, ms) => {
    let done = 0;
    for (; done < count && waiting.length; done++) {
      now += ms;
      for (const callback of waiting.splice(0)) callback(now);
    }
    return done;
  };`;

const frames = (page: Page, count: number, ms = 1000 / 60) =>
  page.evaluate<number>(`frames(${count}, ${ms})`);
const wantsFrame = (page: Page) => page.waitForFunction("frameIsWanted()", null, { polling: 20 });

async function open(t: TestContext, options: BrowserContextOptions) {
  const page = await visit(t, "portfolio", options, (blank) => blank.addInitScript(MANUAL_FRAMES));
  await wantsFrame(page);
  return page;
}

const centres = (page: Page) =>
  page.$$eval("#badges li", (badges) =>
    badges
      .map((badge) => badge.getBoundingClientRect())
      .map((box) => [box.x + box.width / 2, box.y + box.height / 2]),
  );
const highest = (points: number[][]) =>
  points.findIndex(([, y]) => y === Math.min(...points.map((point) => point[1])));

async function settlesInView(page: Page) {
  assert.ok((await frames(page, 2400)) < 2400, "the page never went idle");
  const { width, height } = page.viewportSize()!;
  for (const [x, y] of await centres(page))
    assert.ok(x > 0 && x < width && y > height / 2 && y < height);
}

test("a badge follows the pointer, flies when thrown, and can be selected", async (t) => {
  const page = await open(t, DESKTOP);
  await settlesInView(page);
  const index = highest(await centres(page));
  const badge = page.locator("#badges li").nth(index);
  const centre = async () => (await centres(page))[index] as [number, number];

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

  await page.mouse.dblclick(...(await centre()));
  const selected = await page.evaluate(() => getSelection()!.toString().trim());
  assert.ok(selected && (await badge.textContent())!.includes(selected));
  const [, resting] = await centre();
  await badge.press("ArrowUp");
  await frames(page, 15);
  assert.ok((await centre())[1] < resting - 50);

  await settlesInView(page);
  await page.setViewportSize({ width: 400, height: 560 });
  await wantsFrame(page);
  await settlesInView(page);
});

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
  const session = await page.context().newCDPSession(page);
  for (const index of [0, 1, 2]) {
    const { x, y } = (await bubbles.nth(index).boundingBox())!;
    const type = index ? "touchMove" : "touchStart";
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [{ x: x + 18, y: y + 18 }],
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await bubbles.first().press("ArrowDown");
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#popped"), "4");
  await settlesInView(page);
});

test("with reduced motion, the first frame is the last", async (t) => {
  const page = await open(t, { ...DESKTOP, reducedMotion: "reduce" });
  assert.equal(await frames(page, 10), 1);
  await settlesInView(page);
});
