// The driver on foot: a character, which climbs steps and slopes and pushes what is light.
import type { BodyId } from "ishigaki/3d";
import * as three from "three";
import { empty, solid } from "../shared/meshes.js";
import type { Cast } from "./cast.js";

const SIZE = { height: 1.7, radius: 0.32 };
/** In m/s. */
const WALK = 5;
const JUMP = 5.5;

export class Walker {
  readonly model = new three.Group();
  readonly body: BodyId;
  /** A character's body never turns, so its figure is turned within the model. */
  readonly #figure = new three.Group();
  readonly #cast: Cast;

  constructor(cast: Cast, feet: three.Vector3) {
    const { height, radius } = SIZE;
    const trunk = new three.CapsuleGeometry(radius, height - 2 * radius, 6, 16);
    const visor = new three.CapsuleGeometry(0.11, 0.2, 4, 12).rotateZ(Math.PI / 2);
    this.#figure.add(solid(trunk.translate(0, height / 2, 0), 0x35588f));
    this.#figure.add(solid(visor.translate(0, height - 0.35, 0.24), 0xfaf6ef));
    this.#cast = cast;
    this.body = cast.world.addCharacter({ ...SIZE, position: feet });
    cast.add(this.model.add(this.#figure));
    cast.followers.add(this.model, this.body);
  }

  /** `heading` is level, and of length 1 for full speed. */
  walk(heading: three.Vector3, jumps: boolean) {
    if (heading.length()) this.#figure.rotation.y = Math.atan2(heading.x, heading.z);
    const walk = heading.clone().clampLength(0, 1).multiplyScalar(WALK);
    this.#cast.world.steerCharacter(this.body, { walk, jump: jumps ? JUMP : 0 });
  }

  remove() {
    this.#cast.world.removeBody(this.body);
    empty(this.model.removeFromParent());
  }
}
