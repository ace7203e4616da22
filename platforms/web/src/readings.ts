// All that was set on a world, a body, a shape or a joint, as wasm/src/reading.rs reads it back.
import { COMBINES, type Dimension, PRESETS } from "./dimension.js";
import type { Results } from "./engine.js";
import { freedoms } from "./joints.js";
import type * as T from "./types.js";

export type WorldSettings<S extends T.Space> = Required<
  Omit<T.WorldOptions<S>, "wasm" | "pairLimit">
>;

export interface Bounds<S extends T.Space> {
  min: S["vector"];
  max: S["vector"];
}

/** What `BodyState` leaves out. */
export interface BodyDetails<S extends T.Space> {
  tag: number;
  damping: T.Damping;
  gravityScale: number;
  lockRotation: boolean;
  sticky: Required<T.Sticky> | null;
  /** Whether it has left the range of the world, and waits to be teleported. */
  setAside: boolean;
  /** About its centre of mass, in its own axes; in 3D, the rows of the tensor. Zero unless it can turn. */
  inertia: T.In3D<S, [S["vector"], S["vector"], S["vector"]], number>;
  /** About its centre of mass. */
  angularMomentum: S["angular"];
  kineticEnergy: number;
  joints: T.JointId[];
}

export interface ShapeState<S extends T.Space> extends Required<Omit<T.ShapeOptions<S>, "oneWay">> {
  body: T.BodyId;
  oneWay: S["vector"] | null;
}

type OrNull<Settings> = { [Key in keyof Settings]-?: Exclude<Settings[Key], undefined> | null };
type Setting<S extends T.Space, Key extends keyof T.JointSettings<S>> = Pick<
  T.JointSettings<S>,
  Key
>;
type Always =
  "friction" | "springRest" | "maxForce" | "breakingForce" | "breakingTorque" | "collide";

/** A joint's settings. One that it lacks is `null`, and a force that is not limited is `Infinity`. */
export interface JointDetails<S extends T.Space>
  extends
    Required<Setting<S, Always>>,
    OrNull<Omit<T.JointSettings<S>, Always | "target" | "reference">> {
  kind: T.JointOptions<S>["kind"];
  /** Of gears or a pulley. */
  ratio: number | null;
  /** Of a pulley. */
  wheels: [S["vector"], S["vector"]] | null;
  /** Of a lock. */
  axes: T.LockedAxis<S>[] | null;
}

/** The next numbers, under these names. */
const named = <Name extends string>(r: Results, ...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, r.number()])) as Record<Name, number>;

/** @internal The cap on refinement that is more than any step can ask for. */
export const MOST_WORK = 2 ** 32 - 1;

/** @internal */
export function readSettings<S extends T.Space>(r: Results, { read }: Dimension<S>) {
  const refinementCap = (work: number | null): T.RefinementCap =>
    work === MOST_WORK ? Infinity : (work ?? "automatic");
  return {
    gravity: read.vector(r),
    lengthUnit: r.number(),
    sleeping: r.boolean(),
    bounceThreshold: r.number(),
    preset: PRESETS[r.number()],
    refinementCap: refinementCap(r.optional(() => r.number())),
  };
}

/** @internal */
export function readBodyDetails<S extends T.Space>(
  r: Results,
  { read, axes }: Dimension<S>,
): BodyDetails<S> {
  const row = () => read.angular(r);
  return {
    tag: r.number(),
    damping: named(r, "linear", "angular"),
    gravityScale: r.number(),
    lockRotation: r.boolean(),
    sticky: r.optional(() => ({
      within: r.number(),
      alsoSticky: r.boolean(),
      alsoFixed: r.boolean(),
      breakingForce: r.number(),
    })),
    setAside: r.boolean(),
    inertia: (axes === 3 ? [row(), row(), row()] : row()) as BodyDetails<S>["inertia"],
    angularMomentum: row(),
    kineticEnergy: r.number(),
    joints: r.rest(() => r.number()),
  };
}

/** @internal */
export function readShape<S extends T.Space>(r: Results, { read }: Dimension<S>): ShapeState<S> {
  const vector = () => read.vector(r);
  const combine = () => r.optional(() => COMBINES[r.number()]);
  const shapes = [
    () => ({ kind: "ball", radius: r.number() }),
    () => ({ kind: "cuboid", halfExtents: vector() }),
    () => ({ kind: "capsule", ...named(r, "halfLength", "radius") }),
    () => ({ kind: "halfSpace", normal: vector() }),
    () => ({ kind: "roundedCuboid", halfExtents: vector(), radius: r.number() }),
    () => ({ kind: "geometry", id: r.number() }),
    () => ({ kind: "cylinder", ...named(r, "halfLength", "radius") }),
  ];
  return {
    body: r.number(),
    shape: shapes[r.number()]() as T.AnyShape<S>,
    localPosition: vector(),
    localRotation: read.rotation(r),
    ...named(r, "density", "friction", "restitution", "rollingResistance"),
    layers: named(r, "memberOf", "accepts"),
    sensor: r.boolean(),
    reportTouches: r.boolean(),
    oneWay: r.optional(vector),
    surfaceVelocity: vector(),
    frictionCombine: combine(),
    restitutionCombine: combine(),
  };
}

/** @internal */
export function readJointDetails<S extends T.Space>(
  r: Results,
  { read, write, axes }: Dimension<S>,
) {
  const [number, vector] = [() => r.number(), () => read.vector(r)];
  const vectors = () => r.optional(() => [vector(), vector()]);
  const byHertz = () => named(r, "hertz", "damping");
  const byStiffness = () => named(r, "stiffness", "viscosity");
  const motors = (target: number | null) => {
    const motor = r.optional(() => named(r, "speed", "maxTorque"));
    return motor && target !== null
      ? { motor: null, motorTo: { target, maxSpeed: motor.speed, maxTorque: motor.maxTorque } }
      : { motor, motorTo: null };
  };
  return {
    kind: write.jointKinds[r.number()],
    localAnchors: vectors(),
    length: r.optional(number),
    limits: r.optional(() => r.pair()),
    ...motors(r.optional(number)),
    friction: r.number(),
    spring: r.optional(() => (r.boolean() ? byStiffness() : byHertz())),
    springRest: r.number(),
    softness: r.optional(byHertz),
    stiffness: r.optional(byStiffness),
    ...named(r, "maxForce", "breakingForce", "breakingTorque"),
    collide: r.boolean(),
    localAxis: r.optional(vector),
    localAxle: r.optional(vector),
    ratio: r.optional(number),
    wheels: vectors(),
    axes: r.optional(() => freedoms(axes === 3).filter(() => r.boolean())),
    steering: r.optional(() => named(r, "angle", "maxTorque")),
    swingLimit: r.optional(number),
    pose: r.optional(() => read.rotation(r)),
  } as JointDetails<S>;
}
