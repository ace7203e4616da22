// Objects and instances that are drawn where their bodies are.
import { type InstancedMesh, Matrix4, type Object3D, Quaternion, Sphere, Vector3 } from "three";
import type { BodyId, Vec3, World } from "../3d.js";
import { PhysicsError } from "../errors.js";
import { indexOf } from "../ids.js";
import { boolean, refuse } from "../writers.js";
import { checkClass, checkWorld } from "./checks.js";
import { place } from "./frames.js";

/** As `ishigaki/3d` has it, which cannot be imported without its wasm. */
const POSE_LENGTH = 7;
const UNIT = new Vector3(1, 1, 1);
const NOTHING = new Matrix4().makeScale(0, 0, 0);

// Written again for each body, so that none of them makes garbage.
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const matrix = new Matrix4();
const toMesh = new Matrix4();

interface Link {
  body: BodyId;
  /** Whether the object was hidden because its body is gone. */
  hidden: boolean;
  /** The number of the last update that placed it. */
  placedIn: number;
}

interface Instances {
  bodies: readonly BodyId[];
  scales?: readonly Vec3[];
}

/** Keeps three.js objects where their bodies are. Call `update` once a frame, before drawing. */
export class Followers {
  readonly #world: World;
  readonly #links = new Map<Object3D, Link>();
  readonly #instanced = new Map<InstancedMesh, Instances>();
  /** By `indexOf`. A pose alone cannot tell a body from the one that has since taken its index. */
  readonly #living: number[] = [];
  #poses: Float32Array = new Float32Array();
  #updates = 0;

  constructor(world: World) {
    checkWorld(world);
    this.#world = world;
  }

  /** Makes `object` follow `body`, under any parent. It is hidden while the body is gone. */
  add(object: Object3D, body: BodyId): void {
    checkClass("object", object, "Object3D");
    const state = this.#world.body(body);
    if (!("z" in state.position)) refuse("world", this.#world, "one from ishigaki/3d");
    this.remove(object);
    this.#links.set(object, { body, hidden: false, placedIn: this.#updates });
    place(object, position.copy(state.position), rotation.copy(state.rotation));
  }

  /**
   * Makes instance `i` of `mesh` follow `bodies[i]`, at the size `scales[i]`. Both arrays are read
   * at each update, so change them as you like. An instance is hidden while its body is gone.
   */
  addInstances(mesh: InstancedMesh, bodies: readonly BodyId[], scales?: readonly Vec3[]): void {
    checkClass("mesh", mesh, "InstancedMesh");
    if (!Array.isArray(bodies)) refuse("bodies", bodies, "an array of bodies");
    if (scales !== undefined && !Array.isArray(scales)) refuse("scales", scales, "an array");
    checkRoom(mesh, bodies);
    this.remove(mesh);
    this.#instanced.set(mesh, { bodies, scales });
    // three.js measures instances only once, and would cull those that have moved since.
    mesh.boundingSphere = new Sphere(new Vector3(), Infinity);
  }

  /** Leaves an object or an instanced mesh where it is from now on. */
  remove(object: Object3D): void {
    if (this.#links.get(object)?.hidden) object.visible = true;
    this.#links.delete(object);
    const mesh = object as InstancedMesh;
    if (this.#instanced.delete(mesh)) mesh.boundingSphere = null;
  }

  /** Places everything a `fraction` of the way through the last step, as `advance` gives it. */
  update(fraction = 1): void {
    this.#poses = this.#world.poses(fraction);
    this.#living.fill(0);
    // As `bodies()`, without its copy: 90 bytes of garbage a body.
    const { numbers } = this.#world["engine"]().call("bodies", { awake: boolean }, false);
    for (let at = 0; at < numbers.length; at++) {
      this.#living[indexOf(numbers[at] as BodyId)] = numbers[at];
    }
    this.#updates++;
    this.#links.forEach(this.#placeObject);
    this.#instanced.forEach(this.#placeInstances);
  }

  /** Reads a pose into `position` and `rotation`. Returns false if the body is gone. */
  #read(body: BodyId) {
    const index = indexOf(body);
    if (this.#living[index] !== body) return false;
    position.fromArray(this.#poses, index * POSE_LENGTH);
    rotation.fromArray(this.#poses, index * POSE_LENGTH + 3);
    return true;
  }

  readonly #placeObject = (link: Link, object: Object3D) => {
    if (link.placedIn === this.#updates) return;
    link.placedIn = this.#updates;
    // An ancestor that follows a body must move first.
    for (let above = object.parent; above; above = above.parent) {
      const aboveLink = this.#links.get(above);
      if (aboveLink) this.#placeObject(aboveLink, above);
    }
    if (this.#read(link.body)) {
      place(object, position, rotation);
      if (link.hidden) object.visible = true;
      link.hidden = false;
    } else if (object.parent) {
      link.hidden ||= object.visible;
      object.visible = false;
    } else {
      this.remove(object);
    }
  };

  readonly #placeInstances = ({ bodies, scales }: Instances, mesh: InstancedMesh) => {
    checkRoom(mesh, bodies);
    mesh.updateWorldMatrix(true, false);
    toMesh.copy(mesh.matrixWorld).invert();
    for (let slot = 0; slot < bodies.length; slot++) {
      if (this.#read(bodies[slot])) {
        matrix.compose(position, rotation, scale.copy(scales?.[slot] ?? UNIT));
        mesh.setMatrixAt(slot, matrix.premultiply(toMesh));
      } else {
        mesh.setMatrixAt(slot, NOTHING);
      }
    }
    mesh.count = bodies.length;
    mesh.boundingBox = null;
    mesh.instanceMatrix.needsUpdate = true;
  };
}

function checkRoom({ instanceMatrix: { count } }: InstancedMesh, { length }: readonly BodyId[]) {
  if (length <= count) return;
  const cause = `the InstancedMesh has room for ${count} of ${length} bodies`;
  throw new PhysicsError("outOfRange", `${cause}; construct it with a greater count`);
}
