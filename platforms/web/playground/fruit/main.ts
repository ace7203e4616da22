import { ball, type BodyId, createWorld, type JointId, type Vec3 } from "ishigaki/3d";
import * as three from "three";
import { find, loop, reducedMotion, scatter, show } from "../shared/page.js";
import { Crowd, Stage } from "../shared/stage.js";
import { addPlate, FRUIT_RADIUS, mandarinGeometry, PLATE, plateMesh } from "./models.js";

const HOOK = { x: 0, y: 4.1, z: 0 };
const FLESH = {
  mass: 1,
  friction: 0.7,
  rollingResistance: 0.08,
  damping: { linear: 0.3, angular: 2 },
};

const world = await createWorld();
const wake = loop(frame);
const stage = new Stage(0xd9c6a5, wake, dropAlong);
const peel = new three.MeshPhongMaterial({ vertexColors: true, shininess: 35, specular: 0x2a2a2a });
const fruit = new Crowd(stage.scene, mandarinGeometry(), peel);
/** The joint that holds a mandarin up, and the plane that a pointer moves it in. */
let grip: { joint: JointId; plane?: three.Plane } | undefined;
/** Whether the last press picked up a mandarin, so that its click drops none. */
let picked = false;

function drop(green: boolean, at?: Vec3) {
  const index = fruit.members.length + 1;
  const position = new three.Vector3();
  if (at) position.copy(at);
  else
    position.setFromCylindricalCoords(
      0.75 * Math.sqrt(scatter(index, 0.7549)),
      index * 2.4,
      PLATE.height,
    );
  position.y += 1.2;
  const shape = ball(FRUIT_RADIUS);
  while (world.overlapping({ shape, position, within: 0.1 }).length) position.y += FRUIT_RADIUS;
  const rotation = new three.Quaternion().setFromEuler(
    new three.Euler(0.6 * Math.sin(index), 0, 0.5),
  );
  const sticky = green ? { within: 0.02 } : undefined;
  const [hue, lightness] = green ? [0.22, 0.36] : [0.065, 0.52];
  fruit.members.push({
    body: world.addBody({ shape, position, rotation, sticky, ...FLESH }),
    scale: new three.Vector3().setScalar(FRUIT_RADIUS),
    colour: new three.Color().setHSL(
      hue + 0.025 * scatter(index),
      green ? 0.7 : 1,
      lightness,
      three.SRGBColorSpace,
    ),
  });
  wake();
}

const cast = ({ origin, direction }: three.Ray, dynamic?: boolean) =>
  world.castRay({ origin, travel: direction.clone().multiplyScalar(50), dynamic });

function dropAlong(ray: three.Ray) {
  if (!picked) drop(fruit.members.length % 3 === 0, cast(ray)?.point);
}

function dropHandful(count: number) {
  for (let index = 0; index < count; index++) drop(index % 3 === 0);
}

function longestChain() {
  let longest: BodyId[] = [];
  const seen = new Set<BodyId>();
  for (const { body } of fruit.members) {
    if (seen.has(body)) continue;
    const group = world.joinedGroup(body);
    for (const member of group) seen.add(member);
    if (group.length > longest.length) longest = group;
  }
  return longest;
}

function hold(body: BodyId, plane?: three.Plane) {
  letGo();
  const maxForce = 25 * world.joinedGroup(body).length + 50;
  const anchor = world.body(body).position;
  const softness = { hertz: 4, damping: plane ? 1 : 4 };
  grip = {
    joint: world.addJoint({ kind: "drag", bodyB: body, anchor, maxForce, softness }),
    plane,
  };
  return grip.joint;
}

function letGo() {
  if (grip) world.removeJoint(grip.joint);
  grip = undefined;
  find("#lift").ariaPressed = "false";
  wake();
}

function reset() {
  letGo();
  world.clear();
  fruit.members = [];
  addPlate(world);
}

function frame(seconds: number) {
  const { fraction } = world.advance(seconds);
  fruit.update(world.poses(fraction));
  stage.render();
  const chain = longestChain();
  const isLifted = (body: BodyId) => world.body(body).position.y > PLATE.height + 1;
  show({
    count: fruit.members.length,
    joints: world.joints().length - (grip ? 1 : 0),
    chain: chain.length,
    lifted: grip ? world.joinedGroup(world.joint(grip.joint).bodyB).filter(isLifted).length : 0,
  });
  return !world.asleep;
}

// Captured on the way down, so that a press on a mandarin does not orbit.
find(".view").addEventListener(
  "pointerdown",
  (event) => {
    if (!event.isPrimary) return;
    const hit = cast(stage.rayAt(event), true);
    picked = hit !== null;
    if (!hit) return;
    const facing = stage.camera.getWorldDirection(new three.Vector3());
    const centre = new three.Vector3().copy(world.body(hit.body).position);
    hold(hit.body, new three.Plane().setFromNormalAndCoplanarPoint(facing, centre));
    stage.canvas.setPointerCapture(event.pointerId);
    stage.controls.enabled = false;
  },
  { capture: true },
);
stage.canvas.addEventListener("pointermove", (event) => {
  const target =
    grip?.plane &&
    event.isPrimary &&
    stage.rayAt(event).intersectPlane(grip.plane, new three.Vector3());
  if (target) world.updateJoint(grip!.joint, { target: target.clampScalar(-20, 20) });
});
stage.canvas.addEventListener("lostpointercapture", () => {
  stage.controls.enabled = true;
  if (grip?.plane) letGo();
});
stage.canvas.addEventListener("keydown", () => (picked = false), { capture: true });

find("#ripe").addEventListener("click", () => drop(false));
find("#green").addEventListener("click", () => drop(true));
find("#handful").addEventListener("click", () => dropHandful(9));
find("#reset").addEventListener("click", reset);
find("#lift").addEventListener("click", () => {
  const end = longestChain().at(-1);
  if (grip || !end) return letGo();
  world.updateJoint(hold(end), { target: HOOK });
  find("#lift").ariaPressed = "true";
});

stage.scene.add(plateMesh());
stage.narrowest = 0.7;
stage.frame(2, 2.7);
reset();
dropHandful(24);
if (reducedMotion.matches) for (let step = 0; step < 600 && !world.asleep; step++) world.step();
