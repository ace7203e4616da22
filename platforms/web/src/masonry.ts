// Laying a structure's stones in a world, and what is told about each.
import type { Dimension } from "./dimension.js";
import type { Results } from "./engine.js";
import { PhysicsError } from "./errors.js";
import type { Geometry } from "./geometry.js";
import type { BodyInput } from "./inputs.js";
import type { AnyShape, Input, BodyId, BodyOptions, Placement, Space } from "./types.js";
import type { Shapes } from "./world/shapes.js";
import { fieldsOf, optional, refuse, someOf, type Writer } from "./writers.js";

const BRICK_PARTS = ["wall", "lintel", "merlon", "tower", "dome", "capstone", "pyramid"] as const;
const PARTS = [...BRICK_PARTS, "voussoir", "pier", "gable", "quoin", "core"] as const;

/** What a stone is a part of. Skewbacks, a vault's walls and a dome's drum are `pier`. More may be added. */
export type Part = (typeof PARTS)[number];

/** What every brick of a structure is given. */
export type BrickOptions<S extends Space> = Omit<BodyOptions<S>, "shape" | "position" | "rotation">;

interface Footing {
  /** The parts whose stones are fixed bodies, such as `["pier"]`. */
  fixed?: readonly Part[];
}

/** What every stone of a structure is given. */
export interface StoneOptions<S extends Space> extends BrickOptions<S>, Footing {}

export type StoneInput<S extends Space> = Omit<BodyInput<S>, "shape" | "position" | "rotation"> &
  Footing;

interface Laid<S extends Space, P> extends Required<Placement<S>> {
  body: BodyId;
  course: number;
  part: P;
}

/** A brick, as it was laid. */
export interface Brick<S extends Space> extends Laid<S, (typeof BRICK_PARTS)[number]> {
  halfExtents: S["vector"];
}

/** A stone, as it was laid: a box, or the convex `hull` of `corners`, which are in its own frame. */
export type Stone<S extends Space> = Laid<S, Part> &
  (
    | { halfExtents: S["vector"]; corners: null; hull: null }
    | { halfExtents: null; corners: S["vector"][]; hull: Geometry }
  );

export interface Stonework<S extends Space> {
  /** From the bottom up. */
  stones: Stone<S>[];
  /** One for all the stones that are cut alike. Once their bodies are gone, `removeGeometry` frees it. */
  hulls: Geometry[];
}

/** A stone that is yet to be laid. */
type Cut<S extends Space> = Omit<Stone<S>, "body" | "hull">;

/** @internal */
export const readCuts = <S extends Space>(results: Results, read: Dimension<S>["read"]) =>
  results.rest((r): Cut<S> => {
    const placed = { position: read.vector(r), rotation: read.rotation(r) };
    const [course, part, length] = [r.number(), PARTS[r.number()], r.number()];
    return {
      ...placed,
      course,
      part,
      halfExtents: length ? null : read.vector(r),
      corners: length ? Array.from({ length }, () => read.vector(r)) : null,
    };
  });

/** @internal Checks the form of the options, with the writer of a body's. */
export function checkStoneOptions(options: unknown, writeBody: Writer) {
  const { fixed, ...settings } = fieldsOf(options, "options");
  optional(someOf(PARTS))([], fixed, "options.fixed");
  const anyStone = { shape: { kind: "ball", radius: 1 }, position: null, rotation: null };
  writeBody([], { ...settings, ...anyStone }, "options");
}

/** @internal Refuses the options of a body that a structure decides for each stone. */
export function checkUnplaced(options: unknown) {
  const { shape, position, rotation } = fieldsOf(options, "options");
  if (shape !== undefined) refuse("options.shape", shape, "none: the structure decides it");
  for (const [key, given] of Object.entries({ position, rotation })) {
    if (given !== undefined) refuse(`options.${key}`, given, `it as structure.${key}`);
  }
}

/** @internal Adds all of the stones, or none. */
export function layStones<S extends Space>(
  world: Shapes<S>,
  cuts: Cut<S>[],
  options: StoneInput<S>,
): Stonework<S> {
  const { fixed, ...settings } = options;
  const stones: Stone<S>[] = [];
  const hulls = new Map<string, Geometry>();
  const hullOf = (corners: S["vector"][]) => {
    const key = JSON.stringify(corners);
    if (!hulls.has(key)) hulls.set(key, world.addHull(corners));
    return hulls.get(key)!;
  };
  try {
    for (const cut of cuts) {
      const { position, rotation, halfExtents, corners, part } = cut;
      const hull = corners && hullOf(corners);
      const shape: AnyShape<Input<S>> = hull ?? { kind: "cuboid", halfExtents: halfExtents! };
      const kind = fixed?.includes(part) ? "fixed" : settings.kind;
      const body = world.addBody({ ...settings, kind, shape, position, rotation });
      stones.push({ ...cut, body, hull } as Stone<S>);
    }
  } catch (error) {
    for (const { body } of stones) world.removeBody(body);
    for (const hull of hulls.values()) world.removeGeometry(hull);
    throw error;
  }
  return { stones, hulls: [...hulls.values()] };
}

/** @internal As `layStones`, for a structure that must be all boxes. */
export function layBricks<S extends Space>(
  world: Shapes<S>,
  cuts: Cut<S>[],
  options: StoneInput<S>,
): Brick<S>[] {
  if (cuts.some((cut) => cut.corners)) {
    const message = "the structure has stones that are not boxes; call addStonework";
    throw new PhysicsError("unsupported", message);
  }
  const { stones } = layStones(world, cuts, options);
  return stones.map(({ corners: _corners, hull: _hull, ...brick }) => brick as Brick<S>);
}
