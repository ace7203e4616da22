// Physics in the plane. A rotation is an angle in radians, from +x towards +y.
import { dimension } from "./dimension.js";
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

export interface Vec2 {
  x: number;
  y: number;
}

interface Plane {
  vector: Vec2;
  rotation: number;
  angular: number;
}

export type World = AnyWorld<Plane>;
export type WorldOptions = T.WorldOptions<Plane>;
export type Shape = T.Shape<Plane>;
export type AnyShape = T.AnyShape<Plane>;
export type GeometryOptions = G.GeometryOptions<Plane>;
export type ShapeSettings = T.ShapeSettings<Plane>;
export type ShapeOptions = T.ShapeOptions<Plane>;
export type BodyOptions = T.BodyOptions<Plane>;
export type BodyState = T.BodyState<Plane>;
export type Contact = T.Contact<Plane>;
export type JointOptions = T.JointOptions<Plane>;
export type JointSettings = T.JointSettings<Plane>;
export type JointChanges = T.JointChanges<Plane>;
export type LockedAxis = T.LockedAxis<Plane>;
export type JointState = T.JointState<Plane>;
export type Hit = T.Hit<Plane>;
export type ShapeContact = T.ShapeContact<Plane>;
export type CharacterOptions = C.CharacterOptions<Plane>;
export type CharacterSettings = C.CharacterSettings<Plane>;
export type CharacterInput = C.CharacterInput<Plane>;
export type CharacterState = C.CharacterState<Plane>;
export type Ground = C.Ground<Plane>;
export type PhysicsEvent = T.PhysicsEvent<Plane>;
export type StepReport = T.StepReport<Plane>;
export type Progress = T.Progress<Plane>;
export type Structure = P.Structure<Plane>;
export type AnyStructure = P.AnyStructure<Plane>;
export type Brick = M.Brick<Plane>;
export type BrickOptions = M.BrickOptions<Plane>;
export type Stone = M.Stone<Plane>;
export type StoneOptions = M.StoneOptions<Plane>;
export type Stonework = M.Stonework<Plane>;
export type Load = AnyLoad<Plane>;
export type BodyInput = I.BodyInput<Plane>;
export type ShapeInput = I.ShapeInput<Plane>;
export type ShapeUpdate = I.ShapeUpdate<Plane>;
export type JointInput = I.JointInput<Plane>;
export type JointUpdate = I.JointUpdate<Plane>;
export type WorldSettings = R.WorldSettings<Plane>;
export type Bounds = R.Bounds<Plane>;
export type BodyDetails = R.BodyDetails<Plane>;
export type ShapeState = R.ShapeState<Plane>;
export type JointDetails = R.JointDetails<Plane>;

/** The numbers of one pose in `world.poses()`: x, y, angle. */
export const POSE_LENGTH = 3;

const plane = dimension<Plane>("xy", "", "");

/** Makes an empty world, compiling the wasm the first time. */
export async function createWorld(options: T.WorldOptions<T.Input<Plane>> = {}): Promise<World> {
  return start(plane, options);
}
