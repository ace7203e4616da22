// Recognises three.js's boxes, spheres, capsules and cylinders, wherever they have been moved to.
import { type BufferGeometry, Matrix4, Quaternion, Vector3 } from "three";
import type { AnyShape } from "../3d.js";

/** The share of a size by which vertices, which are `f32`, may miss and still count as exact. */
const TOLERANCE = 1e-4;
/** A cylinder of so few sides is meant as a prism. */
const MOST_PRISM_SIDES = 8;

type Parameters = Record<string, number>;
type Primitive = BufferGeometry & {
  parameters: Parameters;
  constructor: { fromJSON(parameters: Parameters): BufferGeometry };
};

const isClose = (a: number, b: number) => Math.abs(a - b) <= TOLERANCE * Math.max(a, b);
const isEven = ({ x, y, z }: Vector3) => isClose(x, y) && isClose(x, z);
const isFullTurn = (angle: number) => isClose(angle, 2 * Math.PI);

/** By a geometry's `type`: its shape at a `scale`, or false if the engine has none that is exact. */
const SHAPES: Record<string, (given: Parameters, scale: Vector3) => AnyShape | false> = {
  BoxGeometry: ({ width, height, depth }, { x, y, z }) => ({
    kind: "cuboid",
    halfExtents: { x: (x * width) / 2, y: (y * height) / 2, z: (z * depth) / 2 },
  }),
  RoundedBoxGeometry({ width, height, depth, radius }, scale) {
    const [x, y, z] = [width, height, depth].map((size) => scale.x * (size / 2 - radius));
    const hasCore = Math.min(x, y, z) > 0;
    const sizes = { halfExtents: { x, y, z }, radius: scale.x * radius };
    return isEven(scale) && hasCore && { kind: "roundedCuboid", ...sizes };
  },
  SphereGeometry({ radius, phiLength, thetaStart, thetaLength }, scale) {
    const isWhole = isFullTurn(phiLength) && thetaStart === 0 && thetaLength >= Math.PI;
    return isEven(scale) && isWhole && { kind: "ball", radius: scale.x * radius };
  },
  // Older releases of three.js call its height a length.
  CapsuleGeometry({ radius, length, height = length }, scale) {
    const sizes = { halfLength: (scale.x * height) / 2, radius: scale.x * radius };
    return isEven(scale) && { kind: "capsule", ...sizes };
  },
  CylinderGeometry(given, { x, y, z }) {
    const { radiusTop, radiusBottom, height, radialSegments, openEnded, thetaLength } = given;
    const isRound = isClose(x, z) && radialSegments > MOST_PRISM_SIDES && isFullTurn(thetaLength);
    const sizes = { halfLength: (y * height) / 2, radius: x * radiusTop };
    return isRound && !openEnded && radiusTop === radiusBottom && { kind: "cylinder", ...sizes };
  },
};

/** Reads through the attribute, so that interleaved and quantised buffers give true positions. */
export function verticesOf({ attributes: { position } }: BufferGeometry) {
  const read = (_: unknown, index: number) => new Vector3().fromBufferAttribute(position, index);
  return Array.from({ length: position.count }, read);
}

/** Σ left rightᵀ, in homogeneous coordinates. */
function sumOfProducts(left: Vector3[], right: Vector3[]) {
  const sum = new Matrix4().multiplyScalar(0);
  for (const [index, vertex] of left.entries()) {
    const [rows, columns] = [vertex, right[index]].map((each) => [...each, 1]);
    for (let at = 0; at < 16; at++) sum.elements[at] += rows[at % 4] * columns[at >> 2];
  }
  return sum;
}

/**
 * The exact shape of a geometry whose `vertices` are given in the body's frame, if it has one.
 * `parameters` go stale when a geometry is turned, moved or edited. So the primitive is made anew,
 * and must fit the vertices after a scaling, a turn and a shift, which least squares find.
 */
export function primitiveOf(geometry: BufferGeometry, vertices: Vector3[]) {
  const { type, parameters, constructor } = geometry as Primitive;
  if (!(type in SHAPES)) return undefined;
  const fresh = verticesOf(constructor.fromJSON(parameters));
  if (fresh.length !== vertices.length) return undefined;

  const fit = sumOfProducts(vertices, fresh).multiply(sumOfProducts(fresh, fresh).invert());
  const [localPosition, localRotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  fit.decompose(localPosition, localRotation, scale);
  // Composing it again drops any shear, and the vertices then miss.
  fit.compose(localPosition, localRotation.normalize(), scale);
  const slack = TOLERANCE * vertices[0].distanceTo(localPosition);
  const fits = fresh.every((at, index) => at.applyMatrix4(fit).distanceTo(vertices[index]) < slack);
  // Each of these shapes is its own mirror image.
  const shape = fits && SHAPES[type](parameters, scale.setX(Math.abs(scale.x)));
  return shape ? { shape, localPosition, localRotation } : undefined;
}
