// Iron balls: where to aim one, and how to throw it there.
import { ball, type Brick, type World } from "ishigaki/3d";
import { Ray, Vector3 } from "three";

/** In kg/m³. */
const IRON = 7800;

/**
 * Picks one of the bricks that still stand, towards the top and on the thrower's side, so that a
 * ball does not fly through the hole that the last one made.
 */
export function aim(standing: Brick[], from: Vector3, throwsSoFar: number) {
  const top = Math.max(...standing.map(({ position }) => position.y));
  const line = new Ray(from).lookAt(new Vector3(0, from.y, 0));
  const remoteness = (brick: Vector3) => brick.distanceTo(from) + 1.5 * line.distanceToPoint(brick);
  const targets = standing
    .map(({ position }) => new Vector3().copy(position))
    .filter(({ y }) => y > 0.4 * top && y < 0.7 * top)
    .toSorted((a, b) => remoteness(a) - remoteness(b));
  // Balls that are in the air together go for different bricks of the nearest fifth.
  const share = 0.2 * ((0.382 * throwsSoFar) % 1);
  return targets[Math.floor(share * targets.length)] ?? new Vector3();
}

/** Throws a ball of `mass` on the arc that passes through `target`. */
export function throwBall(
  world: World,
  from: Vector3,
  target: Vector3,
  mass: number,
  speed: number,
) {
  const radius = Math.cbrt(mass / IRON / ((4 / 3) * Math.PI));
  const shape = ball(radius);
  const position = from.clone().setY(Math.max(from.y, radius));
  while (world.overlapping({ shape, position, dynamic: true }).length) position.y += radius;
  const seconds = Math.max(position.distanceTo(target) / speed, 0.01);
  const velocity = target.clone().sub(position).divideScalar(seconds);
  velocity.y += (9.81 * seconds) / 2;
  const body = world.addBody({ shape, position, velocity, mass, rollingResistance: 0.3 });
  return { body, radius };
}
