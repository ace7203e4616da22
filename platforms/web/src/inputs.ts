// What calls accept, which is more than the plain options: arrays for vectors, groups of options
// that are given in part, and `null` to take a setting off.
import type * as T from "./types.js";

/** `Options`, in which the groups named by `Groups` may leave fields out. */
type InPart<Options, Groups extends PropertyKey> = {
  [Key in keyof Options]: Key extends Groups ? Partial<Options[Key]> : Options[Key];
};

type Clearable<Options, Keys extends PropertyKey> = {
  [Key in keyof Options]: Options[Key] | (Key extends Keys ? null : never);
};

/** In `layers`, `memberOf` is by default 1 and `accepts` all. A rate of `damping` is by default 0. */
export type BodyInput<S extends T.Space> = Clearable<
  InPart<T.BodyOptions<T.Input<S>>, "layers" | "damping">,
  "oneWay" | "surfaceVelocity" | "sticky"
>;

export type ShapeInput<S extends T.Space> = Clearable<
  InPart<T.ShapeOptions<T.Input<S>>, "layers">,
  "oneWay" | "surfaceVelocity"
>;

/** What is left out stays as it is, within `layers` too. */
export type ShapeUpdate<S extends T.Space> = Partial<ShapeInput<S>>;

type Springs = "spring" | "softness" | "stiffness";

/** A spring's `damping` is by default 1, and its `viscosity` 0. */
export type JointInput<S extends T.Space> = InPart<T.JointOptions<T.Input<S>>, Springs>;

/** What is left out stays as it is, within a motor, a spring or the steering too. */
export type JointUpdate<S extends T.Space> = Clearable<
  InPart<T.JointChanges<T.Input<S>>, Springs | "motor" | "motorTo" | "steering">,
  "softness" | "stiffness" | "maxForce" | "breakingForce" | "breakingTorque"
>;
