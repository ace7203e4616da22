// The line of thrust, drawn on both faces of the arch from the loads that the engine reports.
import type { Load } from "ishigaki/3d";
import * as three from "three";
import { DEPTH } from "./table.js";

/** A joint counts as a hinge once its thrust is this share of the way from its middle to its edge. */
const HINGED = 0.98;
const UP = new three.Vector3(0, 1, 0);
const MOST_PIECES = 128;

const instances = (geometry: three.BufferGeometry, color: number) => {
  const mesh = new three.InstancedMesh(
    geometry,
    new three.MeshBasicMaterial({ color }),
    MOST_PIECES,
  );
  mesh.frustumCulled = false;
  return mesh;
};

export class ThrustLine extends three.Group {
  readonly #rods = instances(new three.CylinderGeometry(0.018, 0.018, 1, 8), 0xd6280e);
  readonly #dots = instances(new three.SphereGeometry(0.06, 16, 8), 0x27221c);

  constructor() {
    super();
    this.add(this.#rods, this.#dots);
  }

  /** Returns the number of hinges. */
  trace(loads: Load[]) {
    const bearing = ({ point }: Load) => Math.atan2(point.x, point.y);
    const joints = loads
      .filter((load) => load.centerOfPressure)
      .toSorted((a, b) => bearing(a) - bearing(b));
    // Where the line runs along a face for two joints, the hinge is at the one that it is nearer to.
    const isHinge = ({ hinging }: Load, index: number) =>
      hinging > Math.max(HINGED, joints[index - 1]?.hinging ?? 0) &&
      hinging >= (joints[index + 1]?.hinging ?? 0);
    const hinges = joints.filter(isHinge);

    const piece = new three.Object3D();
    this.#rods.count = this.#dots.count = 0;
    for (const face of [DEPTH / 2, -DEPTH / 2]) {
      const onFace = (load: Load) => new three.Vector3().copy(load.centerOfPressure!).setZ(face);
      for (let index = 1; index < joints.length; index++) {
        const [from, to] = [onFace(joints[index - 1]), onFace(joints[index])];
        piece.position.lerpVectors(from, to, 0.5);
        piece.scale.y = from.distanceTo(to);
        piece.quaternion.setFromUnitVectors(UP, to.sub(from).normalize());
        piece.updateMatrix();
        this.#rods.setMatrixAt(this.#rods.count++, piece.matrix);
      }
      for (const hinge of hinges) {
        this.#dots.setMatrixAt(this.#dots.count++, piece.matrix.makeTranslation(onFace(hinge)));
      }
    }
    this.#rods.instanceMatrix.needsUpdate = this.#dots.instanceMatrix.needsUpdate = true;
    return hinges.length;
  }
}
