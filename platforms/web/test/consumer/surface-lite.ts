// Uses all that ishigaki/lite has in release 0.2, as a user would. Later releases must compile it and
// pass it UNEDITED: put what they add in a file of its own. It runs in node and in a browser.
import * as lite from "ishigaki/lite";

const { ball, capsule, cuboid, halfSpace, indexOf, POSE_LENGTH } = lite;
const xy = (x: number, y: number): lite.Vec2 => ({ x, y });

let checks = 0;
function expect(what: string, actual: number | boolean, expected: number | boolean = true) {
  const isNear = Math.abs(Number(actual) - Number(expected)) <= 0.02;
  if (!isNear) throw Error(`failed: ${what} is ${actual}, not ${expected}`);
  checks++;
}

function settle(world: lite.World) {
  for (let frame = 0; frame < 600 && !world.asleep; frame++) world.advance(1 / 60);
  expect("asleep", world.asleep);
}

function bodies(world: lite.World) {
  const kind: lite.BodyKind = "fixed";
  const floor: lite.Shape = halfSpace(xy(0, 1));
  world.addBody({ kind, shape: floor });
  const damping: lite.Damping = { linear: 0.1, angular: 1 };
  const material: lite.ShapeOptions = { shape: cuboid(xy(1, 0.5)), density: 3, friction: 0.6 };
  const options: lite.BodyOptions = { ...material, position: xy(0, 1), restitution: 0.2, damping };
  const box: lite.BodyId = world.addBody(options);
  const lying: lite.BodyInput = { shape: capsule(0.5, 0.25), localRotation: Math.PI / 2, mass: 2 };
  const log = world.addBody({ ...lying, position: [0, 2], lockRotation: true, gravityScale: 2 });
  settle(world);
  const state: lite.BodyState = world.body(box);
  expect("a box's mass", state.mass, 6);
  expect("a log's height", world.poses()[indexOf(log) * POSE_LENGTH + 1], 1.25);

  const shape: lite.ShapeId = state.shapes[0];
  const [picked]: lite.Overlap[] = world.pick({ point: xy(1.1, 0.5), within: 0.2, dynamic: true });
  expect("the picked shape", picked.body === box && picked.shape === shape);
  expect("its distance", picked.distance, 0.1);
  const probe = { shape: ball(0.3), position: xy(0, 1), rotation: 1, except: box };
  expect("overlaps", world.overlapping(probe).length, 1);

  const flatter: lite.ShapeUpdate = { shape: cuboid([1, 0.25]) };
  world.updateShape(shape, flatter);
  settle(world);
  world.removeBody(box);
  settle(world);
  expect("its height on the floor", world.body(log).position.y, 0.25);
  expect("a removed body", world.hasBody(box), false);
  expect("the bodies", world.bodies().length + world.bodyCount, 4);
  world.wake(log);
  expect("a woken body", world.body(log).asleep, false);
}

function motion(world: lite.World) {
  world.setGravity(xy(0, 0));
  const moving = { velocity: xy(1, 0), angularVelocity: 1, rotation: 0.5 };
  const paddle = world.addBody({ kind: "kinematic", shape: ball(1), ...moving });
  const puck = world.addBody({ shape: ball(0.5), mass: 2 });
  world.teleport(puck, { position: xy(0, 9), rotation: 1 });
  world.setVelocity(puck, [1, 0]);
  world.setAngularVelocity(puck, 1);
  world.applyImpulse(puck, xy(2, 0), xy(0, 9.125));
  const report: lite.StepReport = world.step(0.5);
  const events: lite.PhysicsEvent[] = report.events;
  expect("the report", report.awakeBodies + report.touchingPairs + events.length, 2);
  expect("a paddle's angle", world.body(paddle).rotation, 1);
  expect("a puck's travel", world.body(puck).position.x, 1);
  expect("its spin", world.body(puck).angularVelocity, 0);
  const progress: lite.Progress = world.advance(1, () => world.wake(puck));
  expect("the steps", progress.steps.length + progress.fraction, 2);
}

function joints(world: lite.World) {
  world.setGravity([0, -10]);
  const [bodyA, bodyB] = [0, -1].map((y) =>
    world.addBody({ shape: ball(0.6), position: [0, y], mass: 1, damping: { linear: 4 } }),
  );
  const pin: lite.JointOptions = { kind: "point", bodyB: bodyA, anchor: xy(0, 0) };
  const pinned: lite.JointId = world.addJoint(pin);
  const hinge: lite.JointInput = { kind: "hinge", bodyA, bodyB, anchor: [0, 0], collide: false };
  world.addJoint(hinge);
  settle(world);
  expect("a hanging body", world.body(bodyB).position.y, -1);
  world.removeJoint(pinned);
  expect("a removed joint", world.hasJoint(pinned), false);

  const drag = world.addJoint({ kind: "drag", bodyB: bodyA, anchor: xy(0, 0), maxForce: 500 });
  const pull: lite.JointChanges = { target: xy(2, 0), softness: { hertz: 9, damping: 1 } };
  const unlimited: lite.JointUpdate = { maxForce: null };
  for (const changes of [pull, unlimited]) world.updateJoint(drag, changes);
  settle(world);
  expect("a dragged body", world.body(bodyB).position.x, 2);
}

export async function report() {
  const wasm: lite.WasmSource | undefined = undefined;
  const units: lite.WorldOptions = { gravity: xy(0, -10), lengthUnit: 1, bounceThreshold: 1 };
  const world = await lite.createWorld({
    ...units,
    sleeping: true,
    timeStep: 1 / 60,
    maxSteps: 2,
    wasm,
  });
  let poses = "";
  for (const part of [bodies, motion, joints]) {
    part(world);
    poses = world.poses(1).join(" ");
    world.clear();
  }
  world.dispose();
  let code: lite.ErrorCode | undefined;
  try {
    world.step();
  } catch (error) {
    if (error instanceof lite.PhysicsError) code = error.code;
  }
  expect("a refusal", code === "disposed");
  return `passed ${checks} checks; poses ${poses}`;
}
