// The shapes that have been drawn: a body and an SVG element for each.
import { type AnyShape, ball, type BodyId, indexOf, PhysicsError, POSE_LENGTH } from "ishigaki/2d";
import type { Vec2, World } from "ishigaki/2d";
import { find, show } from "../shared/page.js";
import { outlineOf, spanOf } from "./outline.js";
import { addSvg } from "./svg.js";

const COLOURS = ["#d9694a", "#f3c04a", "#6f93c9", "#a5c79a", "#c9a2c8"];
/** A stroke shorter than this is a dot, and becomes a ball of this radius. */
const DOT_RADIUS = 16;
/** Past this many, the oldest makes way. */
const MOST_SHAPES = 80;

export type Heap = ReturnType<typeof createHeap>;

export function createHeap(world: World) {
  const pieces = new Map<BodyId, { element: SVGElement; shape: AnyShape }>();
  let made = 0;

  function geometryOf(points: Vec2[]) {
    try {
      return world.addGeometry({ kind: "outline", points });
    } catch (error) {
      if (!(error instanceof PhysicsError)) throw error;
      // An outline has at most 256 convex pieces. A wilder scribble is wrapped instead.
      return world.addGeometry({ kind: "hull", points, maxVertices: 32 });
    }
  }

  /** The shape of a stroke around `centre`, and a picture of just what the engine has. */
  function pieceOf(stroke: Vec2[], centre: Vec2) {
    const [layer, fill] = [find("#shapes"), COLOURS[made++ % COLOURS.length]];
    if (spanOf(stroke) < DOT_RADIUS) {
      return { shape: ball(DOT_RADIUS), element: addSvg(layer, "circle", { r: DOT_RADIUS, fill }) };
    }
    const points = outlineOf(stroke).map(({ x, y }) => ({ x: x - centre.x, y: y - centre.y }));
    const shape = geometryOf(points);
    return {
      shape,
      element: addSvg(layer, "polygon", { points: world.facets(shape).join(), fill }),
    };
  }

  function remove(body: BodyId) {
    const { element, shape } = pieces.get(body)!;
    pieces.delete(body);
    element.remove();
    world.removeBody(body);
    if (shape.kind === "geometry") world.removeGeometry(shape);
    show({ count: pieces.size });
  }

  return {
    add(stroke: Vec2[]) {
      if (pieces.size === MOST_SHAPES) remove([...pieces.keys()][0]);
      const mean = (axis: "x" | "y") =>
        stroke.reduce((sum, point) => sum + point[axis], 0) / stroke.length;
      const position = { x: mean("x"), y: mean("y") };
      const piece = pieceOf(stroke, position);
      const { shape } = piece;
      // What is drawn across other shapes starts above them.
      while (world.overlapping({ shape, position, dynamic: true }).length) position.y -= 10;
      const material = { density: 0.001, restitution: 0.1, rollingResistance: 0.08 };
      pieces.set(world.addBody({ shape, position, ...material, damping: { angular: 0.5 } }), piece);
      show({ count: pieces.size });
    },

    clear() {
      for (const body of pieces.keys()) remove(body);
    },

    draw(fraction: number) {
      const poses = world.poses(fraction);
      for (const [body, { element }] of pieces) {
        const [x, y, angle] = poses.subarray(indexOf(body) * POSE_LENGTH);
        element.style.transform = `translate(${x}px, ${y}px) rotate(${angle}rad)`;
      }
    },
  };
}
