import assert from "node:assert/strict";
import { test } from "node:test";
import { COARSE, reads, visit } from "./visit.js";

test("masonry stands until it is struck, by button, tap or key", async (t) => {
  const page = await visit(t, "demolition", COARSE);
  const picture = () => page.locator("canvas").screenshot();
  const asleep = () => page.getByText("asleep").waitFor();
  await reads(page, "bodies", 2476, 2476);
  await asleep();
  assert.equal(await page.textContent("#fallen"), "0");

  await page.getByLabel("Wall").tap();
  await reads(page, "bodies", 100, 1000);
  const bricks = Number(await page.textContent("#bodies"));
  await asleep();
  const plain = await picture();
  await page.getByLabel("Tint sleepers").check();
  assert.notDeepEqual(await picture(), plain);

  await page.getByRole("button", { name: "Front" }).tap();
  await page.locator("canvas").tap();
  await page.locator("canvas").press("Enter");
  await reads(page, "bodies", bricks + 3, bricks + 3);
  await reads(page, "fallen", 30);
  await reads(page, "contacts", bricks / 2);

  await page.getByRole("button", { name: "Reset" }).press("Enter");
  await reads(page, "bodies", bricks, bricks);
  await reads(page, "fallen", 0, 0);

  await page.getByLabel("Mortar").check();
  await page.getByLabel("Top-down").check();
  await asleep();
  assert.equal(await page.textContent("#fallen"), "0");
});
