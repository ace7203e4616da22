import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFitsWidth, COARSE, figure, press, reads, swipeFrom, visit } from "./visit.js";

test("the car is driven by key and bowls ragdolls over; its driver walks by touch, and jumps", async (t) => {
  const page = await visit(t, "hills", COARSE);
  await reads(page, "down", 0, 0);
  await assertFitsWidth(page);

  await page.keyboard.down("ArrowUp");
  await reads(page, "speed", 20);
  await reads(page, "down", 2);
  await page.keyboard.down("Space");
  await reads(page, "speed", 0, 0);
  assert.ok((await figure(page, "distance")) > 8);
  await page.keyboard.up("ArrowUp");
  await page.keyboard.up("Space");

  await press(page, "Reset");
  await reads(page, "down", 0, 0);
  await page.keyboard.press("e");
  await page.getByRole("button", { name: "Get in" }).waitFor();
  const letGo = await swipeFrom(page, "#stick", -45, 0);
  await reads(page, "distance", 5);
  await letGo();
  await Promise.all([reads(page, "height", 1), page.getByRole("button", { name: "Jump" }).tap()]);

  await press(page, "Drop a ragdoll");
  await reads(page, "down", 1);
});
