import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsWidth, COARSE, dragFrom, figure, nextFrames } from "./visit.js";
import { press, reads, visit } from "./visit.js";

test("a sign shows until the script has come", async (t) => {
  const withoutScripts = { ...COARSE, javaScriptEnabled: false };
  const page = await visit(t, "demolition", withoutScripts);
  assert.ok(await page.getByText("Laying the bricks").isVisible());
});

test("masonry stands until it is struck, by button, tap or key", async (t) => {
  const page = await visit(t, "demolition", COARSE);
  const picture = () => page.locator("canvas").screenshot();
  await reads(page, "bricks", 2476, 2476);
  await page.getByText("All is at rest").waitFor();
  assert.ok(await page.locator(".loading").isHidden());
  assert.equal(await figure(page, "fallen"), 0);
  await assertFitsWidth(page);

  await page.getByLabel("Wall").tap();
  await reads(page, "bricks", 100, 1000);
  for (const option of ["Tint sleepers", "Outlines"]) {
    const before = await picture();
    await page.getByLabel(option).check();
    await nextFrames(page);
    assert.notDeepEqual(await picture(), before);
    await page.getByLabel(option).uncheck();
    await nextFrames(page);
  }

  // An orbit that ends where it began is no click.
  await dragFrom(page, "canvas", [60, 0], [0, 0]);
  await page.mouse.up();
  await nextFrames(page);
  assert.equal(await figure(page, "thrown"), 0);

  await page.getByLabel("Top-down").check();
  await page.getByRole("button", { name: "Front" }).tap();
  await page.locator("canvas").tap();
  await page.locator("canvas").press("Enter");
  await reads(page, "thrown", 3, 3);
  await reads(page, "fallen", 30);
  assert.equal(await figure(page, "slab"), 1);
  assert.match((await page.textContent("#status"))!, /\d awake, at [\d.]+ ms a step/);
  await press(page, "Reset");
  await reads(page, "fallen", 0, 0);

  await page.getByLabel("Top-down").uncheck();
  await page.getByLabel("Epoxy").check();
  await page.getByLabel("Ball mass").fill("2");
  assert.equal(await page.textContent("[for=tonnes]:is(output)"), "2");
  await press(page, "Front");
  await reads(page, "slab", 20);
});
