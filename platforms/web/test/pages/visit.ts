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
/** WebGL may be drawn in software, where few pixels are much faster. */
export const COARSE = { ...PHONE, deviceScaleFactor: 0.5 };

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
