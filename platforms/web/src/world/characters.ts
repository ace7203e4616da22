import type * as C from "../characters.js";
import type * as T from "../types.js";
import { id } from "../writers.js";
import { Joints } from "./joints.js";

/** Characters. */
export class Characters<S extends T.Space> extends Joints<S> {
  /**
   * Adds an upright capsule that walks, jumps, climbs steps, rides platforms and pushes things. Every
   * step moves it. It is a kinematic body with its origin at its feet: read, teleport and remove it as one.
   * It needs a `timeStep` of 0.0001 or more, and refuses `moveTo` and `setVelocity`.
   */
  addCharacter(options: C.CharacterOptions<T.Input<S>>): T.BodyId {
    return this.engine()
      .call("add_character", { character: this.write.character }, options)
      .number();
  }

  /**
   * Says what a character is to do until the next call. A `jump` is made once, in the next step, and a
   * `dropThrough` lasts for that step at least.
   */
  steerCharacter(body: T.BodyId, input: C.CharacterInput<T.Input<S>>): void {
    const parameters = { body: id, input: this.write.characterInput };
    this.engine().call("steer_character", parameters, body, input);
  }

  /** Takes a character off the ground with this velocity: for a double jump, a springboard or a blast. */
  launchCharacter(body: T.BodyId, velocity: T.Input<S>["vector"]): void {
    this.engine().call(
      "launch_character",
      { body: id, velocity: this.write.vector },
      body,
      velocity,
    );
  }

  /** Changes the settings that are given, and keeps the others. */
  updateCharacter(body: T.BodyId, changes: C.CharacterSettings<T.Input<S>>): void {
    const parameters = { body: id, changes: this.write.characterChanges };
    this.engine().call("update_character", parameters, body, changes);
  }

  characters(): T.BodyId[] {
    return [...this.engine().call("characters").numbers] as T.BodyId[];
  }

  character(body: T.BodyId): C.CharacterState<S> {
    const results = this.engine().call("character", { body: id }, body);
    const { vector, angular } = this.read;
    return {
      velocity: vector(results),
      crouching: results.boolean(),
      crushed: results.boolean(),
      ground: results.optional(() => ({
        body: results.number(),
        shape: results.number(),
        point: vector(results),
        normal: vector(results),
        velocity: vector(results),
        angularVelocity: angular(results),
      })),
    };
  }
}
