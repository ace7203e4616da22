import type * as I from "../inputs.js";
import type * as R from "../readings.js";
import { readJointDetails } from "../readings.js";
import type * as T from "../types.js";
import { completed, id } from "../writers.js";
import { Shapes } from "./shapes.js";

/** The settings that are groups of numbers. */
const GROUPS = ["motor", "motorTo", "spring", "softness", "stiffness", "steering"];

/** Joints. */
export class Joints<S extends T.Space> extends Shapes<S> {
  /** Joins two bodies, as they are placed now. */
  addJoint(options: I.JointInput<S>): T.JointId {
    return this.engine().call("add_joint", { joint: this.write.joint }, options).number();
  }

  /** Changes the settings that are given, keeps the others, and wakes the bodies. */
  updateJoint(joint: T.JointId, changes: I.JointUpdate<S>): void {
    const parameters = { joint: id, changes: this.write.jointChanges };
    const whole = completed(changes, GROUPS, () => this.jointDetails(joint));
    // Both ways to soften a joint are one setting, and either takes it off.
    const rigid = whole?.stiffness === null && {
      stiffness: undefined,
      softness: whole.softness ?? null,
    };
    this.engine().call("update_joint", parameters, joint, rigid ? { ...whole, ...rigid } : whole);
  }

  removeJoint(joint: T.JointId): void {
    this.engine().call("remove_joint", { joint: id }, joint);
  }

  hasJoint(joint: T.JointId): boolean {
    return this.engine().call("has_joint", { joint: id }, joint).boolean();
  }

  joint(joint: T.JointId): T.JointState<S> {
    const results = this.engine().call("joint", { joint: id }, joint);
    const { vector, rotation, angular } = this.read;
    const measure = () => results.optional(() => results.number());
    return {
      bodyA: results.optional(() => results.number<T.BodyId>()),
      bodyB: results.number(),
      anchors: [vector(results), vector(results)],
      force: vector(results),
      torque: angular(results),
      angle: measure(),
      position: measure(),
      reference: results.optional(() => rotation(results)),
      swing: measure(),
      steeringAngle: measure(),
    };
  }

  /** Its kind, and all that `addJoint` and `updateJoint` have set. */
  jointDetails(joint: T.JointId): R.JointDetails<S> {
    return readJointDetails(this.engine().call("joint_settings", { joint: id }, joint), this.space);
  }

  /** Whether one joint joins the two. */
  areJoined(bodyA: T.BodyId, bodyB: T.BodyId): boolean {
    return this.engine().call("are_joined", { bodyA: id, bodyB: id }, bodyA, bodyB).boolean();
  }

  joints(): T.JointId[] {
    return [...this.engine().call("joints").numbers] as T.JointId[];
  }

  /** The bodies that any number of joints lead to from `body`, itself first. */
  joinedGroup(body: T.BodyId): T.BodyId[] {
    return [...this.engine().call("joined_group", { body: id }, body).numbers] as T.BodyId[];
  }
}
