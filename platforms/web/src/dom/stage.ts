// Keeps a world's walls and bodies in step with a container and its elements.
import { PhysicsError } from "../errors.js";
import { refuse } from "../writers.js";
import { type Actor, actorOf } from "./actor.js";
import { bringInside } from "./fitting.js";
import { frameLoop } from "./frames.js";
import { reachOf } from "./measuring.js";
import type { ElementOptions, Stage, StageWorld } from "./types.js";

/** With reduced motion, a world that is still awake after 20 s is shown as it is then. */
const MOST_SKIPPED_STEPS = 1200;

/** The elements of all stages. Two that posed one element would undo each other's work. */
const taken = new WeakSet<Element>();

export function stageOf<World extends StageWorld>(
  world: World,
  container: HTMLElement,
): Stage<World> {
  const actors = new Map<Element, Actor>();
  const disposed = new AbortController();
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const requestFrames = frameLoop(container, disposed.signal, frame);
  const scene = { world, container, presses: new Set<PointerEvent>(), requestFrames };
  /** How far time is into the next step. */
  let fraction = 1;

  function addWall(x: number, y: number) {
    const wall = { kind: "fixed", shape: { kind: "halfSpace", normal: { x, y } } };
    return world.addBody(wall);
  }
  const [, rightWall, floor] = [addWall(1, 0), addWall(-1, 0), addWall(0, -1)];
  let [width, height] = [0, 0];

  const isDisplayed = () => container.clientWidth > 0 && container.clientHeight > 0;

  function frame(seconds: number) {
    if (!isDisplayed()) return false;
    fitWalls();
    const skips = reducedMotion.matches && !scene.presses.size;
    if (skips) for (let step = 0; step < MOST_SKIPPED_STEPS && !world.asleep; step++) world.step();
    fraction = skips ? 1 : world.advance(seconds).fraction;
    forgetTheGone();
    draw();
    return !skips && !world.asleep;
  }

  function draw() {
    const poses = world.poses(world.asleep ? 1 : fraction);
    for (const actor of actors.values()) actor.draw(poses);
  }

  function forgetTheGone() {
    for (const [element, actor] of actors) if (actor.isGone()) remove(element);
  }

  function measure() {
    forgetTheGone();
    // While the container is not displayed, everything stays as it was.
    if (!isDisplayed()) return;
    for (const actor of actors.values()) actor.measure();
    fitWalls();
    draw();
    if (!world.asleep) requestFrames();
  }

  function fitWalls() {
    if (width === container.clientWidth && height === container.clientHeight) return;
    // What is on the floor rises with it, and so keeps its order.
    const rise = Math.max(height - container.clientHeight, 0);
    [width, height] = [container.clientWidth, container.clientHeight];
    world.teleport(rightWall, { position: { x: width, y: 0 } });
    world.teleport(floor, { position: { x: 0, y: height } });
    const boxes = [...actors.values()].flatMap((actor) => {
      const body = actor.loose && actor.body();
      if (!body) return [];
      const {
        position: { x, y },
        rotation,
      } = world.body(body);
      return { body, position: { x, y: y - rise }, reach: reachOf(actor.outline(), rotation) };
    });
    bringInside(boxes, width, height);
    for (const { body, position } of boxes) world.teleport(body, { position });
  }

  function checkNotDisposed() {
    if (disposed.signal.aborted)
      throw new PhysicsError("disposed", "the stage was disposed; create another");
  }

  function add(element: Element, options: ElementOptions = {}) {
    checkNotDisposed();
    if (!(element instanceof HTMLElement && container.contains(element.parentNode))) {
      refuse("element", element, "an HTML element that is inside the container");
    }
    if (taken.has(element)) {
      throw new PhysicsError(
        "inUse",
        "the element is on a stage already; first remove it from that",
      );
    }
    for (const other of actors.keys()) {
      if (other.contains(element) || element.contains(other)) {
        throw new PhysicsError(
          "inUse",
          "the element holds or is inside one that is on the stage; add only one of them",
        );
      }
    }
    actors.set(element, actorOf(scene, element, options));
    taken.add(element);
    // This reports the element once before the next paint, which draws it.
    sizes.observe(element, { box: "border-box" });
  }

  function remove(element: Element) {
    const actor = actors.get(element);
    if (!actor) return;
    actors.delete(element);
    taken.delete(element);
    sizes.unobserve(element);
    actor.remove();
    requestFrames();
  }

  const sizes = new ResizeObserver(measure);
  sizes.observe(container, { box: "border-box" });
  // Content that comes or goes moves the places of the elements around it.
  const content = new MutationObserver(measure);
  content.observe(container, { childList: true, characterData: true, subtree: true });
  measure();

  const stage: Stage<World> = {
    world,
    add,
    remove,
    bodyOf: (element) => actors.get(element)?.body(),
    wake() {
      checkNotDisposed();
      measure();
    },
    dispose() {
      disposed.abort();
      sizes.disconnect();
      content.disconnect();
      for (const element of actors.keys()) remove(element);
      world.dispose();
    },
  };
  // In development React reads all that it can list in a prop, and a disposed world throws when read.
  return Object.defineProperty(stage, "world", { enumerable: false });
}
