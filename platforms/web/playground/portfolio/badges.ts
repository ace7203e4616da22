// DOM elements as bodies. The world is in CSS pixels with y down, so a pose is a CSS transform.
import { type BodyId, capsule, createWorld, halfSpace, indexOf, POSE_LENGTH } from "ishigaki/2d";
import { scatter } from "../shared/page.js";

const THROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-700, -400],
  ArrowRight: [700, -400],
  ArrowUp: [0, -1100],
  ArrowDown: [0, 900],
};
const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(value, max));

/** The capsule that fills an element with round ends. */
const outline = ({ offsetWidth, offsetHeight }: HTMLElement) =>
  capsule(Math.max(offsetWidth - offsetHeight, 1) / 2, offsetHeight / 2 + 1);

export async function createBadges(list: HTMLElement, wake: () => void) {
  const world = await createWorld({ lengthUnit: 100, gravity: { x: 0, y: 1600 } });
  const wall = (x: number, y: number) =>
    world.addBody({ kind: "fixed", shape: halfSpace({ x, y }) });
  wall(1, 0);
  const [right, floor] = [wall(-1, 0), wall(0, -1)];
  let held = 0;

  const badges = [...list.querySelectorAll("li")].map((element, index) => {
    const shape = outline(element);
    const body = world.addBody({
      shape,
      localRotation: Math.PI / 2,
      position: { x: list.clientWidth * (0.12 + 0.76 * scatter(index)), y: -40 - 70 * index },
      rotation: scatter(index, 0.4142) * 0.6 - 0.3,
      restitution: 0.2,
      mass: 1,
      damping: { linear: 0.3, angular: 3 },
    });
    element.addEventListener("pointerdown", (event) => drag(element, body, event));
    // A single press drags. The second of a double click is left to select the text.
    element.addEventListener("mousedown", (event) => event.detail < 2 && event.preventDefault());
    element.addEventListener("keydown", (event) => {
      if (!(event.key in THROWS)) return;
      const [x, y] = THROWS[event.key];
      world.setVelocity(body, { x, y });
      event.preventDefault();
      wake();
    });
    return { element, body };
  });

  function pointOf({ clientX, clientY }: PointerEvent) {
    const { left, top, width, height } = list.getBoundingClientRect();
    return { x: clamp(clientX - left, 0, width), y: clamp(clientY - top, 0, height) };
  }

  function drag(element: HTMLElement, bodyB: BodyId, press: PointerEvent) {
    if (press.button) return;
    const softness = { hertz: 8, damping: 1 };
    const joint = world.addJoint({
      kind: "drag",
      bodyB,
      anchor: pointOf(press),
      maxForce: 6e4,
      softness,
    });
    const done = new AbortController();
    const listen = (
      type: "pointermove" | "lostpointercapture",
      act: (event: PointerEvent) => void,
    ) =>
      element.addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), {
        signal: done.signal,
      });
    listen("pointermove", (event) => world.updateJoint(joint, { target: pointOf(event) }));
    listen("lostpointercapture", () => {
      world.removeJoint(joint);
      held--;
      done.abort();
    });
    element.setPointerCapture(press.pointerId);
    held++;
    wake();
  }

  return {
    isHeld: () => held > 0,

    /** Moves the walls, follows the size of the text, and lifts what is left outside back in. */
    resize(width: number, height: number) {
      world.teleport(right, { position: { x: width, y: 0 } });
      world.teleport(floor, { position: { x: 0, y: height } });
      for (const { element, body } of badges) {
        const shape = outline(element);
        const { position, rotation, shapes } = world.body(body);
        world.updateShape(shapes[0], { shape });
        const reach = shape.halfLength + shape.radius;
        if (position.x < width - reach / 2 && position.y < height) continue;
        position.x = clamp(position.x % width, reach, width - reach);
        position.y = Math.min(position.y, height - reach);
        const probe = {
          shape,
          position,
          rotation: rotation + Math.PI / 2,
          except: body,
          dynamic: true,
        };
        while (world.overlapping(probe).length) position.y -= shape.radius;
        world.teleport(body, { position });
      }
    },

    /** Returns whether anything still moves. */
    advance(seconds: number) {
      const { fraction } = world.advance(seconds);
      const poses = world.poses(fraction);
      for (const { element, body } of badges) {
        const [x, y, angle] = poses.subarray(indexOf(body) * POSE_LENGTH);
        element.style.transform = `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${angle}rad)`;
      }
      list.classList.add("ready");
      return !world.asleep;
    },
  };
}
