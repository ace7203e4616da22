// What describes a structure of masonry, and how that is written.
import type { In3D, Placement, Space } from "./types.js";
import { allOptional, boolean, count, type Fields, fieldsOf, list, number } from "./writers.js";
import { object, oneOf, optional, pair, refuse, union, type Writer } from "./writers.js";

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

/** An arch in place of a lintel. Its `rise` is in courses, from the top of the jambs. */
export type ArchHead = { kind: "semicircular" } | { kind: "segmental" | "pointed"; rise: number };

/** An opening that may have an arch. Its `height` is then that of its jambs. */
export interface AnyOpening extends Opening {
  arch?: ArchHead;
}

/** A tower, which may be given by the `radius` of its outer bricks' centres. */
export type AnyTower = Tower | (Omit<Tower, "bricks"> & { radius: number });

/** A `radius` is of the centre line, and a `span` and a `rise` are of the intrados. */
export type ArchCurve =
  | { kind: "semicircular"; radius: number }
  /** `embrace` is the angle between its end joints, from 0.1 to π. */
  | { kind: "segmental"; radius: number; embrace: number }
  /** One that is `spanning` is segmental too. */
  | { kind: "spanning" | "pointed"; span: number; rise: number };

/** What an arch, a vault or a dome stands on. `height` is from the ground to the springing. */
export interface Piers {
  width: number;
  height: number;
  courses: number;
}

interface Size {
  width: number;
  height: number;
}

/** Brickwork's plans are measured in bricks, and its heights in courses. */
interface Brickwork<S extends Space> extends Placement<S> {
  /** Default 0.5 long, 0.25 high and 0.25 thick. */
  brickSize?: S["vector"];
  /** Between neighbours in a course. */
  headGap?: number;
  /** Between courses. */
  bedGap?: number;
}

interface Walling<S extends Space, O> {
  courses: number;
  bond?: "running" | "stack" | "english" | "flemish";
  /** In 3D, the thickness, in bricks. */
  leaves?: In3D<S, number>;
  /** At most 16 in one wall. */
  openings?: O[];
}

interface Wall<S extends Space, O> extends Walling<S, O> {
  kind: "wall";
  length: number;
  battlements?: Battlements;
}

interface Pyramid {
  kind: "pyramid";
  base: number;
  courses?: number;
  hollow?: Size;
}

interface Castle<Gate, T> {
  kind: "castle";
  width: number;
  depth: number;
  courses: number;
  corners?: "alternating" | "butted";
  battlements?: Battlements;
  /** In the wall that faces +z. */
  gate?: Gate;
  towers?: T;
  towerClearance?: number;
}

/** The front faces +z, and the right +x. */
export type Side = "front" | "right" | "back" | "left";

/** Four walls round a room. An opening starts from the room's left corner, as seen from outside. */
interface Building<S extends Space> extends Walling<S, AnyOpening & { side: Side }> {
  kind: "building";
  width: number;
  depth: number;
  /** On the left and right walls. */
  gables?: { kind: "raked" | "stepped"; courses: number };
}

interface Ring {
  thickness: number;
  /** The number of voussoirs in one ring. */
  stones: number;
  /** The width of every joint, for mortar to fill. Default 0. */
  jointGap?: number;
}

interface Arch<S extends Space> extends Ring {
  kind: "arch";
  curve: ArchCurve;
  piers?: Piers;
  /** In 3D, the size along z. Default 2 thicknesses. */
  depth?: In3D<S, number>;
}

interface Vault extends Ring {
  kind: "vault";
  curve: ArchCurve;
  walls?: Piers;
  /** Along z. Default 4 stones, each 2 thicknesses long. */
  along?: { length: number; stones: number };
}

interface Dome extends Ring {
  kind: "dome";
  /** Of the middle surface. */
  radius: number;
  courses: number;
  /** The radius of an opening at the top. */
  eye?: number;
  /** Whether the head joints line up. By default they are staggered. */
  lunes?: boolean;
  drum?: Piers;
}

/** A Japanese castle wall round a platform of this width and depth. */
interface Ishigaki {
  kind: "ishigaki";
  width: number;
  depth: number;
  height: number;
  /** The usual height of a course. Default 0.6. */
  stoneSize?: number;
  /** The run over the rise at its foot and at its top. Default 0.8 and 0.05. */
  batter?: [foot: number, top: number];
  seed?: number;
}

/** What is built of boxes alone. It stands on y = 0 of its pose, centred on the y axis. */
export type Structure<S extends Space> = Brickwork<S> &
  (Wall<S, Opening> | Pyramid | In3D<S, ({ kind: "tower" } & Tower) | Castle<Size, Tower>>);

/** All masonry. More kinds may be added, which `Structure` will not get. */
export type AnyStructure<S extends Space> =
  | (Brickwork<S> & (Wall<S, AnyOpening> | Pyramid))
  | (Placement<S> & Arch<S>)
  | In3D<
      S,
      | (Brickwork<S> & { kind: "tower" } & AnyTower)
      | (Brickwork<S> & (Castle<Size & { arch?: ArchHead }, AnyTower> | Building<S>))
      | (Placement<S> & (Vault | Dome | Ishigaki))
    >;

/** A tower's radius takes the place of its bricks. */
const towerFields = ({ radius }: Record<string, unknown>): Fields => ({
  radius: optional(number),
  ...((radius ?? null) === null && { bricks: count }),
  courses: count,
  ...allOptional({ rings: count, dome: count, capstone: boolean }),
});

/** @internal */
export function structureWriter(vector: Writer, rotation: Writer, is3D: boolean): Writer {
  const place = allOptional({ position: vector, rotation });
  const site = { ...allOptional({ brickSize: vector, headGap: number, bedGap: number }), ...place };
  const jointed = { jointGap: optional(number), ...place };
  const size = { width: count, height: count };
  const plan = { width: count, depth: count, courses: count };
  const arch = optional(
    union({ semicircular: {}, segmental: { rise: count }, pointed: { rise: count } }),
  );
  const opening = { start: count, sill: optional(count), ...size, arch };
  const openings: Writer = (out, value, name) => {
    if (!Array.isArray(value) || value.length > 16) refuse(name, value, "an array of at most 16");
    list(object(opening))(out, value, name);
  };
  const battlements = object({ merlon: count, crenel: count, courses: optional(count) });
  const walling = {
    bond: oneOf(["running", "stack", "english", "flemish"]),
    ...(is3D && { leaves: count }),
  };
  const span = { span: number, rise: number };
  const curve = union({
    semicircular: { radius: number },
    segmental: { radius: number, embrace: number },
    spanning: span,
    pointed: span,
  });
  const ring = { thickness: number, stones: count };
  const piers = object({ width: number, height: number, courses: count });
  const towers: Writer = (out, value, name) =>
    object(towerFields(fieldsOf(value, name)))(out, value, name);

  const kinds = (given: Record<string, unknown>): Record<string, Fields> => ({
    wall: {
      length: count,
      courses: count,
      ...allOptional({ ...walling, battlements, openings }),
      ...site,
    },
    pyramid: { base: count, ...allOptional({ courses: count, hollow: object(size) }), ...site },
    arch: { ...ring, curve, ...allOptional({ piers, ...(is3D && { depth: number }) }), ...jointed },
    ...(is3D && {
      tower: { ...towerFields(given), ...site },
      castle: {
        ...plan,
        ...allOptional({
          corners: oneOf(["alternating", "butted"]),
          battlements,
          towers,
          towerClearance: number,
          gate: object({ ...size, arch }),
        }),
        ...site,
      },
      building: {
        ...plan,
        ...allOptional({
          ...walling,
          gables: union({ raked: { courses: count }, stepped: { courses: count } }),
          openings: list(object({ side: oneOf(["front", "right", "back", "left"]), ...opening })),
        }),
        ...site,
      },
      vault: {
        ...ring,
        curve,
        ...allOptional({ walls: piers, along: object({ length: number, stones: count }) }),
        ...jointed,
      },
      dome: {
        radius: number,
        thickness: number,
        courses: count,
        stones: count,
        ...allOptional({ eye: number, drum: piers, lunes: boolean }),
        ...jointed,
      },
      ishigaki: {
        width: number,
        depth: number,
        height: number,
        ...allOptional({ stoneSize: number, batter: pair(number), seed: count }),
        ...place,
      },
    }),
  });
  return (out, value, name) => union(kinds(fieldsOf(value, name)))(out, value, name);
}
