// Physics in space. A rotation is a unit quaternion.
import { type Brick, type BrickOptions, listBricks, type Structure } from "./masonry.js";
import { type Space3, space } from "./space.js";
import type * as C from "./characters.js";
import type * as G from "./geometry.js";
import type * as T from "./types.js";
import { start, World as AnyWorld } from "./world.js";

export * from "./shared.js";
export type { Battlements, Brick, BrickOptions, Opening, Structure, Tower } from "./masonry.js";
export type { Quat, Vec3 } from "./space.js";

class World extends AnyWorld<Space3> {
  /** Builds a wall, tower, pyramid or castle, and returns its bricks from the bottom up. */
  addMasonry(structure: Structure, options: BrickOptions = {}): Brick[] {
    const bricks: Brick[] = [];
    try {
      for (const brick of listBricks(this.engine, structure)) {
        const { position, rotation, halfExtents } = brick;
        const shape = { kind: "cuboid", halfExtents } as const;
        bricks.push({ ...brick, body: this.addBody({ ...options, shape, position, rotation }) });
      }
    } catch (error) {
      for (const { body } of bricks) this.removeBody(body);
      throw error;
    }
    return bricks;
  }
}

export type { World };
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

/** A cylinder along y, `2 * halfLength` tall. */
export const cylinder = (halfLength: number, radius: number) => ({
  kind: "cylinder" as const,
  halfLength,
  radius,
});

/** The numbers of one pose in `world.poses()`: x, y, z, then a quaternion's x, y, z, w. */
export const POSE_LENGTH = 7;

/** Makes an empty world, loading the wasm the first time. */
export async function createWorld(options: WorldOptions = {}): Promise<World> {
  return new World(...(await start(space, new URL("./3d.wasm", import.meta.url), options)));
}
