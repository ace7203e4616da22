// The expected values are from mechanics, and hold for both entries.
import assert from "node:assert/strict";
import { ball, capsule, cuboid } from "ishigaki/lite";
import { addWall, inBothUnits, onBoth, run, runUntilAsleep, seeded, square } from "./flat.js";
import { G, near } from "./support.js";

const WEIGHTLESS = { gravity: [0, 0] };

inBothUnits("a body falls by its share of gravity, up to its terminal speed", async (create, m) => {
  const world = await create();
  const shape = ball(0.1 * m);
  const free = world.addBody({ shape, gravityScale: 0.5, angularVelocity: 2 });
  const damping = { linear: 8, angular: 1 };
  const slowed = world.addBody({ shape, position: [m, 0], angularVelocity: 2, damping });
  run(world, 1);
  near(world.body(free).position.y, -0.25 * G * m, 0.02 * m);
  near(world.body(free).rotation, 2, 1e-3);
  near(world.body(slowed).velocity.y, (-G * m) / 8, 0.005 * m);
  near(world.body(slowed).angularVelocity, 2 / Math.E, 0.005);
});

inBothUnits("a bounce returns the square of its restitution in height", async (create, m) => {
  for (const shape of [ball(0.2 * m), square(0.2 * m), cuboid([m, 0.2 * m])]) {
    for (const restitution of [0, 0.5, 0.9]) {
      const world = await create();
      addWall(world);
      const body = world.addBody({ shape, position: [0, 2.2 * m], restitution });
      run(world, 0.65);
      let apex = 0;
      run(world, 0.8, () => (apex = Math.max(apex, world.body(body).position.y / m - 0.2)));
      near(apex, 2 * restitution ** 2, 0.01);
      near(world.body(body).rotation, 0, 0.005);
    }
  }
});

onBoth("unequal balls part as momentum and restitution say", async (create) => {
  const world = await create(WEIGHTLESS);
  const heavy = world.addBody({ shape: ball(0.1), mass: 3, velocity: [30, 0], restitution: 0.6 });
  const light = world.addBody({ shape: ball(0.05), mass: 1, position: [3.3, 0] });
  run(world, 0.5);
  near(world.body(heavy).velocity.x, (30 * (3 - 0.6)) / 4, 0.01);
  near(world.body(light).velocity.x, (30 * 3 * 1.6) / 4, 0.01);
});

onBoth("a ball bounces off a light crate much as off the floor under it", async (create) => {
  const world = await create();
  addWall(world);
  world.addBody({ shape: square(0.3), position: [0, 0.3], mass: 1 });
  const body = world.addBody({ shape: ball(0.2), position: [0, 2.8], mass: 2, restitution: 0.8 });
  run(world, 0.7);
  let apex = 0;
  run(world, 0.8, () => (apex = Math.max(apex, world.body(body).position.y - 0.8)));
  const speedKept = Math.sqrt(apex / 2);
  near(speedKept, 0.8, 0.08);
});

onBoth("an elastic gas keeps its energy", async (create) => {
  const [world, random] = [await create(WEIGHTLESS), seeded(3)];
  for (const [x, y] of [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
  ])
    addWall(world, [x, y], [-1.5 * x, -1.5 * y]);
  const balls = Array.from({ length: 36 }, (_, index) =>
    world.addBody({
      shape: ball(random(0.05, 0.17)),
      position: [((index % 6) - 2.5) / 2, (Math.floor(index / 6) - 2.5) / 2],
      velocity: [random(-10, 10), random(-10, 10)],
      restitution: 1,
      friction: 0,
    }),
  );
  const energy = () =>
    balls
      .map((id) => world.body(id))
      .reduce((sum, { mass, velocity: { x, y } }) => sum + mass * (x * x + y * y), 0);
  const before = energy();
  run(world, 5);
  near(energy() / before, 1, 0.02);
});

onBoth("a blow runs through a row of balls", async (create) => {
  const world = await create(WEIGHTLESS);
  const add = (x: number) => world.addBody({ shape: ball(0.5), position: [x, 0], restitution: 1 });
  const row = [4, 3, 2, 1, -1].map(add);
  world.setVelocity(row[4], [3, 0]);
  run(world, 1);
  row.forEach((body, index) => near(world.body(body).velocity.x, index ? 0 : 3, 0.01));
});

inBothUnits("a slope holds a box, lets it slide, and rolls a disc", async (create, m) => {
  for (const slope of [0.3, 0.45, 0.48, 0.8]) {
    const [sin, cos] = [Math.sin(slope), Math.cos(slope)];
    const world = await create({ gravity: [G * m * sin, -G * m * cos] });
    addWall(world);
    const box = world.addBody({ shape: cuboid([0.4 * m, 0.2 * m]), position: [0, 0.2 * m] });
    const disc = world.addBody({ shape: ball(0.2 * m), position: [2 * m, 0.2 * m] });
    run(world, 1);
    near(world.body(box).velocity.x / m, G * Math.max(sin - 0.5 * cos, 0), 0.01);
    near(world.body(disc).velocity.x / m, (2 / 3) * G * sin, 0.01);
    near(world.body(disc).angularVelocity, (-(2 / 3) * G * sin) / 0.2, 0.1);
  }
});

onBoth("a box stops where the geometric mean of two frictions says", async (create) => {
  const world = await create();
  addWall(world);
  const sliding = { position: [0, 0.1], velocity: [4, 0], friction: 0.08 };
  const box = world.addBody({ shape: cuboid([0.3, 0.1]), ...sliding });
  runUntilAsleep(world, 4);
  near(world.body(box).position.x, 4 ** 2 / (2 * 0.2 * G), 0.02);
});

onBoth("a plank tips only once its centre is past the edge", async (create) => {
  for (const x of [-0.02, 0.02]) {
    const world = await create();
    world.addBody({ kind: "fixed", shape: square(1), position: [-1, -1] });
    const plank = world.addBody({ shape: cuboid([0.5, 0.05]), position: [x, 0.05] });
    run(world, 3);
    assert.equal(world.body(plank).position.y < -1, x > 0);
  }
});

onBoth("a plank that rocks on a log gains no energy", async (create) => {
  const world = await create({ sleeping: false });
  world.addBody({ kind: "fixed", shape: ball(0.3), friction: 2 });
  const rocking = { position: [0, 0.33], velocity: [-0.012, 0], angularVelocity: 0.4 };
  const plank = world.addBody({ shape: cuboid([0.3, 0.03]), friction: 2, ...rocking });
  run(world, 10, () => near(world.body(plank).angularVelocity, 0, 0.405));
});

onBoth("an impulse off the centre gives spin, unless rotation is locked", async (create) => {
  const world = await create(WEIGHTLESS);
  for (const lockRotation of [false, true]) {
    const position = [lockRotation ? 9 : 0, 0];
    const body = world.addBody({ shape: cuboid([1, 0.5]), density: 3, position, lockRotation });
    world.applyImpulse(body, [0, 12], [position[0] + 1, 0]);
    near(world.body(body).mass, 6, 1e-5);
    near(world.body(body).velocity.y, 2, 1e-5);
    near(world.body(body).angularVelocity, lockRotation ? 0 : 12 / ((6 * (4 + 1)) / 12), 1e-4);
  }
});

inBothUnits("a pinned body swings with the period of a pendulum", async (create, m) => {
  for (const [radius, length] of [
    [0.3, 0.5],
    [0.005, 6],
  ]) {
    const world = await create();
    const position = [length * m * Math.sin(0.1), -length * m * Math.cos(0.1)];
    const bodyB = world.addBody({ shape: ball(radius * m), position });
    world.addJoint({ kind: "point", bodyB, anchor: [0, 0] });
    const period = 2 * Math.PI * Math.sqrt((length ** 2 + radius ** 2 / 2) / (G * length));
    for (let step = 0; step < 200; step++) world.step((2.25 * period) / 200);
    const { position: now, velocity } = world.body(bodyB);
    near(now.x / position[0], 0, 0.03);
    near(Math.hypot(now.x, now.y), length * m, 1e-3 * m);
    near(velocity.x, (-2 * Math.PI * position[0]) / period);
  }
});

onBoth("a falling chain keeps its length", async (create) => {
  const world = await create();
  const link = { shape: capsule(0.1, 0.03), localRotation: Math.PI / 2 };
  const links = Array.from({ length: 20 }, (_, index) =>
    world.addBody({ ...link, position: [0.1 + 0.2 * index, 0] }),
  );
  links.forEach((bodyB, index) => {
    const bodyA = links[index - 1];
    world.addJoint({ kind: "hinge", bodyA, bodyB, anchor: [0.2 * index, 0], collide: false });
  });
  let farthest = 0;
  run(world, 3, () => {
    const { x, y } = world.body(links[19]).position;
    farthest = Math.max(farthest, -y, Math.abs(x));
  });
  near(farthest, 3.9, 0.005);
});

inBothUnits(
  "a drag sags as its spring says, and slips at its greatest force",
  async (create, m) => {
    const world = await create();
    const bodyB = world.addBody({ shape: square(0.2 * m), mass: 2 });
    const drag = world.addJoint({ kind: "drag", bodyB, anchor: [0, 0], maxForce: 1e3 * m });
    const sag = (hertz: number) => G / (2 * Math.PI * hertz) ** 2;
    world.updateJoint(drag, { target: [m, m] });
    run(world, 2);
    near(world.body(bodyB).position.x / m, 1, 1e-3);
    near(world.body(bodyB).position.y / m, 1 - sag(5), 1e-3);
    world.updateJoint(drag, { softness: { hertz: 1 } });
    run(world, 3);
    near(world.body(bodyB).position.y / m, 1 - sag(1), 2e-3);
    world.updateJoint(drag, { softness: null, maxForce: G * m });
    run(world, 1);
    near(world.body(bodyB).velocity.y / m, -G / 2);
    world.updateJoint(drag, { maxForce: null, softness: { hertz: 5 } });
    run(world, 2);
    near(world.body(bodyB).position.y / m, 1 - sag(5), 1e-3);
  },
);

onBoth("a kinematic body wakes what lies on it, and carries it", async (create) => {
  const world = await create();
  const lift = world.addBody({ kind: "kinematic", shape: cuboid([2, 0.1]) });
  const box = world.addBody({ shape: square(0.2), position: [0, 0.3] });
  runUntilAsleep(world, 2);
  world.setVelocity(lift, [0.5, 0.005]);
  run(world, 2);
  near(world.body(lift).position.x, 1, 0.01);
  near(world.body(box).velocity.x, 0.5, 1e-3);
  near(world.body(box).position.y, 0.31, 1e-3);
  world.setVelocity(lift, [0, 0]);
  runUntilAsleep(world, 2);
});

onBoth("what drifts or sets off slowly is not put to sleep", async (create) => {
  const adrift = await create(WEIGHTLESS);
  const drifter = adrift.addBody({ shape: ball(0.2), velocity: [0.004, 0] });
  run(adrift, 5);
  near(adrift.body(drifter).position.x, 0.02);

  const tilted = await create({ gravity: [0.006, -G] });
  addWall(tilted);
  const disc = tilted.addBody({ shape: ball(0.2), position: [0, 0.2] });
  run(tilted, 5);
  near(tilted.body(disc).velocity.x, (2 / 3) * 0.006 * 5);
});
