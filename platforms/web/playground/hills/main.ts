import { ball, type BodyId, createWorld } from "ishigaki/3d";
import { dragBodies } from "ishigaki/three";
import * as three from "three";
import { onClick } from "../shared/inputs.js";
import { empty, solid } from "../shared/meshes.js";
import { loop, scatter, show } from "../shared/page.js";
import { Stage } from "../shared/stage.js";
import { Car } from "./car.js";
import { Cast } from "./cast.js";
import { Pad } from "./pad.js";
import { addRagdoll } from "./ragdoll.js";
import { addTerrain, heightAt } from "./terrain.js";
import { Walker } from "./walker.js";

const START = new three.Vector3(-7, 0.72, 0);
const UP = new three.Vector3(0, 1, 0);

const world = await createWorld({ maxSteps: 3 });
const wake = loop(frame);
const stage = new Stage(world, wake);
const pad = new Pad(wake);
const cast = new Cast(world, stage.followers);
stage.scene.add(cast, addTerrain(world));
const bareTerrain = world.snapshot();

let car: Car;
let walker: Walker | undefined;
/** Of the ragdolls. */
let heads: BodyId[];

function standRagdoll(feet: three.Vector3) {
  const shirt = new three.Color().setHSL(
    scatter(heads.length + 1),
    0.65,
    0.55,
    three.SRGBColorSpace,
  );
  heads.push(addRagdoll(cast, feet, shirt));
}

function stackCrates(rows: number) {
  for (let row = 0; row < rows; row++) {
    for (let place = 0; place < rows - row; place++) {
      const crate = solid(new three.BoxGeometry(0.8, 0.8, 0.8), place % 2 ? 0xd9a55c : 0xc48f4a);
      crate.position.set(9, 0.4 + 0.8 * row, 0.9 * (place - (rows - row - 1) / 2));
      cast.embody(crate, { mass: 12 });
    }
  }
}

function reset() {
  world.restore(bareTerrain);
  empty(cast);
  car = new Car(cast, START);
  walker = undefined;
  heads = [];
  for (const [x, z] of [
    [2, 0],
    [3.5, -1],
    [3.5, 1],
  ])
    standRagdoll(new three.Vector3(x, 0, z));
  stackCrates(4);
  stage.frame(1, 10, { tilt: 1.25, turn: -1.05 });
  stage.camera.position.setLength(10).add(START);
  stage.controls.target.copy(START);
  stage.controls.minDistance = 5;
  wake();
}

/** The top of whatever lies `offset` from the player. */
function surfaceBeside(offset: three.Vector3) {
  const origin = offset.add((walker ?? car).model.position).addScaledVector(UP, 20);
  const hit = world.castShape({ shape: ball(0.4), position: origin, travel: [0, -60, 0] });
  return origin.addScaledVector(UP, -60 * (hit?.fraction ?? 1) - 0.35);
}

function useDoor() {
  const leftOfCar = new three.Vector3(0, 0, -2).applyQuaternion(car.model.quaternion);
  walker?.remove();
  walker = walker ? undefined : new Walker(cast, surfaceBeside(leftOfCar));
  wake();
}

function dropRagdoll() {
  const ahead = stage.camera.getWorldDirection(new three.Vector3()).setY(0).setLength(3);
  standRagdoll(surfaceBeside(ahead).addScaledVector(UP, 1.5));
  world.setAngularVelocity(heads.at(-1)!, [20, 0, 20]);
  wake();
}

function steer() {
  const [{ x, y }, action] = [pad.stick(), pad.takeAction()];
  if (!walker) return car.drive(y, x, action);
  car.drive(0, 0, true);
  const bearing = stage.controls.getAzimuthalAngle();
  walker.walk(new three.Vector3(x, 0, -y).applyAxisAngle(UP, bearing), action);
}

/** The camera trails the player as if on a leash, and stays above the ground. */
function trail(player: three.Vector3) {
  const { camera, controls } = stage;
  const { radius, phi } = new three.Spherical().setFromVector3(
    camera.position.clone().sub(controls.target),
  );
  const bearing = Math.atan2(camera.position.x - player.x, camera.position.z - player.z);
  controls.target.copy(player).y += 1;
  camera.position.setFromSphericalCoords(radius, phi, bearing).add(controls.target);
  camera.position.y = Math.max(
    camera.position.y,
    heightAt(camera.position.x, camera.position.z) + 1,
  );
  controls.update();
}

function showFigures() {
  const { position, velocity } = world.body((walker ?? car).body);
  const { x, z } = walker ? world.character(walker.body).velocity : velocity;
  const overGround = (at: three.Vector3Like) => at.y - heightAt(at.x, at.z);
  show({
    speed: Math.round(3.6 * Math.hypot(x, z)),
    distance: Math.round(START.distanceTo(position)),
    height: Math.max(overGround(position) - (walker ? 0 : START.y), 0).toFixed(1),
    down: heads.filter((head) => overGround(world.body(head).position) < 1).length,
    door: walker ? "Get in" : "Get out",
    action: walker ? "Jump" : "Brake",
  });
}

function frame(seconds: number) {
  const { steps, fraction } = world.advance(seconds, steer);
  stage.followers.update(fraction);
  // Whoever gets over the rim falls off the world.
  if ((walker ?? car).model.position.y < -20) reset();
  trail((walker ?? car).model.position);
  stage.render();
  showFigures();
  // The pad is read only in a step, so a frame that had none proves nothing.
  return !world.asleep || !steps.length;
}

dragBodies(world, stage.camera, stage.canvas, { controls: stage.controls, onChange: wake });
for (const [id, act] of Object.entries({ door: useDoor, ragdoll: dropRagdoll, reset })) {
  onClick(id, ({ detail: clicks }) => {
    act();
    // After a click, the space bar should brake and not press the button again.
    if (clicks) stage.canvas.focus();
  });
}
addEventListener("keydown", ({ code, repeat }) => code === "KeyE" && !repeat && useDoor());
stage.camera.fov = 52;
stage.narrowest = 1;
reset();
