// Checks what test/consumer/page.ts shows.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { newPage } from "../hosting.js";

const ENGINES = ["particles", "lite", "2d", "3d"];
export const HEADLESS = [...ENGINES, "three"];

/** Each of these entries, and no other, left its ball of radius 2 on the floor. */
export function assertResting(heights: Record<string, number>, entries: string[]) {
  assert.deepEqual(Object.keys(heights), entries);
  for (const entry of entries) {
    assert.ok(Math.abs(heights[entry] - 2) < 0.2, `${entry} rests at ${heights[entry]}`);
  }
}

export async function assertPageRuns(t: TestContext, url: string) {
  const page = await newPage(t);
  const failure = page.waitForEvent("pageerror", { timeout: 0 }).then(assert.fail, () => "");
  await page.goto(url);
  const { inPage, inWorker } = JSON.parse(
    (await Promise.race([page.textContent("output"), failure]))!,
  );
  assertResting(inPage, [...HEADLESS, "dom"]);
  assertResting(inWorker, ENGINES);
}
