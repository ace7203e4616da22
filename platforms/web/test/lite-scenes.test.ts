// Stacks, heaps and violence, on both entries.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, type BodyId, capsule, createWorld, cuboid, type World } from "ishigaki/lite";
import { addHeap, addWall, inBothUnits, mixedShape, onBoth, run, runUntilAsleep } from "./flat.js";
import { seeded, square } from "./flat.js";
import { near } from "./support.js";

/** Four walls, 2 cm thick, at 2 m from the origin. Returns a check that some bodies are within them. */
function addCage(world: World, m: number) {
  for (const side of [-2 * m, 2 * m]) {
    world.addBody({ kind: "fixed", shape: cuboid([0.01 * m, 2.1 * m]), position: [side, 0] });
    world.addBody({ kind: "fixed", shape: cuboid([2.1 * m, 0.01 * m]), position: [0, side] });
  }
  return (bodies: BodyId[]) => {
    for (const { x, y } of bodies.map((body) => world.body(body).position)) {
      assert.ok(Math.max(Math.abs(x), Math.abs(y)) < 2 * m, `a body is out, at ${x}, ${y}`);
    }
  };
}

inBothUnits("an untidy stack of 20 stands and sleeps", async (create, m) => {
  const [world, random] = [await create(), seeded(1)];
  addWall(world);
  const places = Array.from({ length: 20 }, (_, level) => [
    random(-0.01, 0.01) * m,
    (0.2 + 0.41 * level) * m,
  ]);
  const boxes = places.map((position) => world.addBody({ shape: square(0.2 * m), position }));
  runUntilAsleep(world, 8);
  boxes.forEach((box, level) => {
    near(world.body(box).position.x, places[level][0], 0.02 * m);
    near(world.body(box).position.y, (0.2 + 0.4 * level) * m, 0.01 * m);
  });
});

inBothUnits("a pyramid of 210 stands and sleeps", async (create, m) => {
  const world = await create();
  addWall(world);
  const places = Array.from({ length: 20 }, (_, row) =>
    Array.from({ length: 20 - row }, (_, at) => [(at + row / 2) * 0.5 * m, (row + 0.5) * 0.5 * m]),
  ).flat();
  const boxes = places.map((position) => world.addBody({ shape: square(0.25 * m), position }));
  runUntilAsleep(world, 2);
  boxes.forEach((box, index) => {
    const { x, y } = world.body(box).position;
    near(Math.hypot(x - places[index][0], y - places[index][1]), 0, 0.003 * m);
  });
});

onBoth("a box bears one of 100 times its mass that is dropped on it", async (create) => {
  const world = await create();
  addWall(world);
  const light = world.addBody({ shape: square(0.5), position: [0, 0.5], mass: 1 });
  const heavy = world.addBody({ shape: square(0.5), position: [0.1, 2.5], mass: 100 });
  runUntilAsleep(world, 3);
  near(world.body(light).position.x, 0, 0.01);
  near(world.body(heavy).position.y, 1.5, 0.01);
});

inBothUnits("a heap of 200 comes to rest in its bin, with no deep overlap", async (create, m) => {
  const world = await create();
  const { bodies, shapes, width } = addHeap(world, 200, m, m);
  runUntilAsleep(world, 15);
  bodies.forEach((except, index) => {
    const { position, rotation } = world.body(except);
    assert.ok(position.x > 0 && position.x < width && position.y > 0);
    const touched = world.overlapping({ shape: shapes[index], position, rotation, except });
    for (const { distance } of touched) near(distance, 0, 0.005 * m);
  });
});

const UNDOINGS: Record<string, (world: World, support: BodyId, m: number) => void> = {
  removed: (world, support) => world.removeBody(support),
  teleported: (world, support, m) => world.teleport(support, { position: [9 * m, m] }),
  shrunk: (world, support, m) =>
    world.updateShape(world.body(support).shapes[0], { shape: square(0.1 * m) }),
};

inBothUnits(
  "what rests on a support falls when that goes, and the rest sleeps on",
  async (create, m) => {
    for (const kind of ["fixed", "kinematic", "dynamic"] as const) {
      for (const [name, undo] of Object.entries(UNDOINGS)) {
        const world = await create();
        addWall(world);
        const support = world.addBody({ kind, shape: square(0.5 * m), position: [0, 0.5 * m] });
        const [, top, bystander] = [
          [0, 1.1 * m],
          [0, 1.3 * m],
          [3 * m, 0.1 * m],
        ].map((position) => world.addBody({ shape: square(0.1 * m), position }));
        runUntilAsleep(world, 2);
        undo(world, support, m);
        assert.ok(!world.asleep && world.body(bystander).asleep, `${kind}, ${name}`);
        run(world, 1);
        assert.ok(world.body(top).position.y < 0.95 * m, `${kind}, ${name}`);
      }
    }
  },
);

onBoth("a wall that is moved into a sleeper pushes it out", async (create) => {
  const world = await create();
  addWall(world);
  const wall = addWall(world, [-1, 0], [5, 0]);
  const box = world.addBody({ shape: square(0.2), position: [0, 0.2] });
  runUntilAsleep(world, 2);
  world.teleport(wall, { position: [-0.5, 0] });
  run(world, 1);
  assert.ok(world.body(box).position.x < -0.699);
});

inBothUnits("thrown bodies stay within thin walls", async (create, m) => {
  const [world, random] = [await create({ gravity: [0, 0] }), seeded(m)];
  for (let trial = 0; trial < 30; trial++) {
    world.clear();
    const [checkInside, speed] = [addCage(world, m), [10, 50, 300][trial % 3] * m];
    const bodies = Array.from({ length: 6 }, (_, index) =>
      world.addBody({
        shape: mixedShape(index, () => random(0.02, 0.2) * m),
        position: [((index % 3) - 1) * m, (index < 3 ? -0.5 : 0.5) * m],
        velocity: [random(-speed, speed), random(-speed, speed)],
        angularVelocity: random(-30, 30),
        restitution: Math.max(random(-1, 1), 0),
      }),
    );
    run(world, 0.5, () => checkInside(bodies));
  }
});

onBoth("a fast ball that just clears a corner flies straight on", async (create) => {
  for (const speed of [30, 300]) {
    const world = await create({ gravity: [0, 0] });
    world.addBody({ kind: "fixed", shape: square(0.5), position: [0, -0.5] });
    const body = world.addBody({ shape: ball(0.1), position: [-2, 0.105], velocity: [speed, 0] });
    run(world, 0.2);
    assert.deepEqual(world.body(body).velocity, { x: speed, y: 0 });
  }
});

onBoth("bodies slide over the seams of a tiled floor", async (create) => {
  for (const shape of [square(0.2), ball(0.2), capsule(0.1, 0.1)]) {
    const world = await create();
    for (let tile = 0; tile < 20; tile++) {
      world.addBody({ kind: "fixed", shape: square(0.25), position: [tile / 2, -0.25] });
    }
    const sliding = { position: [0, 0.2], velocity: [8, 0], friction: 0, lockRotation: true };
    const body = world.addBody({ shape, ...sliding });
    run(world, 1, () => near(world.body(body).position.y, 0.2, 0.002));
    near(world.body(body).velocity.x, 8, 0.08);
  }
});

inBothUnits(
  "a wild drag pushes nothing through a thin wall, and all calms down",
  async (create, m) => {
    const random = seeded(m);
    for (const acceleration of [600, 1e4, Infinity]) {
      const world = await create();
      const checkInside = addCage(world, m);
      const bodies = Array.from({ length: 16 }, (_, index) =>
        world.addBody({
          shape: mixedShape(index, () => random(0.06, 0.28) * m),
          position: [((index % 4) - 1.5) * 0.9 * m, ((index >> 2) - 1.5) * 0.9 * m],
          damping: { angular: 3 },
        }),
      );
      const bodyB = bodies[Math.floor(random(0, 16))];
      const { position, mass } = world.body(bodyB);
      const anchor = [position.x + 0.04 * m, position.y];
      const drag = world.addJoint({
        kind: "drag",
        bodyB,
        anchor,
        maxForce: mass * acceleration * m,
      });
      for (let pull = 0; pull < 10; pull++) {
        world.updateJoint(drag, { target: [random(-7, 7) * m, random(-7, 7) * m] });
        run(world, 0.3, () => checkInside(bodies));
      }
      world.removeJoint(drag);
      runUntilAsleep(world, 15);
      checkInside(bodies);
    }
  },
);

onBoth("a pinned body that is teleported comes back, and flings nothing", async (create) => {
  const world = await create({ gravity: [0, 0] });
  const bodyB = world.addBody({ shape: ball(0.2) });
  world.addJoint({ kind: "point", bodyB, anchor: [0, 0] });
  const bystander = world.addBody({ shape: ball(0.1), position: [1.5, 0.1] });
  world.teleport(bodyB, { position: [3, 0] });
  run(world, 2);
  near(world.body(bodyB).position.x, 0, 0.01);
  const { x, y } = world.body(bystander).velocity;
  assert.ok(Math.hypot(x, y) < 20, `it was flung at ${x}, ${y}`);
});

onBoth("the same calls give the same bits, whatever is read between them", async (create) => {
  const worlds = [await create(), await create()];
  const [first, second] = worlds.map((world, isRead) => {
    const { bodies } = addHeap(world, 60, 1, 7);
    run(world, 2, () => isRead && [world.pick({ point: [1, 1] }), world.asleep, world.poses(0.5)]);
    world.removeBody(bodies[3]);
    run(world, 1);
    return world.poses();
  });
  assert.deepEqual(first, second);
});

test("lite: the pairs that are solved grow in step with the bodies", async () => {
  for (const count of [200, 2000]) {
    const world = await createWorld();
    addHeap(world, count, 1, 3);
    run(world, 1.5);
    const { touchingPairs, pairsNeeded } = world.step();
    assert.ok(touchingPairs > count / 4 && touchingPairs < 3 * count && pairsNeeded === null);
  }
});

test("lite: pairs that find no room are reported, and found once there is room", async () => {
  const world = await createWorld();
  addWall(world);
  const bodies = Array.from({ length: 220 }, () =>
    world.addBody({ shape: ball(0.1), position: [0, 0.1] }),
  );
  assert.ok(world.step(0.001).pairsNeeded! >= (220 * 219) / 2);
  for (const body of bodies.slice(0, -2)) world.removeBody(body);
  run(world, 1);
  const [a, b] = bodies.slice(-2).map((body) => world.body(body).position);
  assert.ok(Math.hypot(a.x - b.x, a.y - b.y) > 0.199 && world.step().pairsNeeded === null);
});
