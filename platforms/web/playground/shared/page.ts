// What every demo needs: elements, readouts, and a frame loop that idles.

export const find = <T extends HTMLElement = HTMLElement>(selector: string) =>
  document.querySelector<T>(selector)!;

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function show(readouts: Record<string, number | string>) {
  for (const [id, value] of Object.entries(readouts)) {
    find(`#${id}`).textContent = value.toLocaleString("en");
  }
}

/** Longer gaps between frames, as when the tab was hidden, count as this many seconds. */
const LONGEST_FRAME = 0.1;

/** Calls `frame` with the seconds passed for as long as it returns true. Returns how to restart it. */
export function loop(frame: (seconds: number) => boolean) {
  let requested = false;
  let last: number | undefined;
  const wake = () => {
    if (!requested) requestAnimationFrame(tick);
    requested = true;
  };
  const tick = (now: number) => {
    const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
    requested = false;
    if (frame(seconds)) wake();
    last = requested ? now : undefined;
  };
  return wake;
}

/** Evenly spread numbers from 0 to 1 that look random, and are the same on every visit. */
export const scatter = (index: number, stride = 0.618034) => (index * stride) % 1;

// Such as a browser with no WebGL.
addEventListener("error", ({ message }) => {
  const notice = document.querySelector("[role=alert]") ?? document.createElement("p");
  notice.role = "alert";
  notice.textContent = `This demo stopped: ${message}`;
  document.body.append(notice);
});
