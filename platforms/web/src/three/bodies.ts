// A body made from the meshes of a three.js object.
import { type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from "three";
import type { BodyId, BodyInput, ShapeInput, ShapeOptions, World } from "../3d.js";
import { refuse } from "../writers.js";
import { checkClass, checkWorld } from "./checks.js";
import { poseOf } from "./frames.js";
import { shapeUnder } from "./shapes.js";

const FROM_OBJECT = ["shape", "position", "rotation", "localPosition", "localRotation"] as const;

/** The options of `addBody`, less those that the object decides. */
export type BodyForOptions = Omit<BodyInput, (typeof FROM_OBJECT)[number]>;

/** The options that `addShape` does not take. The type keeps the list whole. */
const BODY_ONLY: Record<Exclude<keyof BodyForOptions, keyof ShapeInput>, true> = {
  kind: true,
  velocity: true,
  angularVelocity: true,
  mass: true,
  damping: true,
  gravityScale: true,
  lockRotation: true,
  sticky: true,
  tag: true,
};

function meshesOf(object: Object3D) {
  const meshes = object.getObjectsByProperty("isMesh", true) as Mesh[];
  if (!meshes.length) refuse("object", object, "a mesh, or an object that has meshes under it");
  if (meshes.some((mesh) => (mesh as InstancedMesh).isInstancedMesh)) {
    refuse("object", object, "no InstancedMesh; give each instance a body made with shapeOf");
  }
  return meshes;
}

/**
 * Adds a body where `object` stands, with a shape for each mesh in it, at the size that it is drawn.
 * What is no primitive becomes a convex hull on a dynamic body, and a mesh on any other.
 */
export function addBodyFor(world: World, object: Object3D, options: BodyForOptions = {}): BodyId {
  checkWorld(world);
  checkClass("object", object, "Object3D");
  for (const key of FROM_OBJECT) {
    const given = (options as BodyInput)[key];
    if (given !== undefined) refuse(`options.${key}`, given, "none: the object decides it");
  }
  const pose = poseOf(object);
  const toBody = new Matrix4().compose(pose.position, pose.rotation, new Vector3(1, 1, 1)).invert();
  const otherwise = (options.kind ?? "dynamic") === "dynamic" ? "hull" : "mesh";
  const material = Object.fromEntries(
    Object.entries(options).filter(([key]) => !(key in BODY_ONLY)),
  );
  object.updateWorldMatrix(false, true);

  const parts: ShapeOptions[] = [];
  let body: BodyId | undefined;
  try {
    for (const { geometry, matrixWorld } of meshesOf(object)) {
      parts.push(shapeUnder(world, geometry, toBody.clone().multiply(matrixWorld), otherwise));
    }
    body = world.addBody({ ...options, ...pose, ...parts[0] });
    for (const part of parts.slice(1)) world.addShape(body, { ...material, ...part });
    return body;
  } catch (error) {
    // A refused call changes nothing.
    if (body) world.removeBody(body);
    for (const { shape } of parts) if (shape.kind === "geometry") world.removeGeometry(shape);
    throw error;
  }
}
