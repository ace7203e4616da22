// The engine's own view of a world, as lines.
import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments } from "three";
import type { World } from "../3d.js";
import { checkWorld } from "./checks.js";

/** The outline of every shape, drawn over the scene. Add it to the scene itself. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #world: World;

  constructor(world: World) {
    checkWorld(world);
    const overAll = { depthTest: false, transparent: true, fog: false, toneMapped: false };
    super(new BufferGeometry(), new LineBasicMaterial({ color: 0xff00aa, ...overAll }));
    this.#world = world;
    this.frustumCulled = false;
  }

  /** Shows the world as its last step left it. It does nothing while `visible` is false. */
  update(): void {
    if (!this.visible) return;
    const ends = this.#world.outlines();
    let position = this.geometry.getAttribute("position") as BufferAttribute | undefined;
    if (!position || position.array.length < ends.length) {
      // A buffer cannot grow once it is on the GPU.
      this.geometry.dispose();
      position = new BufferAttribute(new Float32Array(2 * ends.length), 3);
      this.geometry.setAttribute("position", position);
    }
    position.set(ends).needsUpdate = true;
    this.geometry.setDrawRange(0, ends.length / 3);
  }

  /** Lines are no part of the scene, so they never come between a `Raycaster` and a mesh. */
  override raycast(): void {}

  /** Frees what it holds on the GPU. */
  override dispose(): void {
    // Older releases of three.js have none.
    super.dispose?.();
    this.geometry.dispose();
    this.material.dispose();
  }
}
