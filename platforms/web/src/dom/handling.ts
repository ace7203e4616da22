// Dragging and throwing an element's body, by mouse, touch, pen and keyboard.
import type { BodyId } from "../types.js";
import { clamp, pointIn } from "./measuring.js";
import type { Point, StageWorld } from "./types.js";

/** Velocities in px/s. */
const THROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -700, y: -400 },
  ArrowRight: { x: 700, y: -400 },
  ArrowUp: { x: 0, y: -1100 },
  ArrowDown: { x: 0, y: 900 },
};
/** In px/s. What is thrown straight up at this speed is back within three seconds. */
const FASTEST_THROW = 2500;
/** In px/s²: enough to lift some 35 bodies like the one that is held. */
const STRONGEST_PULL = 60_000;
/** A press that strays fewer pixels than this is a click. */
const CLICK_SLOP = 6;

const cancel = (event: Event) => event.preventDefault();

/** Fields need their presses and arrow keys for themselves. */
const isForOthers = ({ target, defaultPrevented }: Event) =>
  defaultPrevented ||
  (target as HTMLElement).isContentEditable ||
  (target as Element).closest("input, select, textarea");

/** What the handling of an element needs from its stage. */
export interface Scene {
  world: StageWorld;
  container: HTMLElement;
  /** The presses that hold a body now. */
  presses: Set<PointerEvent>;
  requestFrames(): void;
}

/** Lets people move `element` until `signal` aborts. */
export function handle(
  scene: Scene,
  element: HTMLElement,
  bodyOf: () => BodyId | undefined,
  signal: AbortSignal,
) {
  let dragged = false;
  const listening = { signal, capture: true };

  element.addEventListener(
    "pointerdown",
    (press) => {
      const body = bodyOf();
      dragged = false;
      if (body && !press.button && !isForOthers(press)) {
        drag(scene, element, body, press, signal, () => (dragged = true));
      }
    },
    { signal },
  );

  // The click that ends a drag must not follow a link. One from the keyboard has a `detail` of 0.
  element.addEventListener(
    "click",
    (click) => {
      if (!dragged || !click.detail) return;
      click.preventDefault();
      click.stopImmediatePropagation();
    },
    listening,
  );
  element.addEventListener("dragstart", cancel, listening);

  element.addEventListener(
    "keydown",
    (event) => {
      const [body, velocity] = [bodyOf(), THROWS[event.key]];
      const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (!body || !velocity || modified || isForOthers(event)) return;
      event.preventDefault();
      scene.world.setVelocity(body, velocity);
      scene.requestFrames();
    },
    { signal },
  );
}

/** Pulls a body after a pointer until that is lifted. */
function drag(
  { world, container, presses, requestFrames }: Scene,
  element: HTMLElement,
  body: BodyId,
  press: PointerEvent,
  removed: AbortSignal,
  onStray: () => void,
) {
  const pull = {
    kind: "drag",
    bodyB: body,
    anchor: pointIn(container, press),
    maxForce: STRONGEST_PULL * world.body(body).mass,
    softness: { hertz: 8, damping: 1 },
  };
  const joint = world.addJoint(pull);
  const lifted = new AbortController();
  const listening = { signal: lifted.signal, capture: true };

  function follow(move: PointerEvent) {
    if (move.pointerId !== press.pointerId) return;
    // A context menu or a dialog can take the release.
    if (!move.buttons || !world.hasBody(body)) return release();
    if (Math.hypot(move.x - press.x, move.y - press.y) >= CLICK_SLOP) {
      // Captured any sooner, the pointer's click would miss a link inside the element.
      element.setPointerCapture(move.pointerId);
      getSelection()?.removeAllRanges();
      onStray();
    }
    const { x, y } = pointIn(container, move);
    const target = {
      x: clamp(x, 0, container.clientWidth),
      y: clamp(y, 0, container.clientHeight),
    };
    world.updateJoint(joint, { target });
    requestFrames();
  }

  function release() {
    lifted.abort();
    presses.delete(press);
    if (!world.hasBody(body)) return;
    world.removeJoint(joint);
    const { x, y } = world.body(body).velocity;
    const share = FASTEST_THROW / Math.hypot(x, y);
    if (share < 1) world.setVelocity(body, { x: x * share, y: y * share });
    requestFrames();
  }

  addEventListener("pointermove", follow, listening);
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(
      type,
      ({ pointerId }) => pointerId === press.pointerId && release(),
      listening,
    );
  }
  removed.addEventListener("abort", release, listening);
  // A single press selects nothing. The second of a double click is left to select a word.
  addEventListener(
    "mousedown",
    ({ detail }) => {
      if (detail > 1) return;
      getSelection()?.removeAllRanges();
      addEventListener("selectstart", cancel, listening);
    },
    listening,
  );
  presses.add(press);
  requestFrames();
}
