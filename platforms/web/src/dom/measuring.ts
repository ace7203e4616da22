// From the page's layout to the world's points and shapes.
import type { Point } from "./types.js";

export const clamp = (value: number, min: number, max: number) =>
  Math.max(min, Math.min(value, max));

/** A point of the window, as measured from the inner top left corner of `container`. */
export function pointIn(container: HTMLElement, { x, y }: Point): Point {
  const box = container.getBoundingClientRect();
  // An ancestor may scale it. `offsetWidth` is rounded, so a difference under a pixel is no scale.
  const isScaled = box.width && Math.abs(box.width - container.offsetWidth) >= 1;
  const scale = isScaled ? box.width / container.offsetWidth : 1;
  return {
    x: (x - box.x) / scale - container.clientLeft + container.scrollLeft,
    y: (y - box.y) / scale - container.clientTop + container.scrollTop,
  };
}

/** Turning an element about its centre does not change this. */
export function centreIn(container: HTMLElement, element: HTMLElement) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return pointIn(container, { x: x + width / 2, y: y + height / 2 });
}

export interface Outline {
  width: number;
  height: number;
  round: boolean;
}

/** An element that is wider than `room` counts as that wide, or it would jam between the walls. */
export function outlineOf(element: HTMLElement, room: number): Outline {
  const [width, height] = [Math.min(element.offsetWidth, room), element.offsetHeight];
  const corner = getComputedStyle(element).borderTopLeftRadius;
  const shorter = Math.min(width, height);
  const radius = parseFloat(corner) * (corner.includes("%") ? shorter / 100 : 1);
  // Past a third of the side, a corner is nearer to a half circle than to a right angle.
  return { width, height, round: radius > shorter / 3 };
}

/** The shape that fills an outline, and its turn on the body. */
export function shapeOf({ width, height, round }: Outline) {
  const [x, y] = [width, height].map((side) => Math.max(side, 1) / 2);
  const [radius, halfLength] = [Math.min(x, y), Math.abs(x - y)];
  if (!round) return { shape: { kind: "cuboid", halfExtents: { x, y } }, localRotation: 0 };
  if (!halfLength) return { shape: { kind: "ball", radius }, localRotation: 0 };
  return { shape: { kind: "capsule", halfLength, radius }, localRotation: x > y ? Math.PI / 2 : 0 };
}

/** How far an outline reaches from its centre along x and y, when it is turned by `angle`. */
export function reachOf({ width, height, round }: Outline, angle: number): Point {
  const radius = round ? Math.min(width, height) / 2 : 0;
  const [x, y] = [width / 2 - radius, height / 2 - radius];
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  return { x: x * cos + y * sin + radius, y: x * sin + y * cos + radius };
}
