// Walls, towers, pyramids and castles. Plans are measured in bricks, and heights in courses.
import type { Engine } from "./engine.js";
import { type Quat, type Space3, space, type Vec3 } from "./space.js";
import type { BodyId, BodyOptions } from "./types.js";
import { allOptional, boolean, count, fieldsOf, number, object } from "./writers.js";
import { oneOf, optional, refuse, skip, type Writer } from "./writers.js";

/** The widths of a tooth and of the gap between two, and their height. */
export interface Battlements {
  merlon: number;
  crenel: number;
  courses?: number;
}

/** A window, or without a sill a door. */
export interface Opening {
  start: number;
  sill?: number;
  width: number;
  height: number;
}

export interface Tower {
  /** In the outer ring. */
  bricks: number;
  courses: number;
  rings?: number;
  /** The courses of a dome on top. */
  dome?: number;
  capstone?: boolean;
}

/** A structure stands on y = 0 of its pose, centred on the y axis. */
export type Structure = {
  /** Default 0.5 long, 0.25 high and 0.25 thick. */
  brickSize?: Vec3;
  /** Between neighbours in a course. */
  headGap?: number;
  /** Between courses. */
  bedGap?: number;
  position?: Vec3;
  rotation?: Quat;
} & (
  | {
      kind: "wall";
      length: number;
      courses: number;
      bond?: "running" | "stack" | "english" | "flemish";
      /** The thickness, in bricks. */
      leaves?: number;
      battlements?: Battlements;
      /** At most 16. */
      openings?: Opening[];
    }
  | ({ kind: "tower" } & Tower)
  | { kind: "pyramid"; base: number; courses?: number; hollow?: { width: number; height: number } }
  | {
      kind: "castle";
      width: number;
      depth: number;
      courses: number;
      corners?: "alternating" | "butted";
      battlements?: Battlements;
      /** In the wall that faces +z. */
      gate?: { width: number; height: number };
      towers?: Tower;
      towerClearance?: number;
    }
);

/** What every brick of a structure is given. */
export type BrickOptions = Omit<BodyOptions<Space3>, "shape" | "position" | "rotation">;

const PARTS = ["wall", "lintel", "merlon", "tower", "dome", "capstone", "pyramid"] as const;

/** A brick, as it was laid. */
export interface Brick {
  body: BodyId;
  position: Vec3;
  rotation: Quat;
  halfExtents: Vec3;
  course: number;
  part: (typeof PARTS)[number];
}

const { vector, rotation } = space.write;
const size = { width: count, height: count };
const battlements = object({ merlon: count, crenel: count, courses: optional(count) });
const opening = object({ start: count, sill: optional(count), ...size });
const openings: Writer = (out, value, name) => {
  if (!Array.isArray(value) || value.length > 16) refuse(name, value, "an array of at most 16");
  out.push(value.length);
  for (const [index, item] of value.entries()) opening(out, item, `${name}[${index}]`);
};
const tower = {
  bricks: count,
  courses: count,
  ...allOptional({ rings: count, dome: count, capstone: boolean }),
};
const bond = oneOf(["running", "stack", "english", "flemish"]);
const PLANS = {
  wall: {
    length: count,
    courses: count,
    ...allOptional({ bond, leaves: count, battlements, openings }),
  },
  tower,
  pyramid: { base: count, ...allOptional({ courses: count, hollow: object(size) }) },
  castle: {
    width: count,
    depth: count,
    courses: count,
    ...allOptional({
      corners: oneOf(["alternating", "butted"]),
      battlements,
      gate: object(size),
      towers: object(tower),
      towerClearance: number,
    }),
  },
};
const site = allOptional({
  brickSize: vector,
  headGap: number,
  bedGap: number,
  position: vector,
  rotation,
});

/** @internal */
export function listBricks(engine: Engine, structure: Structure): Omit<Brick, "body">[] {
  oneOf(Object.keys(PLANS))([], fieldsOf(structure, "structure").kind, "structure.kind");
  const plan = object({ kind: skip, ...PLANS[structure.kind], ...site });
  return engine.call(structure.kind, { structure: plan }, structure).rest((r) => ({
    position: space.read.vector(r),
    rotation: space.read.rotation(r),
    halfExtents: space.read.vector(r),
    course: r.number(),
    part: PARTS[r.number()],
  }));
}
