import type { Geometry, GeometryOptions, Points } from "../geometry.js";
import type * as I from "../inputs.js";
import type * as R from "../readings.js";
import { readShape } from "../readings.js";
import type * as T from "../types.js";
import { completed, id, ifDefined } from "../writers.js";
import { Motion } from "./motion.js";

/** The shapes of bodies, and the geometry that they share. */
export class Shapes<S extends T.Space> extends Motion<S> {
  /** Builds and keeps a hull, a mesh, a height field, or in 2D an outline or a chain. */
  addGeometry(options: GeometryOptions<T.Input<S>>): Geometry {
    const results = this.engine().call("add_geometry", { geometry: this.write.geometry }, options);
    return { kind: "geometry", id: results.number() };
  }

  /** Adds the convex hull of any cloud of points, in the frame that they are in: a polygon in 2D. */
  addHull(points: Points<T.Input<S>>): Geometry {
    return this.addGeometry({ kind: "hull", points });
  }

  /** Adds a mesh for fixed and kinematic bodies, solid from both sides. */
  addMesh(vertices: Points<T.Input<S>>, indices?: ArrayLike<number> | null): Geometry {
    return this.addGeometry({ kind: "mesh", vertices, indices });
  }

  geometries(): Geometry[] {
    return this.engine()
      .call("geometries")
      .rest((r) => ({ kind: "geometry", id: r.number() }));
  }

  /** Frees geometry that no body has a shape of. */
  removeGeometry(geometry: Geometry): void {
    this.engine().call("remove_geometry", { geometry: this.write.shape }, geometry);
  }

  /** For drawing: the corners of each triangle, or in 2D the ends of each edge, in its own frame. */
  facets(geometry: Geometry): Float32Array {
    return new Float32Array(
      this.engine().call("facets", { geometry: this.write.shape }, geometry).numbers,
    );
  }

  /** Gives a body another shape. Its mass and inertia follow. */
  addShape(body: T.BodyId, options: I.ShapeInput<S>): T.ShapeId {
    const parameters = { body: id, options: this.write.newShape };
    return this.engine().call("add_shape", parameters, body, options).number();
  }

  /** Its body, and all that `addShape` and `updateShape` have set. */
  shape(shape: T.ShapeId): R.ShapeState<S> {
    return readShape(this.engine().call("shape", { shape: id }, shape), this.space);
  }

  /** Changes a shape's size, place, material or layers. */
  updateShape(shape: T.ShapeId, changes: I.ShapeUpdate<S>): void {
    const parameters = { shape: id, changes: this.write.shapeChanges };
    this.engine().call(
      "update_shape",
      parameters,
      shape,
      completed(changes, ["layers"], () => this.shape(shape)),
    );
  }

  /** Removes a shape from a body that has others. */
  removeShape(shape: T.ShapeId): void {
    this.engine().call("remove_shape", { shape: id }, shape);
  }

  /** For debugging: the two ends of each line that outlines a shape or shows a joint, of all bodies or of one. */
  outlines(body?: T.BodyId): Float32Array {
    return new Float32Array(this.engine().call("outlines", { body: ifDefined(id) }, body).numbers);
  }
}
