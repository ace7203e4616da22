// Physics in space. A rotation is a unit quaternion.
import { type Space3, space } from "./space.js";
import type * as C from "./characters.js";
import type * as G from "./geometry.js";
import type * as I from "./inputs.js";
import type * as M from "./masonry.js";
import type * as R from "./readings.js";
import type { Load as AnyLoad } from "./statics.js";
import type * as P from "./structures.js";
import type * as T from "./types.js";
import { start, type World as AnyWorld } from "./world.js";

export * from "./shared.js";
export type { AnyTower, Side, Tower } from "./structures.js";
export type { Quat, Vec3 } from "./space.js";

export type World = AnyWorld<Space3>;
export type WorldOptions = T.WorldOptions<Space3>;
export type Shape = T.Shape<Space3>;
export type AnyShape = T.AnyShape<Space3>;
export type GeometryOptions = G.GeometryOptions<Space3>;
export type ShapeSettings = T.ShapeSettings<Space3>;
export type ShapeOptions = T.ShapeOptions<Space3>;
export type BodyOptions = T.BodyOptions<Space3>;
export type BodyState = T.BodyState<Space3>;
export type Contact = T.Contact<Space3>;
export type JointOptions = T.JointOptions<Space3>;
export type JointSettings = T.JointSettings<Space3>;
export type JointChanges = T.JointChanges<Space3>;
export type LockedAxis = T.LockedAxis<Space3>;
export type JointState = T.JointState<Space3>;
export type Hit = T.Hit<Space3>;
export type ShapeContact = T.ShapeContact<Space3>;
export type CharacterOptions = C.CharacterOptions<Space3>;
export type CharacterSettings = C.CharacterSettings<Space3>;
export type CharacterInput = C.CharacterInput<Space3>;
export type CharacterState = C.CharacterState<Space3>;
export type Ground = C.Ground<Space3>;
export type PhysicsEvent = T.PhysicsEvent<Space3>;
export type StepReport = T.StepReport<Space3>;
export type Progress = T.Progress<Space3>;
export type Structure = P.Structure<Space3>;
export type AnyStructure = P.AnyStructure<Space3>;
export type Brick = M.Brick<Space3>;
export type BrickOptions = M.BrickOptions<Space3>;
export type Stone = M.Stone<Space3>;
export type StoneOptions = M.StoneOptions<Space3>;
export type Stonework = M.Stonework<Space3>;
export type Load = AnyLoad<Space3>;
export type BodyInput = I.BodyInput<Space3>;
export type ShapeInput = I.ShapeInput<Space3>;
export type ShapeUpdate = I.ShapeUpdate<Space3>;
export type JointInput = I.JointInput<Space3>;
export type JointUpdate = I.JointUpdate<Space3>;
export type WorldSettings = R.WorldSettings<Space3>;
export type Bounds = R.Bounds<Space3>;
export type BodyDetails = R.BodyDetails<Space3>;
export type ShapeState = R.ShapeState<Space3>;
export type JointDetails = R.JointDetails<Space3>;

/** A cylinder along y, `2 * halfLength` tall. */
export const cylinder = (halfLength: number, radius: number) => ({
  kind: "cylinder" as const,
  halfLength,
  radius,
});

/** The numbers of one pose in `world.poses()`: x, y, z, then a quaternion's x, y, z, w. */
export const POSE_LENGTH = 7;

/** Makes an empty world, compiling the wasm the first time. */
export async function createWorld(options: T.WorldOptions<T.Input<Space3>> = {}): Promise<World> {
  return start(space, options);
}
