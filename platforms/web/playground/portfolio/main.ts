import { find, loop, reducedMotion } from "../shared/page.js";
import { dropBadges } from "./badges.js";
import { createBeads } from "./beads.js";
import { createBubbles } from "./bubbles.js";

const main = find("main");
const [beads] = await Promise.all([
  createBeads(find<HTMLCanvasElement>("canvas")),
  dropBadges(find("#badges")),
]);

/** With reduced motion, beads are seen only at rest: up to a minute passes between two frames. */
function skipToRest() {
  for (let count = 0; count < 1200 && beads.advance(1 / 20); count++);
  return false;
}

const wake = loop((seconds) => {
  const moving = reducedMotion.matches ? skipToRest() : beads.advance(seconds);
  beads.draw();
  return moving;
});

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
  beads.resize(clientWidth, clientHeight);
  beads.draw();
  wake();
}).observe(main);
