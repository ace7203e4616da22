// What lets one test serve ishigaki/lite and ishigaki/2d, in metres and in pixels.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as full from "ishigaki/2d";
import * as lite from "ishigaki/lite";

/** That 2d can stand here shows that it has every export and call of lite. */
const ENTRIES: Record<string, Omit<typeof lite, "PhysicsError">> = { lite, "2d": full };

export type Make = typeof lite.createWorld;

/** Runs a test on each entry. */
export function onBoth(name: string, body: (createWorld: Make) => Promise<void>) {
  for (const [entry, { createWorld }] of Object.entries(ENTRIES)) {
    test(`${entry}: ${name}`, () => body(createWorld));
  }
}

/** Runs a test on each entry in each unit. It gets a metre, and a maker of worlds in that unit. */
export function inBothUnits(name: string, body: (createWorld: Make, m: number) => Promise<void>) {
  for (const lengthUnit of [1, 100]) {
    onBoth(`${name}, at ${lengthUnit} to the metre`, (createWorld) =>
      body((options) => createWorld({ lengthUnit, ...options }), lengthUnit),
    );
  }
}

export const addWall = (world: lite.World, normal = [0, 1], position = [0, 0]) =>
  world.addBody({ kind: "fixed", shape: lite.halfSpace(normal), position });

export const square = (half: number) => lite.cuboid([half, half]);

export function run(world: lite.World, seconds: number, afterStep?: () => void) {
  for (let step = 0; step < Math.round(seconds * 60); step++) {
    world.step();
    afterStep?.();
  }
}

export function runUntilAsleep(world: lite.World, seconds: number) {
  for (let step = 0; !world.asleep; step++) {
    assert.ok(step < seconds * 60, `still awake after ${seconds} s`);
    world.step();
  }
}

/** Numbers from `least` to `most`, by a linear congruential generator. */
export const seeded =
  (seed: number) =>
  (least = 0, most = 1) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return least + ((most - least) * seed) / 2 ** 32;
  };

/** A ball, a box and a capsule by turns, which reach at most 1.5 times the greatest `size`. */
export const mixedShape = (index: number, size: () => number) =>
  [
    () => lite.ball(size()),
    () => lite.cuboid([size(), size()]),
    () => lite.capsule(0.75 * size(), 0.75 * size()),
  ][index % 3]();

/** Mixed shapes above a bin, and the bin's width. Damping stops a stray ball from rolling for ever. */
export function addHeap(world: lite.World, count: number, m: number, seed: number) {
  const [random, columns, pitch] = [seeded(seed), Math.ceil(1.2 * Math.sqrt(count)), 0.7 * m];
  addWall(world);
  addWall(world, [1, 0]);
  addWall(world, [-1, 0], [columns * pitch, 0]);
  const shapes = Array.from({ length: count }, (_, index) =>
    mixedShape(index, () => random(0.1, 0.22) * m),
  );
  const bodies = shapes.map((shape, index) =>
    world.addBody({
      shape,
      position: [((index % columns) + 0.5) * pitch, (Math.floor(index / columns) + 1) * pitch],
      rotation: random(-3, 3),
      friction: random(0.2, 0.9),
      restitution: random(0, 0.4),
      damping: { angular: 0.5 },
    }),
  );
  return { bodies, shapes, width: columns * pitch };
}
