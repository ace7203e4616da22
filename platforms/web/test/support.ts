// What lets one test serve both entries.
import assert from "node:assert/strict";
import * as flat from "ishigaki/2d";
import * as solid from "ishigaki/3d";

export const G = 9.81;
export const xyz = (x: number, y: number, z = 0) => ({ x, y, z });
export const [O, X, Y, Z] = [xyz(0, 0), xyz(1, 0), xyz(0, 1), xyz(0, 0, 1)];

export function turn({ x, y, z }: solid.Vec3, angle: number): solid.Quat {
  const sine = Math.sin(angle / 2);
  return { x: x * sine, y: y * sine, z: z * sine, w: Math.cos(angle / 2) };
}

export function near(
  actual: number | null,
  expected: number,
  tolerance = 0.02 * Math.abs(expected),
) {
  const isNear = actual !== null && Math.abs(actual - expected) <= tolerance;
  assert.ok(isNear, `${actual} is not within ${tolerance} of ${expected}`);
}

export const run = (world: solid.World, seconds: number) =>
  Array.from({ length: Math.round(seconds * 60) }, () => world.step().events).flat();

// The 2D entry ignores a vector's z, so for a scene in the xy plane its world can stand in for one of 3D.
export const PLANE = {
  name: "2D",
  createWorld: flat.createWorld as unknown as typeof solid.createWorld,
  rotation: (angle: number) => angle as unknown as solid.Quat,
};
export const SPACE = {
  name: "3D",
  createWorld: solid.createWorld,
  rotation: (angle: number) => turn(Z, angle),
};

/** Adds a fixed box, 20 m deep, whose top has its middle at `top`. */
export const slab = (
  world: solid.World,
  top = O,
  half = 20,
  options: Partial<solid.BodyOptions> = {},
) =>
  world.addBody({
    kind: "fixed",
    shape: solid.cuboid(xyz(half, 0.1, 10)),
    localPosition: xyz(0, -0.1),
    position: top,
    ...options,
  });
