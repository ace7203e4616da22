// Opens a page of the built playground, and fails its test on any error or request to another host.
import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { preview } from "vite";
import { inPackage } from "../../scripts/paths.js";
import { launch } from "../browser.js";

const server = await preview({ root: inPackage("playground"), logLevel: "warn" });
const site = server.resolvedUrls!.local[0];
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
/** The narrowest screen. WebGL may be drawn in software, where few pixels are much faster. */
export const COARSE = { ...PHONE, viewport: { width: 320, height: 568 }, deviceScaleFactor: 0.5 };

export async function visit(
  t: TestContext,
  name: string,
  options: BrowserContextOptions,
  prepare?: (page: Page) => Promise<unknown>,
) {
  const page = await browser.newPage(options);
  const faults: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await prepare?.(page);
  await page.goto(`${site}${name}.html`);
  return page;
}

/** Waits for a readout to lie in a range. */
export const reads = (page: Page, id: string, least: number, most = Infinity) =>
  page.waitForFunction(
    ([name, min, max]) => {
      const value = Number(document.getElementById(name)!.textContent!.replaceAll(",", ""));
      return value >= min && value <= max;
    },
    [id, least, most] as const,
  );

export const figure = async (page: Page, id: string) =>
  Number.parseFloat((await page.textContent(`#${id}`))!.replaceAll(",", ""));

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).press("Enter");

/** Drags the mouse by each of `moves` in turn, from the middle of an element, and does not let go. */
export async function dragFrom(page: Page, selector: string, ...moves: [x: number, y: number][]) {
  const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
  const middle = [x + width / 2, y + height / 2];
  await page.mouse.move(middle[0], middle[1]);
  await page.mouse.down();
  for (const [right, down] of moves) await page.mouse.move(middle[0] + right, middle[1] + down);
}

/** The same with a finger. Returns how to lift it. */
export async function swipeFrom(page: Page, selector: string, right: number, down: number) {
  const { x, y, width, height } = (await page.locator(selector).boundingBox())!;
  const device = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove", share: number) => {
    const point = { x: x + width / 2 + share * right, y: y + height / 2 + share * down };
    return device.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
  };
  await touch("touchStart", 0);
  await touch("touchMove", 0.5);
  await touch("touchMove", 1);
  return () => device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Waits for two frames, by when a page has drawn whatever it was asked to. */
export const nextFrames = (page: Page) =>
  page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");

/** Nothing may stick out of the screen's sides, unless it is in a box that is meant to scroll. */
export async function assertFitsWidth(page: Page) {
  const outside = await page.evaluate(
    (width) =>
      [...document.querySelectorAll("body *:not(pre *, .table *)")]
        .filter((element) => element.getBoundingClientRect().right > width + 0.5)
        .map((element) => element.outerHTML.slice(0, 80)),
    page.viewportSize()!.width,
  );
  assert.deepEqual(outside, [], page.url());
}
