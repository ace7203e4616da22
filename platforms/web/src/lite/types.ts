// The part of ishigaki/2d's types that this entry has. Options are picked from those, with their words.
import type * as T from "../types.js";

export interface Vec2 {
  x: number;
  y: number;
}

interface Plane {
  vector: Vec2;
  rotation: number;
  angular: number;
}

/** An argument may also give a vector as `[x, y]`. */
type Given = T.Input<Plane>;
type Vector = Given["vector"];

type Settings = "gravity" | "lengthUnit" | "sleeping" | "bounceThreshold";
type Material = "localRotation" | "density" | "friction" | "restitution";
type Motion = "velocity" | "angularVelocity" | "mass" | "gravityScale" | "lockRotation";
type Filter = Pick<T.Filter, "except" | "dynamic">;

export type Shape = T.Shape<Plane>;
export type BodyState = T.BodyState<Plane>;
export type PhysicsEvent = T.PhysicsEvent<Plane>;
export type StepReport = T.StepReport<Plane>;
export type Progress = T.Progress<Plane>;

interface Solid<S extends T.Space> extends Pick<T.ShapeSettings<S>, Material> {
  shape: T.Shape<S>;
}
type Body<S extends T.Space> = Solid<S> & T.Placement<S> & Pick<T.BodyOptions<S>, "kind" | Motion>;
type Hold<S extends T.Space> = Pick<T.JointSettings<S>, "target" | "maxForce" | "collide">;
type Joint<S extends T.Space> = Hold<S> & {
  /** Leave it out to join `bodyB` to the world itself. */
  bodyA?: T.BodyId;
  bodyB: T.BodyId;
  /** A point of the world. */
  anchor: S["vector"];
} & ({ kind: "point" } | { kind: "hinge" } | { kind: "drag"; maxForce: number });
type Soft = Pick<T.JointSettings<Plane>, "softness">;
/** Makes a joint a spring. A `damping` of 1, the default, is the least that does not overshoot. */
type Softness = { hertz: number; damping?: number };

export type WorldOptions = Pick<T.WorldOptions<Plane>, Settings | "timeStep" | "maxSteps" | "wasm">;
export type ShapeOptions = Solid<Plane>;
export type BodyOptions = Body<Plane> & { damping?: T.Damping };
export type JointOptions = Joint<Plane> & Soft;
export type JointChanges = Hold<Plane> & Soft;

// What calls accept, which is more than those plain options.
export type BodyInput = Body<Given> & { damping?: Partial<T.Damping> };
export type ShapeUpdate = Partial<Solid<Given>>;
export type JointInput = Joint<Given> & { softness?: Softness };
/** `null` takes a setting off. */
export type JointUpdate = Omit<Hold<Given>, "maxForce"> & {
  maxForce?: number | null;
  softness?: Softness | null;
};

/**
 * Bodies and joints, and the time that passes for them. Make one with `createWorld`.
 * A call with a bad argument throws a `PhysicsError` and changes nothing.
 */
export interface World {
  /** Changes gravity, and wakes everything if it differs. */
  setGravity(gravity: Vector): void;
  /** Takes one step, by default of `timeStep` seconds. */
  step(seconds?: number): StepReport;
  /** Lets real time pass in whole steps, so that motion is the same at any frame rate. */
  advance(seconds: number, beforeStep?: () => void): Progress;
  /**
   * Every body's pose, starting at `indexOf(body) * POSE_LENGTH`, a `fraction` of the way through
   * the last step. Gaps hold NaN. The next call writes into the array again if the length is the same.
   */
  poses(fraction?: number): Float32Array;
  readonly bodyCount: number;
  /** Whether nothing will move until you change something. */
  readonly asleep: boolean;

  addBody(options: BodyInput): T.BodyId;
  /** Removes a body with its joints. */
  removeBody(body: T.BodyId): void;
  hasBody(body: T.BodyId): boolean;
  body(body: T.BodyId): BodyState;
  bodies(): T.BodyId[];
  /** Puts a body somewhere else at once. It keeps its velocity, and meets nothing on the way. */
  teleport(body: T.BodyId, to: T.Placement<Given>): void;
  setVelocity(body: T.BodyId, velocity: Vector): void;
  setAngularVelocity(body: T.BodyId, spin: number): void;
  /** At a point of the world, or else through the centre of mass. */
  applyImpulse(body: T.BodyId, impulse: Vector, point?: Vector): void;
  /** Changes wake a body by themselves; this keeps it awake for another half second. */
  wake(body: T.BodyId): void;
  /** Changes the size or the material of `body(id).shapes[0]`. */
  updateShape(shape: T.ShapeId, changes: ShapeUpdate): void;

  /** The shapes that contain `point`, or come `within` a distance of it. */
  pick(query: { point: Vector; within?: number } & Filter): T.Overlap[];
  /** The shapes that overlap `shape`. */
  overlapping(
    query: { shape: T.Shape<Given>; position: Vector; rotation?: number } & Filter,
  ): T.Overlap[];

  /** Joins two bodies, as they are placed now. In the plane, a hinge is a point joint. */
  addJoint(options: JointInput): T.JointId;
  /** Changes the settings that are given, keeps the others, and wakes the bodies. */
  updateJoint(joint: T.JointId, changes: JointUpdate): void;
  removeJoint(joint: T.JointId): void;
  hasJoint(joint: T.JointId): boolean;

  /** Removes all bodies and joints. Settings are kept, and old ids stay invalid. */
  clear(): void;
  /** Lets go of the world's memory. Any later call but this one throws. */
  dispose(): void;
}
