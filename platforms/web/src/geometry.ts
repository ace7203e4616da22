// Hulls, outlines, meshes and height fields: what describes them, and how that is written.
import type { In3D, Space } from "./types.js";
import { allOptional, boolean, byte, count, list, number, object } from "./writers.js";
import { optional, pair, union, type Writer } from "./writers.js";

/** Names geometry that a world keeps. It is a shape, for any number of that world's bodies. */
export interface Geometry {
  kind: "geometry";
  id: number & { readonly __id: "geometry" };
}

/** Vectors, or all their numbers in one array, such as a three.js position attribute's. */
export type Points<S extends Space> = readonly S["vector"][] | ArrayLike<number>;

/** What a facet is made of. It takes the place of its shape's numbers. */
export interface Material {
  friction: number;
  restitution: number;
  rollingResistance?: number;
}

/** For a surface, which has no inside, and serves fixed and kinematic bodies. */
interface Surface {
  /**
   * Solid only from the front: where a triangle goes anticlockwise, on the right of a segment with y up,
   * and above a height field. Default false.
   */
  oneSided?: boolean;
  /** Up to 255. */
  materials?: readonly Material[];
  /** Which of them each facet has; on a height field, each cell. */
  materialIndices?: ArrayLike<number>;
}

export type GeometryOptions<S extends Space> =
  | {
      kind: "hull";
      points: Points<S>;
      /** Grows it all round, which rounds its edges. */
      radius?: number;
      /** Simplifies it to at most so many, up to 255. Without this, a hull of more is refused. */
      maxVertices?: number;
    }
  | (Surface & {
      kind: "mesh";
      vertices: Points<S>;
      /** Three for each triangle, or in 2D two for each segment. By default, the vertices in turn. */
      indices?: ArrayLike<number> | null;
    })
  | (Surface & {
      kind: "heightField";
      /** Row by row. The first is over the origin, and rows run along x. */
      heights: ArrayLike<number>;
      /** Whether each cell is left out. */
      holes?: readonly boolean[];
    } & In3D<S, { columns: number; spacing: [x: number, z: number] }, { spacing: number }>)
  | In3D<
      S,
      never,
      /** A polygon that may be concave, for bodies of any kind. */
      | { kind: "outline"; points: Points<S> }
      | (Surface & { kind: "chain"; points: Points<S>; closed?: boolean })
    >;

/** @internal */
export function geometryWriter(vector: Writer, axes: number): Writer {
  const [vectors, numbers] = [list(vector), list(number, axes)];
  const points: Writer = (out, value, name) =>
    (typeof (value as unknown[])?.[0] === "object" ? vectors : numbers)(out, value, name);
  const material = object({
    friction: number,
    restitution: number,
    rollingResistance: optional(number),
  });
  const surface = allOptional({
    oneSided: boolean,
    materials: list(material),
    materialIndices: list(byte),
  });
  const holes = optional(list(boolean));
  const field = (grid: Record<string, Writer>) => ({
    heights: list(number),
    ...grid,
    holes,
    ...surface,
  });
  return union({
    hull: { points, radius: optional(number), maxVertices: optional(count) },
    mesh: { vertices: points, indices: optional(list(count)), ...surface },
    ...(axes === 3
      ? { heightField: field({ columns: count, spacing: pair(number) }) }
      : {
          heightField: field({ spacing: number }),
          outline: { points },
          chain: { points, closed: optional(boolean), ...surface },
        }),
  });
}
