// The meshes that the 3D demos are drawn with.
import type { BodyId, Geometry, World } from "ishigaki/3d";
import type { Followers } from "ishigaki/three";
import * as three from "three";

/** A matt mesh of one colour that casts and takes shadows. */
export function solid(geometry: three.BufferGeometry, color: three.ColorRepresentation) {
  const mesh = new three.Mesh(geometry, new three.MeshLambertMaterial({ color }));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** The triangles of a hull, a mesh or a height field, just as the engine has them. */
export function facetsOf(world: World, shape: Geometry) {
  const geometry = new three.BufferGeometry();
  geometry.setAttribute("position", new three.BufferAttribute(world.facets(shape), 3));
  geometry.computeVertexNormals();
  return geometry;
}

/** Takes every `solid` out of a group, and frees what it holds on the GPU. */
export function empty(group: three.Object3D) {
  for (const mesh of group.getObjectsByProperty("isMesh", true) as ReturnType<typeof solid>[]) {
    mesh.geometry.dispose();
    mesh.material.dispose();
  }
  group.clear();
}

/** Up to `capacity` bodies that share a geometry, drawn in one call. */
export class Crowd extends three.InstancedMesh {
  readonly bodies: BodyId[] = [];
  readonly #scales: three.Vector3[] = [];

  constructor(
    followers: Followers,
    geometry: three.BufferGeometry,
    material: three.Material,
    capacity: number,
  ) {
    super(geometry, material, capacity);
    this.castShadow = this.receiveShadow = true;
    this.paint(0, new three.Color());
    followers.addInstances(this, this.bodies, this.#scales);
  }

  get isFull() {
    return this.bodies.length === this.instanceMatrix.count;
  }

  enlist(body: BodyId, scale: three.Vector3, colour: three.Color) {
    const slot = this.bodies.push(body) - 1;
    this.#scales[slot] = scale;
    this.paint(slot, colour);
  }

  paint(slot: number, colour: three.Color) {
    this.setColorAt(slot, colour);
    this.instanceColor!.needsUpdate = true;
  }
}
