// Finding room for bodies that a smaller container has left outside.
import { clamp } from "./measuring.js";
import type { Point } from "./types.js";

/** A body's bounding box. */
export interface Bounds {
  position: Point;
  reach: Point;
}

/** The solver pushes a body this many pixels out of a wall unaided. */
const SHALLOW = 8;

const overlap = (a: Bounds, b: Bounds) =>
  Math.abs(a.position.x - b.position.x) < a.reach.x + b.reach.x &&
  Math.abs(a.position.y - b.position.y) < a.reach.y + b.reach.y;

/** Moves each box that is in a wall or the floor to a free place inside. */
export function bringInside(boxes: Bounds[], width: number, height: number) {
  const strays = boxes.filter(
    ({ position: { x, y }, reach }) =>
      Math.max(reach.x - x, x + reach.x - width, y + reach.y - height) > SHALLOW,
  );
  const placed = boxes.filter((box) => !strays.includes(box));
  for (const stray of strays) {
    const { position, reach } = stray;
    // Wrapping spreads them over the floor, where clamping alone would stack them at the wall.
    position.x = clamp(position.x % width, reach.x, width - reach.x);
    position.y = Math.min(position.y, height - reach.y);
    for (let below; (below = placed.find((box) => overlap(box, stray)));) {
      position.y = below.position.y - below.reach.y - reach.y - 1;
    }
    placed.push(stray);
  }
}
