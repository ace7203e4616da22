// What both entries export as it is.
export { type ErrorCode, PhysicsError } from "./errors.js";
export type { BodyId, BodyKind, Damping, Filter, JointId, Mortar, Overlap } from "./types.js";
export type { Preset, RefinementCap, ShapeId, Snapshot, Spring, Sticky } from "./types.js";
export type { Geometry, Material } from "./geometry.js";
export type { Combine, Loaded, MortarPreset, SaveOptions, WasmSource } from "./types.js";
export type { AnyOpening, ArchCurve, ArchHead, Battlements, Opening, Piers } from "./structures.js";
export type { Part } from "./masonry.js";
export type { Finding } from "./statics.js";
export { indexOf } from "./ids.js";

/** A circle or a sphere. */
export const ball = (radius: number) => ({ kind: "ball" as const, radius });

/** A rectangle or a box that reaches `halfExtents` each way from its centre. */
export const cuboid = <V extends object>(halfExtents: V) => ({
  kind: "cuboid" as const,
  halfExtents,
});

/** A rectangle or a box with rounded edges, which reaches `halfExtents + radius` each way. */
export const roundedCuboid = <V extends object>(halfExtents: V, radius: number) => ({
  kind: "roundedCuboid" as const,
  halfExtents,
  radius,
});

/** A capsule along y, `2 * (halfLength + radius)` tall. */
export const capsule = (halfLength: number, radius: number) => ({
  kind: "capsule" as const,
  halfLength,
  radius,
});

/** Everything on the far side from the unit vector `normal`. Not for dynamic bodies. */
export const halfSpace = <V extends object>(normal: V) => ({ kind: "halfSpace" as const, normal });
