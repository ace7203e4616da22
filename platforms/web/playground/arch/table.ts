// An arch on a table that tilts about z, and notes the tilt at which the arch gives way.
import { type BodyId, cuboid, halfSpace, type Stonework, type World } from "ishigaki/3d";
import { MathUtils, Quaternion, Vector3 } from "three";
import { type Arch, limitingTilt } from "./theory.js";

/** Of the arch's centre line, and its size along z, in metres. */
export const RADIUS = 2;
export const DEPTH = 0.9;
/** Half the size of the table's top, which turns about the middle of its upper face. */
export const TOP = new Vector3(3.6, 0.08, 1.1);
export const PIVOT = new Vector3(0, 1.6, 0);

/** The table's speeds, in rad/s. It creeps near the limit, since a fall takes a while to show. */
const FASTEST = MathUtils.degToRad(4);
const SLOWEST = MathUtils.degToRad(0.15);
/** In rad/s². A jolt would load the arch as a tilt does. */
const ACCELERATION = MathUtils.degToRad(4);
/** The arch has given way once a stone has moved this far over the table, in metres. */
const GIVEN_WAY = 0.01;
const STEP = 1 / 60;

export class TiltTable {
  readonly body: BodyId;
  readonly stones: Stonework["stones"];
  /** What theory says, in radians, as are the angles below. */
  readonly limit: number | null;
  tilt = 0;
  fellAt: number | null = null;
  readonly #world: World;
  #speed = 0;

  /** Replaces all that is in `world`. */
  constructor(world: World, arch: Arch) {
    const { thickness, stones, friction } = arch;
    world.clear();
    for (const hull of world.geometries()) world.removeGeometry(hull);
    world.addBody({ kind: "fixed", shape: halfSpace({ x: 0, y: 1, z: 0 }), friction });
    this.body = world.addBody({
      kind: "kinematic",
      shape: cuboid(TOP),
      position: PIVOT,
      localPosition: { x: 0, y: -TOP.y, z: 0 },
      friction,
    });
    const curve = { kind: "semicircular", radius: RADIUS } as const;
    this.stones = world.addStonework(
      { kind: "arch", curve, thickness: thickness * RADIUS, stones, depth: DEPTH, position: PIVOT },
      { density: 2200, friction },
    ).stones;
    world.settle();
    this.limit = limitingTilt(arch);
    this.#world = world;
  }

  /** Call it before each step. The table stops once the arch has given way. */
  turnTowards(target: number) {
    if (this.fellAt === null && this.#hasGivenWay()) this.fellAt = this.tilt;
    const left = this.fellAt === null ? target - this.tilt : 0;
    const most = MathUtils.clamp((this.limit ?? 0) - this.tilt - 2 * SLOWEST, SLOWEST, FASTEST);
    // Within a thousandth of a degree it has arrived, and the world may sleep.
    const wanted = Math.abs(left) < 2e-5 ? 0 : MathUtils.clamp(2 * left, -FASTEST, most);
    this.#speed += MathUtils.clamp(wanted - this.#speed, -ACCELERATION * STEP, ACCELERATION * STEP);
    this.tilt += this.#speed * STEP;
    if (this.#speed) this.#world.moveTo(this.body, { rotation: this.#rotation() });
  }

  #rotation() {
    return new Quaternion().setFromAxisAngle({ x: 0, y: 0, z: -1 }, this.tilt);
  }

  #hasGivenWay() {
    const rotation = this.#rotation();
    return this.stones.some(({ body, position }) => {
      const carried = new Vector3().subVectors(position, PIVOT).applyQuaternion(rotation).add(PIVOT);
      return carried.distanceTo(this.#world.body(body).position) > GIVEN_WAY;
    });
  }
}
