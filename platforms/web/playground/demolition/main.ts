import { ball, createWorld, halfSpace, indexOf, POSE_LENGTH, type Preset } from "ishigaki/3d";
import * as three from "three";
import { find, loop, scatter, show } from "../shared/page.js";
import { Crowd, type Member, Stage } from "../shared/stage.js";
import { STRUCTURES } from "./structures.js";

const STONE = { density: 1900, friction: 0.6 };
const LIME_MORTAR = { tensile: 1e5, shear: 2e5, alsoFixed: true };
const BALL = { radius: 0.6, density: 8 * STONE.density, speed: 25 };
const BEARINGS = { left: -0.85, front: 0, right: 0.85 };
const SLEEPING = new three.Color(0x5f8fd0);
const IRON = new three.Color(0x3a3d44);

const chosen = (name: string) => find<HTMLInputElement>(`[name=${name}]:checked`).value;
const isOn = (id: string) => find<HTMLInputElement>(`#${id}`).checked;

// With at most two steps a frame, a slow device gets slow motion and not a stutter.
const world = await createWorld({ maxSteps: 2 });
const wake = loop(frame);
const stage = new Stage(0xa9b58b, wake, throwAlong);
const bricks = new Crowd<Member & { laidAt: number }>(
  stage.scene,
  new three.BoxGeometry(),
  new three.MeshLambertMaterial(),
);
const balls = new Crowd(
  stage.scene,
  new three.SphereGeometry(BALL.radius, 24, 16),
  new three.MeshPhongMaterial({ shininess: 60, specular: 0x555555 }),
);
let stepTime = 0;

function build() {
  world.clear();
  world.setPreset(chosen("preset") as Preset);
  world.addBody({ kind: "fixed", shape: halfSpace({ x: 0, y: 1, z: 0 }), friction: 0.6 });
  const laid = world.addMasonry(STRUCTURES[chosen("structure")].plan, STONE);
  bricks.members = laid.map(({ body, halfExtents, position, part }, index) => ({
    body,
    laidAt: position.y,
    // A little small, so that the joints show.
    scale: new three.Vector3().copy(halfExtents).multiplyScalar(2).subScalar(0.012),
    colour: new three.Color().setHSL(
      0.055 + 0.04 * scatter(index, 0.4142),
      ["wall", "tower", "pyramid"].includes(part) ? 0.38 : 0.12,
      0.5 + 0.18 * scatter(index * index),
      three.SRGBColorSpace,
    ),
  }));
  balls.members = [];
  if (isOn("mortar")) world.bondTouching(LIME_MORTAR);
  wake();
}

function chooseStructure() {
  const { height, radius } = STRUCTURES[chosen("structure")];
  stage.frame(height, radius);
  build();
}

/** Throws a ball on the arc that passes through `target`. */
function throwBall(position: three.Vector3, target: three.Vector3) {
  position.y = Math.max(position.y, BALL.radius);
  const shape = ball(BALL.radius);
  while (world.overlapping({ shape, position, dynamic: true }).length) position.y += BALL.radius;
  const seconds = Math.max(position.distanceTo(target) / BALL.speed, 0.01);
  const velocity = target.clone().sub(position).divideScalar(seconds);
  velocity.y += (9.81 * seconds) / 2;
  const body = world.addBody({
    shape,
    position,
    velocity,
    density: BALL.density,
    rollingResistance: 0.3,
  });
  balls.members.push({ body, scale: new three.Vector3(1, 1, 1), colour: IRON });
  wake();
}

function throwAlong(ray: three.Ray) {
  const travel = ray.direction.clone().multiplyScalar(80);
  const distance = 80 * (world.castRay({ origin: ray.origin, travel })?.fraction ?? 1);
  throwBall(
    ray.at(Math.min(4, distance / 2), new three.Vector3()),
    ray.at(distance, new three.Vector3()),
  );
}

function frame(seconds: number) {
  const start = performance.now();
  const { steps, fraction } = world.advance(isOn("slow") ? seconds / 5 : seconds);
  if (steps.length) {
    const latest = (performance.now() - start) / steps.length;
    stepTime += (latest - stepTime) * (stepTime ? 0.15 : 1);
    show({ contacts: steps.at(-1)!.touchingPairs, time: stepTime.toFixed(1) });
  }
  const poses = world.poses(world.asleep ? 1 : fraction);
  const awake = isOn("tint") ? new Set(world.awakeBodies()) : undefined;
  bricks.update(poses, ({ body, colour }) => (!awake || awake.has(body) ? colour : SLEEPING));
  balls.update(poses);
  stage.render();

  const fallen = bricks.members.filter(
    ({ body, laidAt }) => poses[indexOf(body) * POSE_LENGTH + 1] < laidAt - 0.2,
  );
  show({ bodies: world.bodyCount - 1, fallen: fallen.length });
  if (world.asleep) show({ contacts: 0, time: "asleep" });
  return !world.asleep;
}

for (const [id, bearing] of Object.entries(BEARINGS)) {
  find(`#${id}`).addEventListener("click", () => {
    const { height } = STRUCTURES[chosen("structure")];
    const from = new three.Vector3().setFromCylindricalCoords(16, bearing, height);
    throwBall(from, new three.Vector3(0, height, 0));
  });
}
find("#structure").addEventListener("change", chooseStructure);
find("#preset").addEventListener("change", () => world.setPreset(chosen("preset") as Preset));
find("#mortar").addEventListener("change", build);
find("#tint").addEventListener("change", wake);
find("#reset").addEventListener("click", build);
chooseStructure();
