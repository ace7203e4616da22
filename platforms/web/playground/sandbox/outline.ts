// Turns any scribble into one simple polygon, which is what an outline must be.
import { Clipper, EndType, FillRule, JoinType } from "clipper2-ts";
import type { Vec2 } from "ishigaki/2d";

export const PEN_RADIUS = 6;
/** Wobbles of fewer pixels than this are smoothed away. */
const TOLERANCE = 0.5;

export const distance = (a: Vec2, b: Vec2) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far a stroke gets from where it began. */
export const spanOf = (stroke: Vec2[]) =>
  Math.max(...stroke.map((point) => distance(point, stroke[0])));

const largest = (rings: Vec2[][]) =>
  rings.reduce((a, b) => (Clipper.areaD(b) > Clipper.areaD(a) ? b : a));

/**
 * The outer edge of the ink that a round pen leaves. Whatever the stroke encloses is inside that
 * edge, so it may cross itself. A stroke that ends near its start is closed.
 */
export function outlineOf(stroke: Vec2[]): Vec2[] {
  const isLoop = distance(stroke[0], stroke.at(-1)!) < spanOf(stroke) / 3;
  const ends = isLoop ? EndType.Joined : EndType.Round;
  const ink = Clipper.inflatePathsD([stroke], PEN_RADIUS, JoinType.Round, ends, 2, 2, TOLERANCE);
  // Smoothing can make the sides of a narrow gap cross, and the union undoes that.
  const smooth = Clipper.simplifyPathD(largest(ink), TOLERANCE);
  return largest(Clipper.unionD([smooth], FillRule.Positive));
}
