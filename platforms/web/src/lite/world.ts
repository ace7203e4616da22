// A world is an object of closures, so it works inside a Proxy, and its calls can be passed around.
import { Engine, type Results } from "../engine.js";
import { load } from "../loading.js";
import type { BodyId, Overlap } from "../types.js";
import { id, number, optional, refuse } from "../writers.js";
import type { StepReport, Vec2, World, WorldOptions } from "./types.js";
import * as write from "./writers.js";

const readVector = (results: Results): Vec2 => ({ x: results.number(), y: results.number() });

const readOverlap = (results: Results): Overlap => ({
  body: results.number(),
  shape: results.number(),
  distance: results.number(),
});

/** Makes an empty world, compiling the wasm the first time. */
export async function createWorld(
  options: Omit<WorldOptions, "gravity"> & { gravity?: Vec2 | ArrayLike<number> } = {},
): Promise<World> {
  write.world([], options, "options");
  const engine = new Engine(...(await load(options.wasm)));
  const call = engine.call.bind(engine);
  call("set_up", { options: write.world }, options);
  const timeStep = options.timeStep ?? 1 / 60;
  const [byBody, byJoint] = [{ body: id }, { joint: id }];
  let poses = new Float32Array();

  function step(seconds = timeStep): StepReport {
    const numbers = [...call("step", { seconds: number }, seconds).numbers];
    const [awakeBodies, touchingPairs, pairsNeeded] = numbers.splice(-3);
    return {
      awakeBodies,
      touchingPairs,
      pairsNeeded: pairsNeeded || null,
      refinementWork: 0,
      heldBack: false,
      events: numbers.map((body) => ({ type: "setAside", body: body as BodyId })),
    };
  }

  const world: World = {
    step,
    advance(seconds, beforeStep) {
      if (beforeStep !== undefined && typeof beforeStep !== "function") {
        refuse("beforeStep", beforeStep, "a function");
      }
      const [length, dropped, fraction] = call("tick", { seconds: number }, seconds).numbers;
      const steps = Array.from({ length }, () => {
        beforeStep?.();
        return step();
      });
      return { steps, events: steps.flatMap((report) => report.events), fraction, dropped };
    },
    poses(fraction = 1) {
      const { numbers } = call("poses", { fraction: number }, fraction);
      if (poses.length !== numbers.length) poses = new Float32Array(numbers.length);
      poses.set(numbers);
      return poses;
    },
    get bodyCount() {
      return call("body_count").number();
    },
    get asleep() {
      return !call("awake_count").number();
    },
    setGravity(gravity) {
      call("set_gravity", { gravity: write.present(write.vector) }, gravity);
    },

    addBody: (body) => call("add_body", { body: write.body }, body).number(),
    removeBody: (body) => void call("remove_body", byBody, body),
    hasBody: (body) => call("has_body", byBody, body).boolean(),
    body(body) {
      const results = call("body", byBody, body);
      return {
        kind: write.BODY_KINDS[results.number()],
        position: readVector(results),
        rotation: results.number(),
        velocity: readVector(results),
        angularVelocity: results.number(),
        centerOfMass: readVector(results),
        mass: results.number(),
        asleep: results.boolean(),
        shapes: [results.number()],
      };
    },
    bodies: () => [...call("bodies").numbers] as BodyId[],
    teleport: (body, to) => void call("teleport", { body: id, to: write.placement }, body, to),
    setVelocity(body, velocity) {
      const parameters = { velocity: write.present(write.vector), spin: optional(number) };
      call("set_velocity", { body: id, ...parameters }, body, velocity);
    },
    setAngularVelocity(body, spin) {
      const parameters = { velocity: optional(write.vector), spin: write.present(number) };
      call("set_velocity", { body: id, ...parameters }, body, null, spin);
    },
    applyImpulse(body, impulse, point) {
      const parameters = { body: id, impulse: write.vector, point: optional(write.vector) };
      call("apply_impulse", parameters, body, impulse, point);
    },
    wake: (body) => void call("wake", byBody, body),
    updateShape(shape, changes) {
      call("update_shape", { shape: id, changes: write.shapeChanges }, shape, changes);
    },

    pick: (query) => call("pick", { query: write.pick }, query).rest(readOverlap),
    overlapping: (query) => call("overlapping", { query: write.overlap }, query).rest(readOverlap),

    addJoint: (joint) => call("add_joint", { joint: write.joint }, joint).number(),
    updateJoint(joint, changes) {
      call("update_joint", { joint: id, changes: write.jointChanges }, joint, changes);
    },
    removeJoint: (joint) => void call("remove_joint", byJoint, joint),
    hasJoint: (joint) => call("has_joint", byJoint, joint).boolean(),

    clear: () => void call("clear"),
    dispose: () => engine.dispose(),
  };
  // React's development build reads every field of a prop, and these throw once the world is disposed.
  const hidden = { enumerable: false };
  return Object.defineProperties(world, { bodyCount: hidden, asleep: hidden });
}
