import { BODY_KINDS } from "../dimension.js";
import type * as I from "../inputs.js";
import type * as R from "../readings.js";
import { readBodyDetails } from "../readings.js";
import type * as T from "../types.js";
import { boolean, completed, id, number, optional, tag } from "../writers.js";
import { Time } from "./time.js";

/** Adding, reading and changing bodies. */
export class Bodies<S extends T.Space> extends Time<S> {
  get bodyCount(): number {
    return this.engine().call("status").numbers[0];
  }

  addBody(options: I.BodyInput<S>): T.BodyId {
    return this.engine().call("add_body", { body: this.write.body }, options).number();
  }

  /** Removes a body with its shapes and joints. */
  removeBody(body: T.BodyId): void {
    this.engine().call("remove_body", { body: id }, body);
  }

  hasBody(body: T.BodyId): boolean {
    return this.engine().call("has_body", { body: id }, body).boolean();
  }

  body(body: T.BodyId): T.BodyState<S> {
    const results = this.engine().call("body", { body: id }, body);
    const { vector, rotation, angular } = this.read;
    return {
      kind: BODY_KINDS[results.number()],
      position: vector(results),
      rotation: rotation(results),
      velocity: vector(results),
      angularVelocity: angular(results),
      centerOfMass: vector(results),
      mass: results.number(),
      asleep: results.boolean(),
      shapes: results.rest((r) => r.number()),
    };
  }

  /** Its settings, inertia, energy and joints. */
  bodyDetails(body: T.BodyId): R.BodyDetails<S> {
    return readBodyDetails(this.engine().call("body_details", { body: id }, body), this.space);
  }

  /** The number of your own that it was given, or 0. */
  tag(body: T.BodyId): number {
    return this.engine().call("tag", { body: id }, body).number();
  }

  setTag(body: T.BodyId, value: number): void {
    this.engine().call("set_tag", { body: id, tag }, body, value);
  }

  /** An axis-aligned box around all its shapes. It is tight, but for a mesh that is turned. */
  bounds(body: T.BodyId): R.Bounds<S> {
    const results = this.engine().call("bounds", { body: id }, body);
    return { min: this.read.vector(results), max: this.read.vector(results) };
  }

  /** The velocity of its material at a point of the world. */
  velocityAt(body: T.BodyId, point: T.Input<S>["vector"]): S["vector"] {
    const parameters = { body: id, point: this.write.vector };
    return this.read.vector(this.engine().call("velocity_at", parameters, body, point));
  }

  /**
   * What to redraw: the bodies that the last `step` or `advance` moved, and those that were
   * teleported just before it or since. One that has just stopped is listed once more. After `restore`
   * or `loadBytes`, redraw all `bodies()` instead.
   */
  movedBodies(): T.BodyId[] {
    return [...new Set(this.engine().call("moved_bodies").numbers)] as T.BodyId[];
  }

  bodies(): T.BodyId[] {
    return [...this.engine().call("bodies", { awake: boolean }, false).numbers] as T.BodyId[];
  }

  awakeBodies(): T.BodyId[] {
    return [...this.engine().call("bodies", { awake: boolean }, true).numbers] as T.BodyId[];
  }

  /** Where a body touched others at the end of the last step, asleep or not. */
  contacts(body: T.BodyId): T.Contact<S>[] {
    const { vector } = this.read;
    return this.engine()
      .call("contacts", { body: id }, body)
      .rest((r) => ({
        other: r.number(),
        shapes: r.pair(),
        normal: vector(r),
        force: vector(r),
        bonded: r.boolean(),
        points: Array.from({ length: r.number() }, () => vector(r)),
      }));
  }

  setKind(body: T.BodyId, kind: T.BodyKind): void {
    this.engine().call("set_kind", { body: id, kind: this.write.kind }, body, kind);
  }

  /** With `null`, the densities decide. */
  setMass(body: T.BodyId, mass: number | null): void {
    this.engine().call("set_mass", { body: id, mass: optional(number) }, body, mass);
  }

  /** A rate that is left out stays as it is. */
  setDamping(body: T.BodyId, damping: Partial<T.Damping>): void {
    const whole = completed({ damping }, ["damping"], () => this.bodyDetails(body));
    this.engine().call(
      "set_damping",
      { body: id, damping: this.write.damping },
      body,
      whole.damping,
    );
  }

  setGravityScale(body: T.BodyId, scale: number): void {
    this.engine().call("set_gravity_scale", { body: id, scale: number }, body, scale);
  }

  /** The joints that the body has made stay. */
  setSticky(body: T.BodyId, sticky: T.Sticky | null): void {
    const parameters = { body: id, sticky: optional(this.write.sticky) };
    this.engine().call("set_sticky", parameters, body, sticky);
  }

  lockRotation(body: T.BodyId, locked: boolean): void {
    this.engine().call("lock_rotation", { body: id, locked: boolean }, body, locked);
  }

  /** Switches collision between two bodies off, or on again. It lasts until either is removed. */
  setPairCollides(bodyA: T.BodyId, bodyB: T.BodyId, collides: boolean): void {
    const parameters = { bodyA: id, bodyB: id, collides: boolean };
    this.engine().call("set_pair_collides", parameters, bodyA, bodyB, collides);
  }

  /** False if `setPairCollides` has switched it off. It does not look at layers or joints. */
  pairCollides(bodyA: T.BodyId, bodyB: T.BodyId): boolean {
    return this.engine().call("pair_collides", { bodyA: id, bodyB: id }, bodyA, bodyB).boolean();
  }

  /** Changes wake a body by themselves; this keeps it awake for another half second. */
  wake(body: T.BodyId): void {
    this.engine().call("wake", { body: id }, body);
  }

  wakeAll(): void {
    this.engine().call("wake_all");
  }
}
