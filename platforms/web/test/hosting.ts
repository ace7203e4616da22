// A static host, and pages of Chromium that fail their test on an uncaught error.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions } from "playwright-core";
import { preview } from "vite";
import { launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** An empty folder outside the checkout, which goes when the tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ishigaki-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** Serves the files of a folder as they are until the test ends, and returns its address. */
export async function host(t: TestContext, folder: string) {
  const server = await preview({
    root: folder,
    configFile: false,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  return server.resolvedUrls!.local[0];
}

export async function newPage(t: TestContext, options?: BrowserContextOptions) {
  const page = await browser.newPage(options);
  const errors: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(String(error)));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}
