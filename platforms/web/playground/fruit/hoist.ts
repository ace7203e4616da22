// Lifts a chain of fruit. One that lies under the plate is first drawn out sideways.
import type { BodyId, JointId, Vec3, World } from "ishigaki/3d";
import { Vector3 } from "three";
import { FRUIT_RADIUS, PLATE } from "./models.js";

const HOOK_HEIGHT = 4.1;
/** How far the hook travels in a step, in metres. */
const PACE = 3 / 60;
/** Fruit whose centre is this far from the stem rises past the rim. */
const CLEAR = PLATE.radius + 0.06 + FRUIT_RADIUS;
/**
 * A chain that holds the hook back with so many newtons is caught, as a ring round the stem is. A
 * `breakingForce` would not do: a chain that snaps taut bears as much, for an instant.
 */
const TEARING_FORCE = 4000;

const fromStem = ({ x, z }: Vec3) => Math.hypot(x, z);
const isLow = ({ y }: Vec3) => y < PLATE.height - FRUIT_RADIUS;

export class Hoist {
  readonly body: BodyId;
  readonly #world: World;
  readonly #joint: JointId;
  readonly #hook: Vector3;
  #isRising = false;

  /** Takes hold of a `chain` by its outermost fruit. */
  constructor(world: World, chain: BodyId[]) {
    const reach = (body: BodyId) => fromStem(world.body(body).position);
    this.body = chain.reduce((a, b) => (reach(a) > reach(b) ? a : b));
    this.#world = world;
    this.#hook = new Vector3().copy(world.body(this.body).position);
    this.#joint = world.addJoint({
      kind: "drag",
      bodyB: this.body,
      anchor: this.#hook,
      maxForce: 3 * TEARING_FORCE,
      stiffness: { stiffness: 5000, viscosity: 500 },
    });
  }

  /** Call it before each step. */
  pull() {
    const world = this.#world;
    if (this.#tension(this.#joint) > TEARING_FORCE) this.#tear();
    const low = world
      .joinedGroup(this.body)
      .map((body) => world.body(body).position)
      .filter(isLow);
    this.#isRising ||= low.every((position) => fromStem(position) > CLEAR);

    const goal = this.#hook.clone();
    if (!this.#isRising) {
      const outwards = Math.atan2(goal.x, goal.z);
      goal.setFromCylindricalCoords(4 * CLEAR, outwards, goal.y);
    } else if (low.length) {
      goal.y = HOOK_HEIGHT;
    } else {
      goal.set(0, HOOK_HEIGHT, 0);
    }
    // A hook that has arrived lets the world sleep.
    if (goal.distanceTo(this.#hook) < 1e-3) return;
    this.#hook.add(goal.sub(this.#hook).clampLength(0, PACE));
    world.updateJoint(this.#joint, { target: this.#hook });
  }

  #tension(joint: JointId) {
    const { x, y, z } = this.#world.joint(joint).force;
    return Math.hypot(x, y, z);
  }

  /** Parts the chain where it is most strained. */
  #tear() {
    const world = this.#world;
    const [weakest] = world
      .joinedGroup(this.body)
      .flatMap((body) => world.bodyDetails(body).joints)
      .filter((joint) => joint !== this.#joint)
      .toSorted((a, b) => this.#tension(b) - this.#tension(a));
    if (weakest) world.removeJoint(weakest);
  }

  letGo() {
    this.#world.removeJoint(this.#joint);
  }
}
