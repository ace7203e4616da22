// Strokes to start with. Each reaches about one unit from the origin, with y down.
import type { Vec2 } from "ishigaki/2d";

const { cos, sin, PI } = Math;

/** Points of a curve at `count` even steps, as its parameter runs from 0 to `end`. */
const trace = (count: number, end: number, curve: (t: number) => [x: number, y: number]) =>
  Array.from({ length: count + 1 }, (_, step) => curve((end * step) / count));

const polar = (radius: number, angle: number): [number, number] => [
  radius * sin(angle),
  -radius * cos(angle),
];

const SAMPLES = [
  // A bowl, a star in five crossing lines, a dot, a flower, a zigzag, a triangle and a figure of eight.
  trace(16, PI, (t) => [1.2 * cos(t), sin(t) - 0.5]),
  trace(5, 4 * PI, (t) => polar(1, t)),
  trace(1, 0, () => [0, 0]),
  trace(60, 2 * PI, (t) => polar(0.7 + 0.22 * cos(6 * t), t)),
  trace(4, 4, (t) => [0.5 * t - 1, 0.35 * cos(PI * t)]),
  trace(3, 2 * PI, (t) => polar(0.8, t + 0.3)),
  trace(40, 2 * PI, (t) => [cos(t), 0.45 * sin(2 * t)]),
];

/** The samples in turn, without end. */
export const sampleStroke = (index: number, centre: Vec2, size: number): Vec2[] =>
  SAMPLES[index % SAMPLES.length].map(([x, y]) => ({
    x: centre.x + size * x,
    y: centre.y + size * y,
  }));
