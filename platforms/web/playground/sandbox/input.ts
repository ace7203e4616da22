// Mice, fingers and a pen that the keyboard steers, each as a gesture in the world's coordinates.
import type { Vec2 } from "ishigaki/2d";
import { find } from "../shared/page.js";
import type { Gesture } from "./gestures.js";
import { PEN_RADIUS } from "./outline.js";

/** In pixels for each press of a key. */
const STRIDE = 20;
const STRIDES: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-STRIDE, 0],
  ArrowRight: [STRIDE, 0],
  ArrowUp: [0, -STRIDE],
  ArrowDown: [0, STRIDE],
};

const inside = (value: number, min: number, max: number) =>
  Math.max(min + 2 * PEN_RADIUS, Math.min(value, max - 2 * PEN_RADIUS));

/** A point of the window, brought inside the picture with room for its ink. */
function inWorld(svg: SVGSVGElement, { x, y }: Vec2): Vec2 {
  const { left, right, top, bottom } = svg.getBoundingClientRect();
  const point = new DOMPoint(inside(x, left, right), inside(y, top, bottom));
  return point.matrixTransform(svg.getScreenCTM()!.inverse());
}

export function followPointers(svg: SVGSVGElement, begin: (point: Vec2) => Gesture) {
  const gestures = new Map<number, Gesture>();
  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    svg.setPointerCapture(event.pointerId);
    gestures.set(event.pointerId, begin(inWorld(svg, event)));
  });
  svg.addEventListener("pointermove", (event) =>
    gestures.get(event.pointerId)?.move(inWorld(svg, event)),
  );
  for (const type of ["pointerup", "lostpointercapture"] as const) {
    svg.addEventListener(type, ({ pointerId }) => {
      gestures.get(pointerId)?.end(type === "pointerup");
      gestures.delete(pointerId);
    });
  }
}

export function followKeys(svg: SVGSVGElement, begin: (point: Vec2) => Gesture) {
  const marker = find("#pen");
  const box = svg.getBoundingClientRect();
  let pen: Vec2 = inWorld(svg, { x: box.x + box.width / 2, y: box.y + 0.4 * box.height });
  let gesture: Gesture | undefined;

  function movePen(dx: number, dy: number) {
    const onScreen = new DOMPoint(pen.x + dx, pen.y + dy).matrixTransform(svg.getScreenCTM()!);
    pen = inWorld(svg, onScreen);
    marker.style.translate = `${pen.x}px ${pen.y}px`;
    gesture?.move(pen);
  }

  function lift(completed: boolean) {
    gesture?.end(completed);
    gesture = undefined;
    marker.classList.remove("down");
  }

  function press() {
    gesture = begin(pen);
    marker.classList.add("down");
  }

  svg.addEventListener("keydown", (event) => {
    const stride = STRIDES[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (stride) movePen(...stride);
    else if (event.key === "Escape") lift(false);
    else if (event.key !== " " && event.key !== "Enter") return;
    else if (!event.repeat) (gesture ? lift : press)(true);
    event.preventDefault();
  });
  svg.addEventListener("focus", () => movePen(0, 0));
  svg.addEventListener("blur", () => lift(false));
}
