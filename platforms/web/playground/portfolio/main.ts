import { find, loop, reducedMotion } from "../shared/page.js";
import { createBadges } from "./badges.js";
import { createBeads } from "./beads.js";
import { createBubbles } from "./bubbles.js";

const main = find("main");
const wake = loop(frame);
const [beads, badges] = await Promise.all([
  createBeads(find<HTMLCanvasElement>("canvas")),
  createBadges(find("#badges"), wake),
]);

/** With reduced motion, things are seen only at rest: up to a minute passes between two frames. */
function skipToRest(part: { advance(seconds: number): boolean }) {
  for (let count = 0; count < 1200 && part.advance(1 / 20); count++);
  return false;
}

function frame(seconds: number) {
  const calm = reducedMotion.matches;
  const beadsMove = calm ? skipToRest(beads) : beads.advance(seconds);
  const badgesMove = calm && !badges.isHeld() ? skipToRest(badges) : badges.advance(seconds);
  beads.draw();
  return beadsMove || badgesMove;
}

/** Does something to the beads at a point of the window, unless motion is unwelcome. */
function disturb(action: (x: number, y: number) => void, x: number, y: number) {
  if (reducedMotion.matches) return;
  const { left, top } = main.getBoundingClientRect();
  action(x - left, y - top);
  wake();
}

createBubbles(({ x, y, width }) => disturb(beads.burst, x + width / 2, y + width / 2));
main.addEventListener("pointermove", ({ x, y }) => disturb(beads.stir, x, y));
new ResizeObserver(() => {
  const { clientWidth, clientHeight } = main;
  if (!clientWidth) return;
  for (const part of [beads, badges]) part.resize(clientWidth, clientHeight);
  beads.draw();
  wake();
}).observe(main);
