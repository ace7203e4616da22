import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../support.js";
import { assertFitsWidth, COARSE, figure, press, reads, visit } from "./visit.js";

test("the arch forms four hinges and falls near its limit; one that is too thin falls at once", async (t) => {
  const page = await visit(t, "arch", COARSE);
  await page.getByText("It stands").waitFor();
  assert.deepEqual([await figure(page, "limit"), await figure(page, "hinges")], [8.5, 0]);
  await assertFitsWidth(page);

  await press(page, "Tilt until it falls");
  await reads(page, "hinges", 4, 4);
  await page.getByText("It gave way").waitFor();
  near(await figure(page, "fell"), 8.5, 0.4);

  await page.getByLabel("Thickness").press("Home");
  await page.getByText("Too thin").waitFor();
  await page.locator("#fell", { hasText: "0.0°" }).waitFor();
});
