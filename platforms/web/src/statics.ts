// What a world tells about a structure at rest: its loads, and its mistakes.
import type { Dimension } from "./dimension.js";
import type { Results } from "./engine.js";
import { indexOf } from "./ids.js";
import type { BodyId, Space } from "./types.js";

/**
 * What the joint between two stones bears, as the last step or `settle` left it. The four shares say
 * how near it is to giving way in each manner: 0 is unloaded, and 1 is the limit.
 */
export interface Load<S extends Space> {
  /** The body that the force is on, then the one that exerts it. */
  bodies: [BodyId, BodyId];
  /** The middle of the joint. */
  point: S["vector"];
  /** The unit vector across the joint, into the first body. */
  normal: S["vector"];
  /** In 2D, its length. Once it has opened wide, only its hinge is left. */
  area: number;
  /** On the first body, friction included. */
  force: S["vector"];
  /** On the first body, about `point`. */
  torque: S["angular"];
  /** Where the line of thrust crosses the joint, or `null` if it is pulled apart. Mortar can hold it outside. */
  centerOfPressure: S["vector"] | null;
  /** Whether mortar joins the two. */
  bonded: boolean;
  /** The shear or the torsion, over what friction and mortar hold. */
  sliding: number;
  /** How far the centre of pressure lies from the middle towards the edge. At 1, a dry joint opens. */
  hinging: number;
  /** The greatest pull in its mortar, over the tensile strength; 0 for a dry joint. */
  cracking: number;
  /** The greatest pressure in its mortar, over the crushing strength; 0 for a dry joint. */
  crushing: number;
  /** The greatest of the shares by which it can fail. Mortar does not hinge until it has cracked. */
  utilization: number;
}

/** Something amiss in a scene. More types may be added. */
export type Finding = {
  /** It names each body by its `indexOf`. */
  message: string;
} & (
  | { type: "overlap"; bodies: [BodyId, BodyId]; depth: number }
  /** A dynamic body has nothing under it, and no joint or mortar. */
  | { type: "unsupported"; body: BodyId }
);

/** @internal */
export const readLoads = <S extends Space>(results: Results, read: Dimension<S>["read"]) =>
  results.rest((r): Load<S> => ({
    bodies: r.pair(),
    point: read.vector(r),
    normal: read.vector(r),
    area: r.number(),
    force: read.vector(r),
    torque: read.angular(r),
    centerOfPressure: r.optional(() => read.vector(r)),
    bonded: r.boolean(),
    sliding: r.number(),
    hinging: r.number(),
    cracking: r.number(),
    crushing: r.number(),
    utilization: r.number(),
  }));

/** @internal */
export function readFinding(results: Results): Finding {
  if (results.number() === 1) {
    const body = results.number<BodyId>();
    return { type: "unsupported", body, message: `body ${indexOf(body)} rests on nothing` };
  }
  const [bodies, depth] = [results.pair<BodyId>(), results.number()];
  const message = `bodies ${bodies.map(indexOf).join(" and ")} overlap by ${+depth.toPrecision(3)}`;
  return { type: "overlap", bodies, depth, message };
}
