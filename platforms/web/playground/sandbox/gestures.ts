// What a press does until it is lifted: on a shape it drags, and anywhere else it draws.
import type { BodyId, Vec2, World } from "ishigaki/2d";
import { find } from "../shared/page.js";
import type { Heap } from "./heap.js";
import { distance, PEN_RADIUS } from "./outline.js";
import { addSvg, listOf } from "./svg.js";

export interface Gesture {
  move(point: Vec2): void;
  /** A stroke that is not `completed` makes no shape. */
  end(completed: boolean): void;
}

/** A press this many pixels off a thin line still takes hold of it. */
const REACH = 6;
/** In px/s²: enough to lift some 30 shapes like the one that is held. */
const STRONGEST_PULL = 40_000;

export function beginGesture(world: World, heap: Heap, point: Vec2): Gesture {
  const hits = world.pick({ point, within: REACH, dynamic: true });
  const [nearest] = hits.toSorted((a, b) => a.distance - b.distance);
  return nearest ? drag(world, nearest.body, point) : draw(heap, point);
}

function drag(world: World, body: BodyId, anchor: Vec2): Gesture {
  const maxForce = STRONGEST_PULL * world.body(body).mass;
  const joint = world.addJoint({
    kind: "drag",
    bodyB: body,
    anchor,
    maxForce,
    softness: { hertz: 8, damping: 1 },
  });
  // Clearing the heap takes the joint with it.
  return {
    move: (target) => world.hasJoint(joint) && world.updateJoint(joint, { target }),
    end: () => world.hasJoint(joint) && world.removeJoint(joint),
  };
}

function draw(heap: Heap, start: Vec2): Gesture {
  const stroke = [start];
  const ink = addSvg(find("#strokes"), "polyline", {
    points: listOf([start, start]),
    "stroke-width": 2 * PEN_RADIUS,
  });
  return {
    move(point) {
      // Points closer than this would only record the hand's tremor.
      if (distance(point, stroke.at(-1)!) < PEN_RADIUS / 2) return;
      stroke.push(point);
      ink.setAttribute("points", listOf(stroke));
    },
    end(completed) {
      ink.remove();
      if (completed) heap.add(stroke);
    },
  };
}
