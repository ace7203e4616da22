// The scenes, as data that every engine is given alike: 60 Hz, friction 0.6, no bounce, no sleep.
import { createWorld, type Quat, type Structure, type Vec3 } from "ishigaki/3d";

export interface Item {
  fixed?: boolean;
  /** A ball's radius, or a box's half extents. */
  size: number | Vec3;
  position: Vec3;
  rotation?: Quat;
  velocity?: Vec3;
  density: number;
}

export interface Scene {
  name: string;
  items: Item[];
  steps: number;
}

/** A scene in an engine. */
export interface Simulation {
  step(): void;
  heights(): number[];
  /** Gives back memory that the garbage collector cannot. */
  free?(): void;
}

export type Engine = (items: Item[]) => Simulation | Promise<Simulation>;

export const FRICTION = 0.6;
export const GRAVITY = 9.81;
export const DT = 1 / 60;

const xyz = (x: number, y: number, z = 0) => ({ x, y, z });
const slab = (size: Vec3, position: Vec3): Item => ({ fixed: true, size, position, density: 1 });
const ground = slab(xyz(100, 1, 100), xyz(0, -1));

function circles(count: number, steps: number): Scene {
  const columns = Math.ceil(Math.sqrt(count));
  const half = columns * 0.3 + 0.5;
  const walls = [-1, 1].map((side) => slab(xyz(1, 50), xyz(side * (half + 1), 50)));
  const balls = Array.from({ length: count }, (_, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const x = (column - columns / 2) * 0.6 + 0.15 + (row % 2) * 0.25;
    return { size: 0.25, position: xyz(x, 0.5 + row * 0.6), density: 1000 };
  });
  return { name: `${count} circles poured`, items: [ground, ...walls, ...balls], steps };
}

function pyramid(base: number, steps: number): Scene {
  const items = [ground];
  for (let row = 0; row < base; row++) {
    for (let column = 0; column < base - row; column++) {
      const position = xyz(column - (base - row) / 2, row + 0.5);
      items.push({ size: xyz(0.5, 0.5), position, density: 1000 });
    }
  }
  return { name: `pyramid of ${items.length - 1} boxes`, items, steps };
}

async function struck(structure: Structure, steps: number): Promise<Scene> {
  const bricks = (await createWorld()).addMasonry(structure);
  const items: Item[] = bricks.map(({ halfExtents, position, rotation }) => ({
    size: halfExtents,
    position,
    rotation,
    density: 1900,
  }));
  items.push({ size: 0.6, position: xyz(0, 1.5, 15), velocity: xyz(0, 2.5, -25), density: 15_200 });
  return {
    name: `${structure.kind} of ${bricks.length} bricks, struck`,
    items: [ground, ...items],
    steps,
  };
}

export const FLAT = [circles(200, 600), circles(2000, 300), pyramid(40, 300)];
export const SOLID = [
  await struck({ kind: "wall", length: 16, courses: 12 }, 300),
  await struck(
    {
      kind: "castle",
      width: 19,
      depth: 19,
      courses: 12,
      battlements: { merlon: 1, crenel: 3 },
      towers: { bricks: 16, courses: 14, rings: 2 },
    },
    120,
  ),
];
