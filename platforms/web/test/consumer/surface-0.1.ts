// Uses all that release 0.1 made public, as a user would. Later releases must compile it and pass
// it UNEDITED: put what they add in a file of its own. It runs in node and in a browser.
import * as flat from "ishigaki/2d";
import * as solid from "ishigaki/3d";
import { createParticles, type Particle, type Particles, type Settings } from "ishigaki/particles";

let checks = 0;
function check(what: string, holds: boolean) {
  if (!holds) throw Error(`failed: ${what}`);
  checks++;
}
const near = (what: string, actual: number, expected: number, tolerance = 0.01) =>
  check(`${what} is ${actual}, not ${expected}`, Math.abs(actual - expected) <= tolerance);

function run<E>(world: { step(): { events: E[] } }, steps: number) {
  return Array.from({ length: steps }, () => world.step().events).flat();
}
const xy = (x: number, y: number): flat.Vec2 => ({ x, y });
const xyz = (x: number, y: number, z: number): solid.Vec3 => ({ x, y, z });

async function particles() {
  const settings: Settings = { width: 200, height: 100, gravityX: 0, gravityY: 980, friction: 0.1 };
  const box: Particles = await createParticles(settings);
  const particle: Particle = { x: 50, y: 20, vx: 0, vy: 0, radius: 5, mass: 1, restitution: 0 };
  box.add(particle);
  box.remove(box.add({ x: 150, y: 20, radius: 5 }));
  box.set(0, { x: 60 });
  box.push(60, 0, 50, 10);
  box.configure({ height: 80 });
  for (let frame = 0; frame < 120; frame++) box.advance(1 / 60);
  near("a particle's resting height", box.get(0).y, 75, 0.5);
  near("its drawn x", box.positions[0], 60);
}

async function motion() {
  const preset: flat.Preset = "substep";
  const options: flat.WorldOptions = { gravity: xy(0, 0), lengthUnit: 1, sleeping: true, preset };
  const world: flat.World = await flat.createWorld({
    ...options,
    bounceThreshold: 1,
    pairLimit: 999,
    timeStep: 0.01,
    maxSteps: 100,
  });
  const kind: flat.BodyKind = "dynamic";
  const damping: flat.Damping = { linear: 0, angular: 0 };
  const disc: flat.BodyOptions = { kind, shape: flat.ball(1), mass: 2, damping, gravityScale: 1 };
  const body: flat.BodyId = world.addBody({
    ...disc,
    velocity: xy(1, 0),
    angularVelocity: 1,
    rotation: 0,
    lockRotation: false,
  });
  world.applyImpulse(body, xy(2, 0));
  world.applyImpulse(body, xy(0, 2), xy(1, 0));
  world.applyAngularImpulse(body, 1);
  near("speed after impulses", world.body(body).velocity.x, 2);
  near("spin after impulses, with inertia 1", world.body(body).angularVelocity, 4);
  world.setVelocity(body, xy(0, 0));
  world.setAngularVelocity(body, 0);
  const progress: flat.Progress = world.advance(0.505, () => {
    world.applyForce(body, xy(2, 0));
    world.applyForce(body, xy(2, 0), world.body(body).centerOfMass);
    world.applyTorque(body, 2);
  });
  check(
    "whole steps",
    progress.steps.length === 50 && !progress.events.length && !progress.dropped,
  );
  const state: flat.BodyState = world.body(body);
  near("F t / m", state.velocity.x, 1);
  near("T t / I", state.angularVelocity, 1);
  const drawn = world.poses(progress.fraction)[flat.indexOf(body) * flat.POSE_LENGTH];
  near("half a step back", drawn, state.position.x - 0.005, 1e-3);

  world.teleport(body, { position: xy(5, 6), rotation: 1 });
  near("teleported angle", world.poses()[2], 1);
  world.setMass(body, null);
  near("mass by density", world.body(body).mass, 1000 * Math.PI, 1);
  world.lockRotation(body, true);
  world.setDamping(body, { linear: 1, angular: 0 });
  world.setGravity(xy(0, -10));
  world.setGravityScale(body, -1);
  world.setPreset("topDown");
  world.setSleeping(false);
  world.setPairLimit(100);
  world.wake(body);
  const report: flat.StepReport = world.step(1);
  check("report", report.awakeBodies === 1 && !report.touchingPairs && report.pairsNeeded === null);
  near("rising against drag", world.body(body).velocity.y, 10 * (1 - 1 / Math.E), 0.1);
  near("locked angle", world.body(body).rotation, 1);
  world.setKind(body, "fixed");
  check("fixed", world.body(body).kind === "fixed" && world.body(body).asleep && world.asleep);
  check(
    "lists",
    world.bodies()[0] === body && !world.awakeBodies().length && world.bodyCount === 1,
  );
  world.removeBody(body);
  check("removed", !world.hasBody(body));
  let code: flat.ErrorCode | undefined;
  try {
    world.body(body);
  } catch (error) {
    if (error instanceof flat.PhysicsError) code = error.code;
  }
  check("a stale id is refused", code === "notFound");
  world.dispose();
}

async function shapesAndQueries() {
  const world = await flat.createWorld();
  const plane: flat.Shape = flat.halfSpace(xy(0, 1));
  const ground = world.addBody({
    kind: "fixed",
    shape: plane,
    layers: { memberOf: 2, accepts: ~0 },
  });
  const material: flat.ShapeSettings = {
    density: 10,
    friction: 0.6,
    restitution: 0,
    rollingResistance: 0,
    reportTouches: true,
  };
  const crate = world.addBody({
    shape: flat.cuboid(xy(0.5, 0.5)),
    position: xy(0, 3),
    ...material,
  });
  const zone: flat.ShapeOptions = {
    shape: flat.capsule(0.1, 0.1),
    localPosition: xy(0, 2),
    localRotation: 1,
    sensor: true,
  };
  const sensor: flat.ShapeId = world.addShape(ground, zone);
  const events: flat.PhysicsEvent[] = run(world, 120);
  const types = new Set(events.map((event) => event.type));
  for (const type of ["sensorEntered", "sensorLeft", "touchBegan", "impact"] as const)
    check(type, types.has(type));
  const contact: flat.Contact = world.contacts(crate)[0];
  near("weight", contact.force.y, 98.1, 1);
  check("contact", contact.other === ground && contact.points.length === 2 && !contact.bonded);
  check("its side", contact.normal.y > 0.99 && contact.shapes[0] === world.body(crate).shapes[0]);

  const down = { origin: xy(0, 5), travel: xy(0, -10) };
  const hit: flat.Hit | null = world.castRay(down);
  check("ray", hit?.body === crate && hit.shape === contact.shapes[0] && hit.normal.y > 0.99);
  near("ray's point", hit!.point.y, 1);
  const filters: flat.Filter[] = [{ except: crate }, { layers: 2 }, { dynamic: false }];
  for (const filter of filters)
    check("filter", world.castRay({ ...down, ...filter })?.body === ground);
  const probe = { shape: flat.ball(1), position: xy(0, 5), rotation: 0 };
  near("cast", world.castShape({ ...probe, travel: xy(0, -6) })!.fraction, 0.5);
  const [overlap]: flat.Overlap[] = world.overlapping({ ...probe, within: 3.5 });
  near("distance", overlap.distance, 3);
  check("pick", world.pick({ point: xy(0, 2), within: 0, sensors: true })[0].shape === sensor);
  world.updateShape(sensor, {
    shape: flat.cuboid(xy(1, 0.1)),
    localRotation: 0,
    sensor: false,
    oneWay: xy(0, 1),
  });
  world.setVelocity(crate, xy(0, 8));
  check(
    "touchEnded",
    run(world, 180).some((event) => event.type === "touchEnded"),
  );
  near("through a one-way platform and on to it", world.body(crate).position.y, 2.6);
  world.removeShape(sensor);
  check("blast", world.blast({ center: xy(-1, 2.6), radius: 5, impulse: 10 }) === 1);
  world.clear();
  check("clear", world.bodyCount === 0);
}

async function joints() {
  const world = await solid.createWorld();
  const bob = (x: number) =>
    world.addBody({ shape: solid.ball(0.1), position: xyz(x, 0, 0), mass: 1 });
  const [a, b, c, d, e, f, g] = [0, 2, 4, 6, 8, 10, 12].map(bob);
  const hinge: solid.JointOptions = {
    kind: "hinge",
    bodyB: a,
    anchor: xyz(0, 0, 0),
    axis: xyz(0, 1, 0),
  };
  const motor: solid.JointId = world.addJoint({
    ...hinge,
    motor: { speed: 1, maxTorque: 9 },
    limits: [-1, 0.5],
  });
  world.addJoint({
    kind: "weld",
    bodyA: a,
    bodyB: b,
    anchor: xyz(1, 0, 0),
    collide: false,
    breakingForce: 1,
  });
  const point = world.addJoint({
    kind: "point",
    bodyB: c,
    localAnchors: [xyz(4, 1, 0), xyz(0, 1, 0)],
  });
  world.addJoint({ kind: "rope", bodyB: d, anchors: [xyz(6, 1, 0), xyz(6, 0, 0)], length: 2 });
  world.addJoint({
    kind: "rod",
    bodyB: e,
    anchors: [xyz(8, 1, 0), xyz(8, 0, 0)],
    softness: { hertz: 1, damping: 1 },
  });
  const drag = world.addJoint({ kind: "drag", bodyB: f, anchor: xyz(10, 0, 0), maxForce: 100 });
  const pull: solid.JointSettings = { target: xyz(10, 0, 3) };
  world.updateJoint(drag, pull);
  check(
    "jointBroke",
    run(world, 180).some((event) => event.type === "jointBroke"),
  );
  near("hinge at its limit", world.joint(motor).angle!, 0.5);
  world.updateJoint(motor, { limits: null });
  run(world, 60);
  near("hinge past it", world.joint(motor).angle!, 1.5, 0.05);
  const state: solid.JointState = world.joint(point);
  near("joint force", state.force.y, 9.81, 0.1);
  check(
    "joint",
    state.bodyA === null && state.bodyB === c && state.anchors[0].y === 1 && !state.torque.x,
  );
  near("rope", world.body(d).position.y, -1);
  near("spring, g / ω²", world.body(e).position.y, -9.81 / (2 * Math.PI) ** 2);
  near("drag", world.body(f).position.z, 3);
  world.removeJoint(drag);
  check("joints", !world.hasJoint(drag) && world.joints().length === 4);

  const sticky: solid.Sticky = { within: 0.05, alsoSticky: false, alsoFixed: false };
  world.teleport(g, { position: xyz(4, -0.21, 0) });
  world.setVelocity(g, xyz(0, 0, 0));
  world.setSticky(g, sticky);
  check(
    "stuck",
    run(world, 2).some((event) => event.type === "stuck" && event.bodies[1] === c),
  );
  check("group", world.joinedGroup(g).includes(c));
}

async function masonry() {
  const wasm: solid.WasmSource | undefined = undefined;
  const world: solid.World = await solid.createWorld({ wasm });
  const upright: solid.Quat = { x: 0, y: 0, z: 0, w: 1 };
  const battlements: solid.Battlements = { merlon: 1, crenel: 3, courses: 1 };
  const towers: solid.Tower = { bricks: 16, courses: 14, rings: 2 };
  const openings: solid.Opening[] = [
    { start: 1, width: 1, height: 2 },
    { start: 4, sill: 1, width: 1, height: 1 },
  ];
  const parts = (structure: solid.Structure) => {
    const bricks: solid.Brick[] = world.addMasonry(structure);
    world.clear();
    return bricks.map((brick) => brick.part);
  };
  const castle = { kind: "castle", width: 19, depth: 19, courses: 12 } as const;
  check("castle", parts({ ...castle, battlements, towers, towerClearance: 0.05 }).length === 2476);
  check(
    "gate",
    parts({ ...castle, corners: "butted", gate: { width: 3, height: 7 } }).includes("lintel"),
  );
  check("dome", parts({ kind: "tower", ...towers, dome: 4, capstone: true }).at(-1) === "capstone");
  check(
    "chamber",
    parts({ kind: "pyramid", base: 8, courses: 6, hollow: { width: 2, height: 2 } }).includes(
      "lintel",
    ),
  );
  check(
    "wall",
    parts({
      kind: "wall",
      length: 7,
      courses: 5,
      bond: "flemish",
      leaves: 2,
      battlements,
      openings,
    }).includes("merlon"),
  );

  world.addBody({ kind: "fixed", shape: solid.halfSpace(xyz(0, 1, 0)) });
  const stone: solid.BrickOptions = { density: 1900 };
  const site = {
    brickSize: xyz(1, 0.5, 0.5),
    headGap: 0,
    bedGap: 0,
    position: xyz(0, 0, 2),
    rotation: upright,
  };
  const top = world.addMasonry(
    { kind: "wall", length: 4, courses: 4, bond: "stack", ...site },
    stone,
  )[15];
  check(
    "brick",
    top.course === 3 && top.halfExtents.x === 0.5 && top.position.z === 2 && top.rotation.w === 1,
  );
  const mortar: solid.Mortar = { tensile: 1e4, shear: 2e4, alsoFixed: true };
  check("bonds: 12 beds, 12 heads and 4 to the ground", world.bondTouching(mortar) === 28);
  run(world, 30);
  near("top course", world.poses()[solid.indexOf(top.body) * solid.POSE_LENGTH + 1], 1.75);
  world.addBody({
    shape: solid.capsule(0.1, 0.4),
    position: xyz(0, 1.5, 0),
    velocity: xyz(0, 0, 20),
  });
  const snapshot: solid.Snapshot = world.snapshot();
  check(
    "bondBroke",
    run(world, 30).some((event) => event.type === "bondBroke"),
  );
  const hash = world.stateHash();
  world.restore(snapshot);
  check("restored", snapshot.byteLength > 0 && world.stateHash() !== hash);
  run(world, 30);
  check("replayed", world.stateHash() === hash);
  check(
    "cuboid",
    world.overlapping({ shape: solid.cuboid(xyz(1, 1, 1)), position: xyz(50, 0, 0) }).length === 1,
  );
  check("errors", new solid.PhysicsError("notFound", "gone") instanceof Error);
  return hash;
}

/** The types that are used above only through the other entry. */
export type Mirrored = [
  solid.WorldOptions,
  solid.Shape,
  solid.ShapeSettings,
  solid.ShapeOptions,
  solid.BodyOptions,
  solid.BodyState,
  solid.Contact,
  solid.Hit,
  solid.PhysicsEvent,
  solid.StepReport,
  solid.Progress,
  flat.JointOptions,
  flat.JointSettings,
  flat.JointState,
];

for (const part of [particles, motion, shapesAndQueries, joints]) await part();
const hash = await masonry();
console.log(`passed ${checks} checks; hash ${hash}`);
