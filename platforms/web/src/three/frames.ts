// Between an object's place under its parent and a body's place in the world. It makes no garbage.
import { Matrix4, type Object3D, Quaternion, Vector3 } from "three";

const IDENTITY = new Matrix4();
const inverse = new Matrix4();
const parentRotation = new Quaternion();
const parentScale = new Vector3();
const unused = new Vector3();

/** Returns the parent's matrix, and leaves its parts in `parentRotation` and `parentScale`. */
function readParent({ parent }: Object3D) {
  parent?.updateWorldMatrix(true, false);
  const matrix = parent?.matrixWorld ?? IDENTITY;
  matrix.decompose(unused, parentRotation, parentScale);
  return matrix;
}

/** `decompose` puts any mirroring on x. Seen in that mirror, turns about y and z run backwards. */
const throughParentMirror = (turn: Quaternion) =>
  parentScale.x < 0 ? turn.set(turn.x, -turn.y, -turn.z, turn.w) : turn;

/** The pose of a body that stands where `object` does. */
export function poseOf(object: Object3D) {
  const position = object.position.clone().applyMatrix4(readParent(object));
  const rotation = throughParentMirror(object.quaternion.clone()).premultiply(parentRotation);
  return { position, rotation: rotation.normalize() };
}

/** The inverse of `poseOf`: moves `object` to a pose in the world, and keeps its scale. */
export function place(object: Object3D, position: Vector3, rotation: Quaternion) {
  object.position.copy(position).applyMatrix4(inverse.copy(readParent(object)).invert());
  object.quaternion.copy(throughParentMirror(parentRotation.invert().multiply(rotation)));
  object.updateMatrix();
}
