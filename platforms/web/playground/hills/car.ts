// A car of five bodies and four wheel joints. It faces along its own x.
import type { BodyId, JointId } from "ishigaki/3d";
import * as three from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { solid } from "../shared/meshes.js";
import type { Cast } from "./cast.js";

const WHEEL_RADIUS = 0.45;
/** Each corner carries 250 kg, so it sags by 10 cm. In N/m and N s/m. */
const SUSPENSION = { stiffness: 25_000, viscosity: 2_200 };
/** In m/s. */
const TOP_SPEED = 16;
/** At each wheel, in N m. */
const TORQUES = { drive: 650, coast: 120, brake: 1_200, steering: 5_000 };

/** A box that is only for show. */
function trim(size: three.Vector3Tuple, at: three.Vector3Tuple, colour: number) {
  return solid(new three.BoxGeometry(...size).translate(...at), colour);
}

export class Car {
  readonly model = solid(new RoundedBoxGeometry(3.6, 0.55, 1.55, 2, 0.14), 0xc2451e);
  readonly body: BodyId;
  /** The front ones come first. */
  readonly #wheels: JointId[] = [];
  readonly #cast: Cast;
  #setting = "";

  constructor(cast: Cast, position: three.Vector3) {
    this.#cast = cast;
    this.model.position.copy(position);
    this.model.add(trim([1.5, 0.45, 1.3], [-0.35, 0.5, 0], 0x9cc3d9));
    this.body = cast.embody(this.model, { mass: 1000, friction: 0.3 });
    // What is added after the body is made has no shape.
    this.model.add(trim([1.6, 0.07, 1.4], [-0.35, 0.75, 0], 0xfaf6ef));
    for (const side of [-1, 1]) {
      this.model.add(trim([0.06, 0.14, 0.3], [1.79, 0.04, 0.45 * side], 0xffefb0));
      this.model.add(trim([0.06, 0.12, 0.3], [-1.79, 0.04, 0.45 * side], 0x6e1408));
    }
    for (const x of [1.2, -1.2]) {
      for (const z of [-0.98, 0.98]) this.#addWheel(new three.Vector3(x, -0.35, z).add(position));
    }
  }

  #addWheel(hub: three.Vector3) {
    const disc = (radius: number, width: number, sides: number) =>
      new three.CylinderGeometry(radius, radius, width, sides).rotateX(Math.PI / 2);
    const tyre = solid(disc(WHEEL_RADIUS, 0.36, 24), 0x303036);
    tyre.position.copy(hub);
    const joint = this.#cast.world.addJoint({
      kind: "wheel",
      bodyA: this.body,
      bodyB: this.#cast.embody(tyre, { mass: 25, friction: 1 }),
      anchor: hub,
      axis: [0, 1, 0],
      // It points left, so that a positive speed is forwards.
      axle: [0, 0, -1],
      spring: SUSPENSION,
      limits: [-0.1, 0.3],
      collide: false,
    });
    this.#wheels.push(joint);
    tyre.add(solid(disc(0.25, 0.38, 5), 0xe6e6e4));
  }

  /** `throttle` and `right` run from −1 to 1. */
  drive(throttle: number, right: number, isBraking: boolean) {
    const { world } = this.#cast;
    const { velocity } = world.body(this.body);
    const speed = Math.hypot(velocity.x, velocity.z);
    const idle = isBraking || speed < 1 ? TORQUES.brake : TORQUES.coast;
    const motor =
      throttle && !isBraking
        ? { speed: (throttle * TOP_SPEED) / WHEEL_RADIUS, maxTorque: TORQUES.drive }
        : { speed: 0, maxTorque: idle };
    // Less lock at speed, or it would roll over.
    const steering = {
      angle: (-0.6 * right) / (1 + (speed / 8) ** 2),
      maxTorque: TORQUES.steering,
    };

    // Updating a joint wakes the car, so a parked one is left alone.
    const setting = JSON.stringify([motor, steering]);
    if (setting === this.#setting) return;
    this.#setting = setting;
    for (const [index, wheel] of this.#wheels.entries()) {
      world.updateJoint(wheel, index < 2 ? { motor, steering } : { motor });
    }
  }
}
