// How a joint and its settings are written, for wasm/src/joints.rs.
import { PhysicsError } from "./errors.js";
import type { Fields, Writer } from "./writers.js";
import { allOptional, boolean, fieldsOf, id, ifDefined, number, object } from "./writers.js";
import { clearable, oneOf, optional, orElse, pair, skip, someOf } from "./writers.js";

const ORIGIN = { x: 0, y: 0, z: 0 };
const HAVE_TWO_ANCHORS = ["rod", "rope", "pulley", "gears"];
/** Two ways to give one setting. */
const RIVALS = [
  ["motor", "motorTo"],
  ["softness", "stiffness"],
];

const byHertz = object({ hertz: number, damping: orElse(number, 1) });
const byStiffness = object({ stiffness: number, viscosity: orElse(number, 0) });

const unlimited = clearable(number, Infinity);
const RIGID = { hertz: 0, damping: 0 };

const spring: Writer = (out, value, name) => {
  const given = fieldsOf(value, name);
  const isByStiffness = "stiffness" in given || "viscosity" in given;
  out.push(+isByStiffness);
  (isByStiffness ? byStiffness : byHertz)(out, value, name);
};

/** An object of options that has no two rivals. */
function withoutRivals(fields: Fields): Writer {
  const write = object(fields);
  return (out, value, name) => {
    write(out, value, name);
    const given = fieldsOf(value, name);
    for (const [one, other] of RIVALS) {
      if (given[one] && given[other]) {
        throw new PhysicsError("badArgument", `${name} has both ${one} and ${other}; keep one`);
      }
    }
  };
}

export const freedoms = (is3D: boolean) =>
  is3D ? ["x", "y", "z", "aboutX", "aboutY", "aboutZ"] : ["x", "y", "aboutZ"];

export function jointWriters(vector: Writer, rotation: Writer, is3D: boolean) {
  const in3D = <T>(part: Record<string, T>) => (is3D ? part : {});
  const vectors = pair(vector);
  const settings: Fields = {
    ...allOptional({ localAnchors: vectors, target: vector, length: number }),
    softness: clearable(byHertz, RIGID),
    maxForce: unlimited,
    breakingForce: unlimited,
    collide: optional(boolean),
    // Here `null` takes a setting off, and is refused for one that cannot be taken off.
    ...allOptional(
      {
        limits: optional(pair(number)),
        motor: optional(object({ speed: number, maxTorque: number })),
        spring: optional(spring),
        motorTo: object({ target: number, maxSpeed: number, maxTorque: number }),
        springRest: number,
        friction: number,
        stiffness: byStiffness,
        breakingTorque: orElse(number, Infinity),
        localAxis: vector,
        localAxle: vector,
        reference: rotation,
        ...in3D({
          steering: object({ angle: number, maxTorque: number }),
          swingLimit: number,
          pose: rotation,
        }),
      },
      ifDefined,
    ),
  };

  // In 3D these kinds take an axis and ignore it, so that they can share a hinge's options.
  const plain = in3D({ axis: skip });
  /** What each kind needs besides its anchors. */
  const kinds: Record<string, Fields> = {
    point: plain,
    rod: plain,
    rope: plain,
    weld: plain,
    drag: plain,
    slider: { axis: vector },
    pulley: { wheels: vectors, ratio: orElse(number, 1) },
    lock: { axes: someOf(freedoms(is3D)) },
    hinge: in3D({ axis: vector }),
    wheel: { axis: vector, ...in3D({ axle: vector }) },
    gears: { ...in3D({ axes: vectors }), ratio: number },
    ...in3D({ ball: { axis: vector } }),
  };
  const kind = oneOf(Object.keys(kinds));

  const joint: Writer = (out, value, name) => {
    const given = fieldsOf(value, name);
    // The kind decides which options are known, so a wrong one is reported first.
    kind([], given.kind, `${name}.kind`);
    const fields: Fields = { bodyA: optional(id), bodyB: id, kind };
    const fallback = given.localAnchors ? ORIGIN : undefined;
    if (HAVE_TWO_ANCHORS.includes(given.kind as string)) {
      fields.anchors = (to, both = fallback && [ORIGIN, ORIGIN], as) => vectors(to, both, as);
    } else {
      fields.anchor = (to, one = fallback, as) => [0, 1].forEach(() => vector(to, one, as));
    }
    if (given.kind === "drag") number([], given.maxForce, `${name}.maxForce`);
    withoutRivals({ ...fields, ...kinds[given.kind as string], ...settings })(out, value, name);
  };
  return { jointKinds: Object.keys(kinds), joint, jointChanges: withoutRivals(settings) };
}
