// An arch on a table that tilts. The world is seen from the table, where a tilt only turns gravity.
import { cuboid, halfSpace, type Stone, type World } from "ishigaki/3d";
import { MathUtils, Vector3 } from "three";
import { type Arch, limitingTilt } from "./theory.js";

/** Of the arch's centre line, and its size along z, in metres. */
export const RADIUS = 2;
export const DEPTH = 0.8;
/** Half the size of the table's top, which turns about the middle of its upper face: the origin. */
export const TOP = new Vector3(3, 0.06, 0.9);
export const TABLE_HEIGHT = 1.45;

/** The table's speeds, in rad/s. It creeps near the limit, since a fall takes a while to show. */
const FASTEST = MathUtils.degToRad(5);
const SLOWEST = MathUtils.degToRad(0.15);
/** The arch has given way once a stone has moved this far, in metres. */
const GIVEN_WAY = 0.01;
const STEP = 1 / 60;

export class TiltTable {
  readonly stones: Stone[];
  /** What theory says. All three angles are in radians. */
  readonly limit: number | null;
  tilt = 0;
  fellAt: number | null = null;
  readonly #world: World;

  /** Replaces all that is in `world`. */
  constructor(world: World, arch: Arch) {
    const { thickness, stones, friction } = arch;
    this.#world = world;
    this.limit = limitingTilt(arch);
    world.clear();
    for (const hull of world.geometries()) world.removeGeometry(hull);
    world.addBody({ kind: "fixed", shape: cuboid(TOP), position: [0, -TOP.y, 0], friction });
    const curve = { kind: "semicircular", radius: RADIUS } as const;
    this.stones = world.addStonework(
      { kind: "arch", curve, thickness: thickness * RADIUS, stones, depth: DEPTH },
      { density: 2200, friction },
    ).stones;
    world.setGravity(this.#up().multiplyScalar(-9.81));
    world.settle();
  }

  /** Call it before each step. The table stops once the arch has given way. */
  turnTowards(target: number) {
    if (this.fellAt !== null) return;
    if (this.#hasGivenWay()) {
      this.fellAt = this.tilt;
      // Only now can a stone reach the floor.
      const position = this.#up().multiplyScalar(-TABLE_HEIGHT);
      this.#world.addBody({ kind: "fixed", shape: halfSpace(this.#up()), position });
      return;
    }
    const speed = MathUtils.clamp(1.5 * ((this.limit ?? 0) - this.tilt), SLOWEST, FASTEST);
    this.tilt = MathUtils.clamp(target, this.tilt - FASTEST * STEP, this.tilt + speed * STEP);
    this.#world.setGravity(this.#up().multiplyScalar(-9.81));
  }

  #up() {
    return new Vector3(-Math.sin(this.tilt), Math.cos(this.tilt), 0);
  }

  #hasGivenWay() {
    const shift = ({ body, position }: Stone) =>
      new Vector3().subVectors(this.#world.body(body).position, position).length();
    return this.stones.some((stone) => shift(stone) > GIVEN_WAY);
  }
}
