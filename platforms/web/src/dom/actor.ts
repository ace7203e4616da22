// One element and its body. The element keeps its place in the layout, and is drawn away from it.
import { indexOf } from "../ids.js";
import type { BodyId } from "../types.js";
import { object, oneOf, optional, skip } from "../writers.js";
import { centreIn, outlineOf, shapeOf } from "./measuring.js";
import { handle, type Scene } from "./handling.js";
import { dress } from "./styling.js";
import type { ElementOptions } from "./types.js";

/** x, y and angle. */
const POSE_LENGTH = 3;
const LOOSE_DEFAULTS = { mass: 1, damping: { linear: 0.3, angular: 3 } };
/** Measurements that differ by fewer pixels than this are taken as the same. */
const NOISE = 0.1;

/** The world checks the values. */
const skipAll = (names: string) => Object.fromEntries(names.split(" ").map((name) => [name, skip]));
const FIXED_OPTIONS = {
  kind: optional(oneOf(["dynamic", "fixed"])),
  ...skipAll("friction restitution"),
};
const LOOSE_OPTIONS = {
  ...FIXED_OPTIONS,
  ...skipAll("position rotation velocity angularVelocity mass damping"),
};

export type Actor = ReturnType<typeof actorOf>;

export function actorOf(scene: Scene, element: HTMLElement, options: ElementOptions) {
  const { world, container } = scene;
  const loose = options?.kind !== "fixed";
  object(loose ? LOOSE_OPTIONS : FIXED_OPTIONS)([], options, "options");
  const measureOutline = () => outlineOf(element, loose ? container.clientWidth - 1 : Infinity);
  let outline = measureOutline();
  /** Where the layout puts the element's centre, and how far from there it is drawn. */
  let home = centreIn(container, element);
  let shift = { x: 0, y: 0 };

  function addBody() {
    const defaults = { restitution: 0.2, ...(loose && LOOSE_DEFAULTS) };
    const position = options.position ?? home;
    const settings = { ...defaults, ...options, ...shapeOf(outline), position };
    return world.addBody(settings);
  }

  // The world checks the options here, before the element is changed.
  let body: BodyId | undefined = addBody();
  const undress = loose ? dress(element) : undefined;
  const removed = new AbortController();
  const livingBody = () => (body && world.hasBody(body) ? body : undefined);
  if (loose) handle(scene, element, livingBody, removed.signal);

  function removeBody() {
    if (livingBody()) world.removeBody(body!);
    body = undefined;
  }

  /** Follows the element's place and size in the layout. */
  function measure() {
    const [oldHome, oldOutline] = [home, outline];
    const centre = centreIn(container, element);
    home = { x: centre.x - shift.x, y: centre.y - shift.y };
    outline = measureOutline();
    if (outline.width <= 0 || !outline.height) return removeBody();
    if (!body) return void (body = addBody());
    if (JSON.stringify(outline) !== JSON.stringify(oldOutline)) {
      world.updateShape(world.body(body).shapes[0], shapeOf(outline));
    }
    if (!loose && Math.hypot(home.x - oldHome.x, home.y - oldHome.y) > NOISE) {
      world.teleport(body, { position: home });
    }
  }
  measure();

  return {
    loose,
    measure,
    body: livingBody,
    outline: () => outline,

    /** Whether the element has left the container, or someone has removed its body. */
    isGone: () => !container.contains(element) || body !== livingBody(),

    draw(poses: Float32Array) {
      if (!body || !loose) return;
      const [x, y, angle] = poses.subarray(indexOf(body) * POSE_LENGTH);
      shift = { x: x - home.x, y: y - home.y };
      element.style.translate = `${shift.x}px ${shift.y}px`;
      element.style.rotate = `${angle}rad`;
    },

    remove() {
      removed.abort();
      removeBody();
      undress?.();
    },
  };
}
