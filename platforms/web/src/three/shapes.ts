// The collision shape of a three.js geometry.
import { type BufferGeometry, Matrix4 } from "three";
import type { ShapeOptions, Vec3, World } from "../3d.js";
import { refuse } from "../writers.js";
import { checkClass, checkNoneLeft, checkWorld } from "./checks.js";
import { primitiveOf, verticesOf } from "./primitives.js";

/** The most that the engine takes. */
const MOST_HULL_VERTICES = 255;

export interface ShapeOfOptions {
  /** Such as `mesh.scale`. Default 1. */
  scale?: Vec3;
  /**
   * What it becomes if it is no primitive: its convex `hull`, the default, or a `mesh`, which keeps
   * its hollows but cannot be on a dynamic body.
   */
  otherwise?: "hull" | "mesh";
}

/**
 * A geometry's shape and that shape's place, to spread into `addBody` or `addShape`. A hull or a
 * mesh is added to the world at each call, so keep the result for all bodies that are alike.
 */
export function shapeOf(
  world: World,
  geometry: BufferGeometry,
  options: ShapeOfOptions = {},
): ShapeOptions {
  const { scale = { x: 1, y: 1, z: 1 }, otherwise = "hull", ...unknown } = options;
  checkWorld(world);
  checkNoneLeft(unknown, "scale and otherwise");
  if (![scale?.x, scale?.y, scale?.z].every((factor) => Number.isFinite(factor) && factor !== 0)) {
    refuse("options.scale", scale, "{ x, y, z }, each finite and not 0");
  }
  if (otherwise !== "hull" && otherwise !== "mesh") {
    refuse("options.otherwise", otherwise, '"hull" or "mesh"');
  }
  return shapeUnder(world, geometry, new Matrix4().makeScale(scale.x, scale.y, scale.z), otherwise);
}

/** As `shapeOf`, for a geometry that any `transform` takes into the body's frame. */
export function shapeUnder(
  world: World,
  geometry: BufferGeometry,
  transform: Matrix4,
  otherwise: "hull" | "mesh",
): ShapeOptions {
  checkClass("geometry", geometry, "BufferGeometry");
  const { attributes, index, drawRange } = geometry;
  if (!attributes.position?.count) {
    refuse("geometry.attributes.position", attributes.position, "a geometry that has vertices");
  }
  const vertices = verticesOf(geometry).map((vertex) => vertex.applyMatrix4(transform));
  const all = Array.from(index?.array ?? vertices.keys());
  const drawn = all.slice(drawRange.start, drawRange.start + drawRange.count);

  const primitive = drawn.length === all.length && primitiveOf(geometry, vertices);
  if (primitive) return primitive;
  if (otherwise === "mesh") return { shape: world.addMesh(vertices, drawn) };
  // Geometries may share one buffer of vertices, of which each draws its own part.
  const points = [...new Set(drawn)].map((at) => vertices[at]);
  return { shape: world.addGeometry({ kind: "hull", points, maxVertices: MOST_HULL_VERTICES }) };
}
