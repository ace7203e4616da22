import { PhysicsError } from "../errors.js";
import type * as T from "../types.js";
import { checkNumbers, id, optional, refuse } from "../writers.js";
import { Bodies } from "./bodies.js";

/** Moving and pushing bodies. */
export class Motion<S extends T.Space> extends Bodies<S> {
  /** Puts a body somewhere else at once. It keeps its velocity, and meets nothing on the way. */
  teleport(body: T.BodyId, to: T.Placement<T.Input<S>>): void {
    this.engine().call("teleport", { body: id, to: this.write.placement }, body, to);
  }

  /**
   * Moves a kinematic body there in the course of the next step, pushing what is in its way and
   * carrying what rides on it. It arrives exactly, and then stands still. With `advance`, call it in
   * `beforeStep`.
   */
  moveTo(body: T.BodyId, to: T.Placement<T.Input<S>>): void {
    this.engine().call("move_to", { body: id, to: this.write.placement }, body, to);
  }

  setVelocity(body: T.BodyId, velocity: T.Input<S>["vector"]): void {
    this.engine().call("set_velocity", { body: id, velocity: this.write.vector }, body, velocity);
  }

  setAngularVelocity(body: T.BodyId, spin: T.Input<S>["angular"]): void {
    this.engine().call("set_angular_velocity", { body: id, spin: this.write.angular }, body, spin);
  }

  /** At a point of the world, or else through the centre of mass. */
  applyImpulse(body: T.BodyId, impulse: T.Input<S>["vector"], point?: T.Input<S>["vector"]): void {
    const { vector } = this.write;
    const parameters = { body: id, impulse: vector, point: optional(vector) };
    this.engine().call("apply_impulse", parameters, body, impulse, point);
  }

  /** For the next step only; at a point of the world, or else through the centre of mass. */
  applyForce(body: T.BodyId, force: T.Input<S>["vector"], point?: T.Input<S>["vector"]): void {
    const { vector } = this.write;
    const parameters = { body: id, force: vector, point: optional(vector) };
    this.engine().call("apply_force", parameters, body, force, point);
  }

  applyAngularImpulse(body: T.BodyId, impulse: T.Input<S>["angular"]): void {
    const parameters = { body: id, impulse: this.write.angular };
    this.engine().call("apply_angular_impulse", parameters, body, impulse);
  }

  /** For the next step only. */
  applyTorque(body: T.BodyId, torque: T.Input<S>["angular"]): void {
    this.engine().call("apply_torque", { body: id, torque: this.write.angular }, body, torque);
  }

  /** Pushes bodies away from `center`, fading to nothing at `radius`. Returns how many it hit. */
  blast(
    options: { center: T.Input<S>["vector"]; radius: number; impulse: number } & T.Filter,
  ): number {
    return this.engine().call("blast", { options: this.write.blast }, options).number();
  }

  /**
   * Gives each of many bodies an impulse through its centre of mass, with no garbage for each. `impulses` has
   * the numbers of one vector after another.
   */
  applyImpulses(bodies: ArrayLike<T.BodyId | number>, impulses: ArrayLike<number>): void {
    this.pushAll("impulses", bodies, impulses);
  }

  /** The same with forces, for the next step only. */
  applyForces(bodies: ArrayLike<T.BodyId | number>, forces: ArrayLike<number>): void {
    this.pushAll("forces", bodies, forces);
  }

  /** @internal */
  private pushAll(name: string, bodies: ArrayLike<number>, loads: ArrayLike<number>) {
    const { axes } = this.space;
    checkNumbers("bodies", bodies, Number.isInteger, "an id that this world returned");
    checkNumbers(name, loads, Number.isFinite, "a finite number");
    const { length } = bodies;
    if (loads.length !== length * axes) refuse(name, loads, `${axes} numbers for each body`);
    const write = (memory: Float64Array, at: number) => {
      memory[at++] = length;
      for (let body = 0; body < length; body++) {
        memory[at++] = bodies[body];
        for (let axis = 0; axis < axes; axis++) memory[at++] = loads[body * axes + axis];
      }
    };
    try {
      this.engine().callWith(`apply_${name}`, 1 + length * (1 + axes), write);
    } catch (error) {
      if (!(error instanceof PhysicsError)) throw error;
      const takesNone = (body: T.BodyId) =>
        body < 1 || !this.hasBody(body) || this.body(body).kind !== "dynamic";
      const index = (Array.from(bodies) as T.BodyId[]).findIndex(takesNone);
      throw index < 0 ? error : new PhysicsError(error.code, `bodies[${index}]: ${error.message}`);
    }
  }
}
