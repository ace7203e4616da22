// Balls, boxes and capsules in the plane, in a small download. All that is here is in 2d.ts too.
export { type ErrorCode, PhysicsError } from "./errors.js";
export { indexOf } from "./ids.js";
export type * from "./lite/types.js";
export { createWorld } from "./lite/world.js";
export { ball, capsule, cuboid, halfSpace } from "./shared.js";
export type { BodyId, BodyKind, Damping, JointId, Overlap, ShapeId, WasmSource } from "./types.js";

/** The numbers of one pose in `world.poses()`: x, y, angle. */
export const POSE_LENGTH = 3;
