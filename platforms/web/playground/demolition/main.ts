import { type Brick, createWorld, type StepReport } from "ishigaki/3d";
import * as three from "three";
import { amount, chosen, isOn, onClick } from "../shared/inputs.js";
import { Crowd } from "../shared/meshes.js";
import { find, loop, scatter, show } from "../shared/page.js";
import { Stage } from "../shared/stage.js";
import { Masonry, MORTARS } from "./masonry.js";
import { STRUCTURES } from "./structures.js";
import { aim, throwBall } from "./throwing.js";

const BEARINGS = { left: -0.85, front: 0, right: 0.85 };
const SLEEPING = new three.Color(0x5f8fd0);
const IRON = new three.Color(0x3a3d44);

// With at most two steps a frame, a slow device gets slow motion and not a stutter.
const world = await createWorld({ maxSteps: 2 });
const wake = loop(frame);
const stage = new Stage(world, wake);
const clay = new three.MeshLambertMaterial();
const metal = new three.MeshPhongMaterial({ shininess: 60, specular: 0x555555 });
const bricks = new Crowd(stage.followers, new three.BoxGeometry(), clay, 3000);
const balls = new Crowd(stage.followers, new three.SphereGeometry(1, 24, 16), metal, 200);
let masonry: Masonry;
let colours: three.Color[];
let stepTime = 0;

function colourOf({ part }: Brick, index: number) {
  const hue = 0.055 + 0.04 * scatter(index, 0.4142);
  const saturation = ["wall", "tower", "pyramid"].includes(part) ? 0.38 : 0.12;
  const lightness = 0.5 + 0.18 * scatter(index * index);
  return new three.Color().setHSL(hue, saturation, lightness, three.SRGBColorSpace);
}

function build() {
  const mortar = MORTARS[chosen("mortar")];
  masonry = new Masonry(world, STRUCTURES[chosen("structure")].plan, mortar);
  colours = masonry.bricks.map(colourOf);
  bricks.bodies.length = balls.bodies.length = 0;
  // Dry bricks are drawn a little small, so that their joints show.
  const gap = mortar ? 0 : 0.012;
  for (const [index, { body, halfExtents }] of masonry.bricks.entries()) {
    const size = new three.Vector3().copy(halfExtents).multiplyScalar(2).subScalar(gap);
    bricks.enlist(body, size, colours[index]);
  }
  wake();
}

function chooseStructure() {
  const { height, radius } = STRUCTURES[chosen("structure")];
  stage.frame(height, radius);
  build();
}

function throwAt(from: three.Vector3, target: three.Vector3) {
  if (balls.isFull) world.removeBody(balls.bodies.pop()!);
  const { body, radius } = throwBall(world, from, target, 1000 * amount("tonnes"), amount("speed"));
  balls.enlist(body, new three.Vector3().setScalar(radius), IRON);
  wake();
}

function throwFrom(bearing: number) {
  const { height, radius } = STRUCTURES[chosen("structure")];
  const from = new three.Vector3().setFromCylindricalCoords(radius + 5, bearing, height + 1);
  const fallen = masonry.fallen();
  const standing = masonry.bricks.filter(({ body }) => !fallen.has(body));
  throwAt(from, aim(standing, from, balls.bodies.length));
}

function throwAlong(ray: three.Ray) {
  const travel = ray.direction.clone().multiplyScalar(80);
  const distance = 80 * (world.castRay({ origin: ray.origin, travel })?.fraction ?? 1);
  const at = (metres: number) => ray.at(metres, new three.Vector3());
  throwAt(at(Math.max(distance - 14, distance / 4)), at(distance));
}

function showWork(steps: StepReport[], milliseconds: number) {
  if (world.asleep) return show({ status: "All is at rest, so the engine is idle." });
  if (!steps.length) return;
  stepTime += (milliseconds / steps.length - stepTime) * (stepTime ? 0.15 : 1);
  const awake = steps.at(-1)!.awakeBodies.toLocaleString("en");
  show({ status: `${awake} awake, at ${stepTime.toFixed(1)} ms a step` });
}

function frame(seconds: number) {
  const start = performance.now();
  const { steps, events, fraction } = world.advance(isOn("slow") ? seconds / 5 : seconds);
  showWork(steps, performance.now() - start);
  masonry.noteCracks(events);

  const awake = isOn("tint") ? new Set(world.awakeBodies()) : undefined;
  bricks.bodies.forEach((body, slot) => {
    bricks.paint(slot, !awake || awake.has(body) ? colours[slot] : SLEEPING);
  });
  stage.followers.update(fraction);
  stage.render();

  const fallen = masonry.fallen();
  show({ bricks: bricks.bodies.length, thrown: balls.bodies.length });
  show({ fallen: fallen.size, slab: masonry.largestSlab(fallen) });
  return !world.asleep;
}

const choosePreset = () => world.setPreset(isOn("topDown") ? "topDown" : "substep");

for (const [side, bearing] of Object.entries(BEARINGS)) onClick(side, () => throwFrom(bearing));
onClick("reset", build);
find("#structure").addEventListener("change", chooseStructure);
find("#mortar").addEventListener("change", build);
find("#topDown").addEventListener("change", choosePreset);
stage.onTap((ray) => (ray ? throwAlong(ray) : throwFrom(stage.controls.getAzimuthalAngle())));
stage.orbitByKeys();
stage.addGround(0xa9b58b);
stage.scene.add(bricks, balls);
choosePreset();
chooseStructure();
