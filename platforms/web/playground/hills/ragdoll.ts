// A wooden doll of twelve bodies and eleven joints. It faces −x, and balances until it is touched.
import type { BodyId, JointInput } from "ishigaki/3d";
import * as three from "three";
import { solid } from "../shared/meshes.js";
import type { Cast } from "./cast.js";

const WOOD = 0xe8cf9f;
/** In N m. A little friction makes a body limp and not loose. */
const JOINT_FRICTION = 3;
const UP = new three.Vector3(0, 1, 0);

/** Stands a doll on `feet`, and returns its head. */
export function addRagdoll(cast: Cast, feet: three.Vector3, shirt: three.Color): BodyId {
  const at = (y: number, z = 0) => new three.Vector3(0, y, z).add(feet);

  function capsule(
    from: three.Vector3,
    to: three.Vector3,
    radius: number,
    colour: three.ColorRepresentation,
  ) {
    const mesh = solid(new three.CapsuleGeometry(radius, from.distanceTo(to), 3, 10), colour);
    mesh.position.lerpVectors(from, to, 0.5);
    mesh.quaternion.setFromUnitVectors(UP, to.clone().sub(from).normalize());
    return mesh;
  }
  const bone = (mesh: three.Mesh) => cast.embody(mesh, { friction: 0.6 });

  // Bones overlap where they are joined, so those two must not collide.
  const join = (joint: JointInput) =>
    cast.world.addJoint({ ...joint, friction: JOINT_FRICTION, collide: false });
  const socket = (bodyA: BodyId, bodyB: BodyId, anchor: three.Vector3, swingLimit: number) =>
    join({ kind: "ball", bodyA, bodyB, anchor, axis: UP, swingLimit, limits: [-0.5, 0.5] });
  /** It bends one way only: anticlockwise about z if `way` is 1. */
  const hinge = (bodyA: BodyId, bodyB: BodyId, anchor: three.Vector3, way: number) =>
    join({ kind: "hinge", bodyA, bodyB, anchor, axis: [0, 0, way], limits: [0, 2.4] });

  const hips = bone(capsule(at(0.95, -0.06), at(0.95, 0.06), 0.12, WOOD));
  const belly = bone(capsule(at(1.13, -0.05), at(1.13, 0.05), 0.12, shirt));
  const chest = bone(capsule(at(1.33, -0.07), at(1.33, 0.07), 0.135, shirt));
  const head = bone(capsule(at(1.59), at(1.64), 0.115, WOOD));
  socket(hips, belly, at(1.04), 0.4);
  socket(belly, chest, at(1.23), 0.4);
  socket(chest, head, at(1.48), 0.6);

  for (const side of [-1, 1]) {
    const [shoulder, elbow, hand] = [1.38, 1.1, 0.83].map((y) => at(y, 0.26 * side));
    const arm = bone(capsule(shoulder, elbow, 0.058, shirt));
    socket(chest, arm, shoulder, 2.4);
    hinge(arm, bone(capsule(elbow, hand, 0.048, WOOD)), elbow, -1);

    const [hip, knee, ankle] = [0.86, 0.48, 0.1].map((y) => at(y, 0.1 * side));
    const thigh = bone(capsule(hip, knee, 0.078, WOOD));
    const shin = capsule(knee, ankle, 0.062, WOOD);
    const shoe = solid(new three.BoxGeometry(0.25, 0.08, 0.11), WOOD);
    shoe.position.copy(at(0.04, 0.1 * side)).x -= 0.04;
    socket(hips, thigh, hip, 1.4);
    hinge(thigh, bone(shin.attach(shoe)), knee, 1);
  }
  return head;
}
