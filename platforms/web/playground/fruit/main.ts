import { ball, type BodyId, createWorld, halfSpace } from "ishigaki/3d";
import { addBodyFor, dragBodies } from "ishigaki/three";
import * as three from "three";
import { onClick } from "../shared/inputs.js";
import { Crowd } from "../shared/meshes.js";
import { find, loop, reducedMotion, scatter, show } from "../shared/page.js";
import { Stage } from "../shared/stage.js";
import { Hoist } from "./hoist.js";
import { FRUIT_RADIUS, mandarinGeometry, PLATE, plateMesh } from "./models.js";

/** However far off a click is, its fruit falls within this many metres of the stem. */
const FARTHEST_DROP = 2.5;
const FLESH = {
  mass: 1,
  friction: 0.7,
  rollingResistance: 0.08,
  damping: { linear: 0.3, angular: 2 },
};

const world = await createWorld();
const wake = loop(frame);
const stage = new Stage(world, wake);
const peel = new three.MeshPhongMaterial({ vertexColors: true, shininess: 35, specular: 0x2a2a2a });
const fruit = new Crowd(stage.followers, mandarinGeometry(), peel, 500);
let hoist: Hoist | undefined;
let dragged: BodyId | null = null;

function spotOnPlate() {
  const index = fruit.bodies.length + 1;
  const radius = 0.75 * Math.sqrt(scatter(index, 0.7549));
  return new three.Vector3().setFromCylindricalCoords(radius, index * 2.4, PLATE.height);
}

function drop(green: boolean, onto = spotOnPlate()) {
  if (fruit.isFull) return;
  const index = fruit.bodies.length + 1;
  const shape = ball(FRUIT_RADIUS);
  const position = onto.clone().setY(onto.y + 1.2);
  while (world.overlapping({ shape, position, within: 0.1 }).length) position.y += FRUIT_RADIUS;
  const lean = new three.Euler(0.6 * Math.sin(index), 0, 0.5);
  const rotation = new three.Quaternion().setFromEuler(lean);
  const sticky = green ? { within: 0.02 } : undefined;
  const [hue, saturation, lightness] = green ? [0.22, 0.7, 0.36] : [0.065, 1, 0.52];
  const shade = hue + 0.025 * scatter(index);
  fruit.enlist(
    world.addBody({ shape, position, rotation, sticky, ...FLESH }),
    new three.Vector3().setScalar(FRUIT_RADIUS),
    new three.Color().setHSL(shade, saturation, lightness, three.SRGBColorSpace),
  );
  wake();
}

/** Drops a mandarin on what `ray` meets, or else on the plate. */
function dropAlong(ray?: three.Ray) {
  const green = fruit.bodies.length % 3 === 0;
  const hit =
    ray && world.castRay({ origin: ray.origin, travel: ray.direction.multiplyScalar(50) });
  if (!hit) return drop(green);
  const { x, y, z } = hit.point;
  drop(green, new three.Vector3(x, 0, z).clampLength(0, FARTHEST_DROP).setY(y));
}

function dropHandful(count: number) {
  for (let index = 0; index < count; index++) drop(index % 3 === 0);
}

function longestChain() {
  let longest: BodyId[] = [];
  const seen = new Set<BodyId>();
  for (const body of fruit.bodies) {
    if (seen.has(body)) continue;
    const group = world.joinedGroup(body);
    for (const member of group) seen.add(member);
    if (group.length > longest.length) longest = group;
  }
  return longest;
}

/** Lets go of what is hoisted, and takes up `chain` if it has any fruit. */
function lift(chain: BodyId[]) {
  hoist?.letGo();
  hoist = chain.length ? new Hoist(world, chain) : undefined;
  find("#lift").ariaPressed = String(!!hoist);
  wake();
}

function reset() {
  lift([]);
  for (const body of fruit.bodies.splice(0)) world.removeBody(body);
  dragged = null;
}

function frame(seconds: number) {
  stage.followers.update(world.advance(seconds, () => hoist?.pull()).fraction);
  stage.render();

  const held = hoist?.body ?? dragged;
  const heightOf = (body: BodyId) => world.body(body).position.y - PLATE.height;
  const lifted = held ? world.joinedGroup(held).filter((body) => heightOf(body) > 1) : [];
  const isPiled = (body: BodyId) => heightOf(body) > 0 && world.contacts(body).length > 0;
  show({
    count: fruit.bodies.length,
    plated: fruit.bodies.filter((body) => isPiled(body) && !lifted.includes(body)).length,
    chain: longestChain().length,
    lifted: lifted.length,
  });
  return !world.asleep;
}

const china = plateMesh();
addBodyFor(world, china, { kind: "fixed" });
world.addBody({ kind: "fixed", shape: halfSpace({ x: 0, y: 1, z: 0 }) });

dragBodies(world, stage.camera, stage.canvas, {
  controls: stage.controls,
  onChange(body) {
    dragged = body;
    lift([]);
  },
});
onClick("ripe", () => drop(false));
onClick("green", () => drop(true));
onClick("handful", () => dropHandful(9));
onClick("lift", () => lift(hoist ? [] : longestChain()));
onClick("reset", reset);
stage.onTap(dropAlong);
stage.orbitByKeys();
stage.addGround(0xd9c6a5);
stage.scene.add(china, fruit);
stage.narrowest = 0.9;
stage.frame(2, 2.7);
dropHandful(24);
if (reducedMotion.matches) for (let step = 0; step < 600 && !world.asleep; step++) world.step();
