// Puts a page's animation frames in the test's hands, so that its time passes as fast as it can.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";

const MANUAL_FRAMES = `
  const waiting = new Map();
  let now = 0, lastId = 0;
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  performance.now = () => now;
  window.framesWanted = () => waiting.size;
  window.runFrames = (count, ms) => {
    let done = 0;
    for (; done < count && waiting.size; done++) {
      now += ms;
      for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
    }
    return done;
  };`;

/** Call it before the page loads. */
export const takeOverFrames = (page: Page) => page.addInitScript(`{${MANUAL_FRAMES}}`);

/** Runs up to `count` frames, and returns how many the page asked for. */
export const frames = (page: Page, count: number, ms = 1000 / 60) =>
  page.evaluate<number>(`runFrames(${count}, ${ms})`);

/** Waits for so many loops to be asking for a frame, or by default for any to be. */
export const wantsFrames = (page: Page, loops?: number) =>
  page.waitForFunction(`framesWanted() ${loops === undefined ? "> 0" : `=== ${loops}`}`, null, {
    polling: 20,
  });

/** Waits for the page to start moving, and runs it until it is idle. */
export async function comesToRest(page: Page) {
  await wantsFrames(page);
  assert.ok((await frames(page, 2400)) < 2400, "the page never went idle");
}
