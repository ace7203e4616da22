import type { Page } from "playwright-core";

/** A finger on the screen: each call puts it at a point, and one with no point lifts it. */
export async function fingerOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  let down = false;
  return async (point?: { x: number; y: number }) => {
    const type = point ? (down ? "touchMove" : "touchStart") : "touchEnd";
    down = Boolean(point);
    const touchPoints = point ? [{ x: point.x, y: point.y }] : [];
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}
