// How each argument is written, for lite/src/calls.rs. What only ishigaki/2d has is refused by name.
import { PhysicsError } from "../errors.js";
import {
  allOptional,
  boolean,
  clearable,
  components,
  count,
  fieldsOf,
  id,
  number,
} from "../writers.js";
import { type Fields, oneOf, openObject, optional, orElse, refuse, skip } from "../writers.js";
import type { Writer } from "../writers.js";

export const BODY_KINDS = ["dynamic", "fixed", "kinematic"] as const;
const MOVE_UP = "or import ishigaki/2d, which has more";

/** An object of options, in which any other is a mistake. */
const options =
  (fields: Fields): Writer =>
  (out, value, name) => {
    for (const key of Object.keys(fieldsOf(value, name))) {
      if (!Object.hasOwn(fields, key)) {
        const remedy = `use ${Object.keys(fields).join(", ")}, ${MOVE_UP}`;
        throw new PhysicsError("badArgument", `${name}.${key} is not an option; ${remedy}`);
      }
    }
    openObject(fields)(out, value, name);
  };

/** One of several objects, told apart by `kind`, whose index goes first. */
const byKind =
  (kinds: Record<string, Fields>): Writer =>
  (out, value, name) => {
    const [choices, kind] = [Object.keys(kinds), fieldsOf(value, name).kind as string];
    if (!choices.includes(kind)) {
      refuse(`${name}.kind`, kind, `one of "${choices.join('", "')}", ${MOVE_UP}`);
    }
    out.push(choices.indexOf(kind));
    options({ kind: skip, ...kinds[kind] })(out, value, name);
  };

/** An argument that must be given, to a call that reads it as an optional one. */
export const present =
  (write: Writer): Writer =>
  (out, value, name) => {
    out.push(1);
    write(out, value, name);
  };

export const vector = components("xy");

const shape = byKind({
  ball: { radius: number },
  cuboid: { halfExtents: vector },
  capsule: { halfLength: number, radius: number },
  halfSpace: { normal: vector },
});
const material = allOptional({
  localRotation: number,
  density: number,
  friction: number,
  restitution: number,
});
const place = allOptional({ position: vector, rotation: number });
const filter = allOptional({ except: id, dynamic: boolean });
const hold = {
  target: optional(vector),
  softness: clearable(options({ hertz: number, damping: optional(number) }), {
    hertz: 0,
    damping: 1,
  }),
  maxForce: clearable(number, Infinity),
  collide: optional(boolean),
};
const pin = { bodyA: optional(id), bodyB: id, anchor: vector, ...hold };

export const world = options({
  timeStep: orElse(number, 1 / 60),
  maxSteps: orElse(count, 4),
  lengthUnit: orElse(number, 1),
  bounceThreshold: optional(number),
  sleeping: orElse(boolean, true),
  gravity: optional(vector),
  wasm: skip,
});
export const body = options({
  kind: orElse(oneOf(BODY_KINDS), "dynamic"),
  shape: present(shape),
  ...material,
  ...place,
  ...allOptional({ velocity: vector, angularVelocity: number, mass: number }),
  damping: orElse(options({ linear: orElse(number, 0), angular: orElse(number, 0) }), {}),
  ...allOptional({ gravityScale: number, lockRotation: boolean }),
});
export const placement = options(place);
export const shapeChanges = options({ shape: optional(shape), ...material });
export const pick = options({ point: vector, within: orElse(number, 0), ...filter });
export const overlap = options({ shape, ...place, position: present(vector), ...filter });
export const joint = byKind({
  drag: { ...pin, maxForce: present(number) },
  point: pin,
  hinge: pin,
});
export const jointChanges = options(hold);
