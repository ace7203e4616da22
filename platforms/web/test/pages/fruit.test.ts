import assert from "node:assert/strict";
import { test } from "node:test";
import { COARSE, reads, visit } from "./visit.js";

test("green mandarins form a chain that can be lifted", async (t) => {
  // With reduced motion the first handful has already landed, which saves many frames.
  const page = await visit(t, "fruit", { ...COARSE, reducedMotion: "reduce" });
  await reads(page, "chain", 4);
  await page.getByRole("button", { name: "Lift a chain" }).press("Enter");
  await reads(page, "lifted", 3);

  await page.getByRole("button", { name: "Reset" }).tap();
  await reads(page, "count", 0, 0);
  assert.equal(await page.textContent("#joints"), "0");
  await page.locator("canvas").tap();
  await page.getByRole("button", { name: "Ripe" }).tap();
  await reads(page, "count", 2, 2);
});
