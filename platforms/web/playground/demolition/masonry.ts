// A structure of bricks in a world, and the damage that it has taken.
import { type BodyId, type Brick, halfSpace, indexOf, POSE_LENGTH } from "ishigaki/3d";
import type { Mortar, MortarPreset, PhysicsEvent, Structure, World } from "ishigaki/3d";

/** A brick is knocked down once it is this many metres from where it was laid. */
const DISLODGED = 0.2;

export const MORTARS: Record<string, Mortar | MortarPreset | undefined> = {
  lime: { kind: "lime" },
  cement: { kind: "cement" },
  epoxy: { tensile: 1.5e6, shear: 3e6 },
};

export class Masonry {
  readonly bricks: Brick[];
  readonly #world: World;
  /** The bricks that mortar still holds each one to. */
  readonly #bonds = new Map<BodyId, Set<BodyId>>();

  /** Replaces all that is in `world`. */
  constructor(world: World, plan: Structure, mortar?: Mortar | MortarPreset) {
    world.clear();
    world.addBody({ kind: "fixed", shape: halfSpace({ x: 0, y: 1, z: 0 }), friction: 0.6 });
    this.bricks = world.addMasonry(plan, { density: 1900, friction: 0.6 });
    if (mortar) world.bondTouching(mortar);
    world.settleAsleep();

    this.#world = world;
    for (const { body } of this.bricks) this.#bonds.set(body, new Set());
    for (const { bodies, bonded } of mortar ? world.loads() : []) {
      const [a, b] = bodies;
      if (bonded) this.#bonds.get(a)?.add(b);
      if (bonded) this.#bonds.get(b)?.add(a);
    }
  }

  noteCracks(events: PhysicsEvent[]) {
    for (const event of events) {
      if (event.type !== "bondBroke") continue;
      const [a, b] = event.bodies;
      this.#bonds.get(a)?.delete(b);
      this.#bonds.get(b)?.delete(a);
    }
  }

  fallen() {
    const poses = this.#world.poses();
    const hasMoved = ({ body, position: { x, y, z } }: Brick) => {
      const at = indexOf(body) * POSE_LENGTH;
      return Math.hypot(poses[at] - x, poses[at + 1] - y, poses[at + 2] - z) > DISLODGED;
    };
    return new Set(this.bricks.filter(hasMoved).map(({ body }) => body));
  }

  /** The most of the `fallen` bricks that still hold together. */
  largestSlab(fallen: Set<BodyId>) {
    const left = new Set(fallen);
    let largest = 0;
    for (const first of left) {
      const slab = [first];
      left.delete(first);
      for (const brick of slab) {
        for (const next of this.#bonds.get(brick)!) if (left.delete(next)) slab.push(next);
      }
      largest = Math.max(largest, slab.length);
    }
    return largest;
  }
}
