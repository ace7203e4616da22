// How each kind of argument is written and each kind of result is read, given what a vector is.
import { characterWriters } from "./characters.js";
import type { Results } from "./engine.js";
import { geometryWriter } from "./geometry.js";
import { jointWriters } from "./joints.js";
import { structureWriter } from "./structures.js";
import type { BodyKind, Combine, Hit, Overlap, PhysicsEvent, Preset, Space } from "./types.js";
import { allOptional, bits, boolean, fieldsOf, id, ifDefined, number, object } from "./writers.js";
import {
  clearable,
  components,
  list,
  oneOf,
  optional,
  orElse,
  skip,
  tag,
  union,
  type Writer,
} from "./writers.js";

export const BODY_KINDS: BodyKind[] = ["dynamic", "fixed", "kinematic"];
export const COMBINES: Combine[] = ["geometricMean", "average", "min", "multiply", "max"];
export const PRESETS: Preset[] = ["substep", "topDown"];
const TOUCHES = ["touchBegan", "touchEnded", "sensorEntered", "sensorLeft"] as const;

const readerOf =
  <T>(axes: string) =>
  (results: Results) => {
    if (!axes) return results.number() as T;
    const value: Record<string, number> = {};
    for (const axis of axes) value[axis] = results.number();
    return value as T;
  };

/** Each argument lists the fields of a type; with none, the type is a number. */
export function dimension<S extends Space>(axes: string, turnAxes: string, spinAxes: string) {
  const [vector, rotation, angular] = [axes, turnAxes, spinAxes].map(components);
  const shape = union({
    ball: { radius: number },
    cuboid: { halfExtents: vector },
    capsule: { halfLength: number, radius: number },
    halfSpace: { normal: vector },
    roundedCuboid: { halfExtents: vector, radius: number },
    geometry: { id },
    ...(axes.length === 3 && { cylinder: { halfLength: number, radius: number } }),
  });
  const combine = ifDefined(optional(oneOf(COMBINES)));
  const surface = allOptional({
    localPosition: vector,
    localRotation: rotation,
    density: number,
    friction: number,
    restitution: number,
    rollingResistance: number,
    layers: object({ memberOf: orElse(bits, 1), accepts: orElse(bits, ~0) }),
    sensor: boolean,
    reportTouches: boolean,
  });
  const material = {
    ...surface,
    oneWay: ifDefined(optional(vector)),
    surfaceVelocity: clearable(vector, { x: 0, y: 0, z: 0 }),
    frictionCombine: combine,
    restitutionCombine: combine,
  };
  const kind = oneOf(BODY_KINDS);
  const damping = object({ linear: orElse(number, 0), angular: orElse(number, 0) });
  const alsoFixed = optional(boolean);
  const sticky = object({
    within: number,
    alsoSticky: alsoFixed,
    alsoFixed,
    breakingForce: optional(number),
  });
  const mortar: Writer = (out, value, name) =>
    object({
      kind: optional(oneOf(["lime", "cement"])),
      ...(!fieldsOf(value, name).kind && { tensile: number, shear: number }),
      crushing: optional(number),
      alsoFixed,
    })(out, value, name);
  const placement = allOptional({ position: vector, rotation });
  const motion = allOptional({
    velocity: vector,
    angularVelocity: angular,
    mass: number,
    damping,
    gravityScale: number,
    lockRotation: boolean,
    sticky,
    tag,
  });
  const filter = allOptional({
    layers: bits,
    except: id,
    sensors: boolean,
    oneWay: boolean,
    dynamic: boolean,
  });
  const placed = { shape, position: vector, rotation: optional(rotation) };
  const within = optional(number);
  const preset = oneOf(PRESETS);
  const settings = { gravity: skip, lengthUnit: skip, sleeping: skip, bounceThreshold: skip };
  const setup = { preset: skip, pairLimit: skip, timeStep: skip, maxSteps: skip, wasm: skip };

  const readVector = readerOf<S["vector"]>(axes);
  const read = {
    vector: readVector,
    rotation: readerOf<S["rotation"]>(turnAxes),
    angular: readerOf<S["angular"]>(spinAxes),
    hit: (r: Results): Hit<S> => ({
      body: r.number(),
      shape: r.number(),
      fraction: r.number(),
      point: readVector(r),
      normal: readVector(r),
      ...r.optional(() => ({ facet: r.number() })),
    }),
    overlap: (r: Results): Overlap => ({
      body: r.number(),
      shape: r.number(),
      distance: r.number(),
    }),
    event(r: Results): PhysicsEvent<S> {
      const type = r.number();
      switch (type) {
        case 4:
          return {
            type: "impact",
            bodies: r.pair(),
            shapes: r.pair(),
            point: readVector(r),
            normal: readVector(r),
            impulse: r.number(),
          };
        case 5:
          return { type: "jointBroke", joint: r.number() };
        case 6:
          return { type: "stuck", bodies: r.pair(), joint: r.number() };
        case 7:
          return { type: "bondBroke", bodies: r.pair(), point: readVector(r) };
        case 8:
          return { type: "setAside", body: r.number() };
        default:
          return { type: TOUCHES[type], bodies: r.pair(), shapes: r.pair() };
      }
    },
  };
  const write = {
    vector,
    rotation,
    angular,
    kind,
    damping,
    sticky,
    preset,
    shape,
    geometry: geometryWriter(vector, axes.length),
    world: object({ ...settings, ...setup, refinementCap: skip }),
    placement: object(placement),
    body: object({ kind: optional(kind), shape, ...material, ...placement, ...motion }),
    newShape: object({ shape, ...material, body: skip }),
    // What `shape` reads back may be passed in again, `body` and all.
    shapeChanges: object({ shape: optional(shape), ...material, body: skip }),
    mortar,
    saving: object(allOptional({ sceneOnly: boolean, withoutGeometry: list(shape) })),
    structure: structureWriter(vector, rotation, axes.length === 3),
    ray: object({ origin: vector, travel: vector, ...filter }),
    cast: object({ ...placed, travel: vector, ...filter }),
    pick: object({ point: vector, within, ...filter }),
    overlap: object({ ...placed, within, ...filter }),
    blast: object({ center: vector, radius: number, impulse: number, ...filter }),
    ...characterWriters(vector),
    ...jointWriters(vector, rotation, axes.length === 3),
  };
  return { read, write, axes: axes.length };
}

export type Dimension<S extends Space> = ReturnType<typeof dimension<S>>;
