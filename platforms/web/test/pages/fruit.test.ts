import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsWidth, COARSE, dragFrom, figure, press } from "./visit.js";
import { reads, swipeFrom, visit } from "./visit.js";

// With reduced motion the first handful has already landed, which saves many frames.
const LANDED = { ...COARSE, reducedMotion: "reduce" } as const;

test("the pile takes a tap, and a chain is lifted by finger, mouse or button", async (t) => {
  const page = await visit(t, "fruit", LANDED);
  await reads(page, "chain", 4);
  await assertFitsWidth(page);
  const readouts = (await page.locator("dl").boundingBox())!;
  const view = (await page.locator("canvas").boundingBox())!;
  assert.ok(readouts.y + readouts.height <= view.y + 0.5, "the readouts cover the scene");

  // The pile is in the middle of the view.
  const letGo = await swipeFrom(page, "canvas", 0, -130);
  await reads(page, "lifted", 1);
  await letGo();
  await reads(page, "lifted", 0, 0);
  await page.reload();
  await reads(page, "chain", 4);
  await dragFrom(page, "canvas", [0, -130]);
  await reads(page, "lifted", 1);
  await page.mouse.up();
  await reads(page, "lifted", 0, 0);
  assert.equal(await figure(page, "count"), 24);

  await page.locator("canvas").tap();
  await reads(page, "count", 25, 25);
  await press(page, "Lift a chain");
  await reads(page, "lifted", 3);

  await page.getByRole("button", { name: "Reset" }).tap();
  await reads(page, "count", 0, 0);
  for (let turn = 0; turn < 4; turn++) await page.locator("canvas").press("ArrowDown");
  await page.locator("canvas").press("Enter");
  await reads(page, "plated", 1, 1);
});
