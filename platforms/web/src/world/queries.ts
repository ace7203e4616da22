import type * as T from "../types.js";
import { Masonry } from "./masonry.js";

/** Casts and overlaps. */
export class Queries<S extends T.Space> extends Masonry<S> {
  /** The first shape on the line from `origin` to `origin + travel`. */
  castRay(
    query: { origin: T.Input<S>["vector"]; travel: T.Input<S>["vector"] } & T.Filter,
  ): T.Hit<S> | null {
    const results = this.engine().call("cast_ray", { query: this.write.ray }, query);
    return results.optional(() => this.read.hit(results));
  }

  /** Every shape on that line, nearest first. Each comes once, and so does a mesh. */
  castRayAll(
    query: { origin: T.Input<S>["vector"]; travel: T.Input<S>["vector"] } & T.Filter,
  ): T.Hit<S>[] {
    return this.engine().call("cast_ray_all", { query: this.write.ray }, query).rest(this.read.hit);
  }

  /** The first shape that `shape` meets as it moves by `travel`, without turning. */
  castShape(
    query: T.PlacedShape<T.Input<S>> & { travel: T.Input<S>["vector"] } & T.Filter,
  ): T.Hit<S> | null {
    const results = this.engine().call("cast_shape", { query: this.write.cast }, query);
    return results.optional(() => this.read.hit(results));
  }

  /** Every shape that such a cast meets, nearest first. */
  castShapeAll(
    query: T.PlacedShape<T.Input<S>> & { travel: T.Input<S>["vector"] } & T.Filter,
  ): T.Hit<S>[] {
    const results = this.engine().call("cast_shape_all", { query: this.write.cast }, query);
    return results.rest(this.read.hit);
  }

  /** The shapes that contain `point`, or come `within` a distance of it. */
  pick(query: { point: T.Input<S>["vector"]; within?: number } & T.Filter): T.Overlap[] {
    return this.engine().call("pick", { query: this.write.pick }, query).rest(this.read.overlap);
  }

  /** The shapes that overlap `shape`, or come `within` a distance of it. */
  overlapping(query: T.PlacedShape<T.Input<S>> & { within?: number } & T.Filter): T.Overlap[] {
    const results = this.engine().call("overlapping", { query: this.write.overlap }, query);
    return results.rest(this.read.overlap);
  }

  /** As `overlapping`, with a point and a normal. A mesh or an outline gives one for each facet or piece. */
  collideShape(
    query: T.PlacedShape<T.Input<S>> & { within?: number } & T.Filter,
  ): T.ShapeContact<S>[] {
    const { overlap, vector } = this.read;
    const results = this.engine().call("collide_shape", { query: this.write.overlap }, query);
    return results.rest((r) => ({ ...overlap(r), point: vector(r), normal: vector(r) }));
  }
}
