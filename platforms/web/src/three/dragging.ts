// Picking bodies up with a mouse, a pen or a finger.
import { type Camera, Plane, Raycaster, Vector2, Vector3 } from "three";
import type { BodyId, Filter, JointId, World } from "../3d.js";
import { refuse } from "../writers.js";
import { checkClass, checkNoneLeft, checkWorld } from "./checks.js";

/** Of the spring between the pointer and all that it holds, in rad/s: 5 Hz. */
const FREQUENCY = 2 * Math.PI * 5;
/** How far a camera with no far plane reaches. */
const LONGEST_REACH = 10_000;

export interface DragOptions {
  /** Such as `OrbitControls`. They are switched off while a body is held. */
  controls?: { enabled: boolean } | null;
  /** The shapes that the pointer sees. `{ dynamic: true }` reaches through walls. */
  filter?: Filter;
  /** The hardest pull, over the mass of the body and all that is joined to it. Default 100 m/s². */
  maxAcceleration?: number;
  /** Called with the body as it is picked up or pulled, and with `null` as it is let go. */
  onChange?: (body: BodyId | null) => void;
}

export interface Dragging {
  /** Lets go, and takes the listeners off the element. */
  dispose(): void;
}

/** Hangs a body from a critically damped spring that is sized for all that will come with it. */
function addGrip(world: World, bodyB: BodyId, anchor: Vector3, maxAcceleration: number) {
  const mass = world.joinedGroup(bodyB).reduce((sum, body) => sum + world.body(body).mass, 0);
  const stiffness = { stiffness: mass * FREQUENCY ** 2, viscosity: 2 * mass * FREQUENCY };
  const maxForce = mass * maxAcceleration;
  return world.addJoint({ kind: "drag", bodyB, anchor, stiffness, maxForce });
}

/** Lets a pointer on `element` drag dynamic bodies by the point pressed, across the camera's view. */
export function dragBodies(
  world: World,
  camera: Camera,
  element: HTMLElement,
  options: DragOptions = {},
): Dragging {
  const { controls, filter, maxAcceleration = 100, onChange, ...unknown } = options;
  checkWorld(world);
  checkClass("camera", camera, "Camera");
  checkNoneLeft(unknown, "controls, filter, maxAcceleration and onChange");
  if (!element?.addEventListener) refuse("element", element, "the renderer's domElement");
  if (!(Number.isFinite(maxAcceleration) && maxAcceleration > 0)) {
    refuse("options.maxAcceleration", maxAcceleration, "a finite number above 0");
  }

  const caster = new Raycaster();
  const plane = new Plane();
  let held: { body: BodyId; joint: JointId; pointerId: number; couldOrbit: boolean } | undefined;

  function rayAt({ clientX, clientY }: PointerEvent) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const at = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    camera.updateWorldMatrix(true, false);
    caster.setFromCamera(at, camera);
    return caster.ray;
  }

  function pickUp(event: PointerEvent) {
    if (held || !event.isPrimary || event.button !== 0) return;
    const { origin, direction } = rayAt(event);
    const reach = Math.min((camera as { far?: number }).far ?? Infinity, LONGEST_REACH);
    const hit = world.castRay({ ...filter, origin, travel: direction.multiplyScalar(reach) });
    if (!hit || world.body(hit.body).kind !== "dynamic") return;

    const { body } = hit;
    const anchor = new Vector3().copy(hit.point);
    const joint = addGrip(world, body, anchor, maxAcceleration);
    plane.setFromNormalAndCoplanarPoint(camera.getWorldDirection(new Vector3()), anchor);
    held = { body, joint, pointerId: event.pointerId, couldOrbit: controls?.enabled ?? false };
    if (controls) controls.enabled = false;
    element.setPointerCapture(event.pointerId);
    onChange?.(body);
  }

  function pull(event: PointerEvent) {
    if (event.pointerId !== held?.pointerId) return;
    // The joint goes with its body, which may have been removed.
    if (!world.hasJoint(held.joint)) return letGo();
    const target = rayAt(event).intersectPlane(plane, new Vector3());
    if (target) world.updateJoint(held.joint, { target });
    onChange?.(held.body);
  }

  function letGo(event?: PointerEvent) {
    if (!held || (event && event.pointerId !== held.pointerId)) return;
    const { joint, couldOrbit } = held;
    held = undefined;
    if (controls) controls.enabled = couldOrbit;
    if (world.hasJoint(joint)) world.removeJoint(joint);
    onChange?.(null);
  }

  // Capturing listeners run before those of the controls, whichever were added first.
  const listening = new AbortController();
  const first = { capture: true, signal: listening.signal };
  element.addEventListener("pointerdown", pickUp, first);
  element.addEventListener("pointermove", pull, first);
  for (const end of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
    element.addEventListener(end, letGo, first);
  }
  // Or else a finger would scroll the page, and the browser would cancel the drag.
  const { touchAction } = element.style;
  element.style.touchAction = "none";

  return {
    dispose() {
      listening.abort();
      element.style.touchAction = touchAction;
      letGo();
    },
  };
}
