// Conveyors, combining rules, moving to a pose, and pairs that do not collide, through the binding.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, type Combine, cuboid } from "ishigaki/3d";
import { G, near, O, PLANE, run, slab, SPACE, xyz } from "./support.js";

const crate = { shape: cuboid(xyz(0.4, 0.1, 0.4)), position: xyz(0, 0.1) };

for (const { name, createWorld, rotation } of [PLANE, SPACE]) {
  test(`${name}: a belt that starts wakes a crate, and brings it to its speed at μ g`, async () => {
    const world = await createWorld();
    const [belt] = world.body(slab(world)).shapes;
    const body = world.addBody(crate);
    run(world, 1);
    assert.ok(world.asleep);
    world.updateShape(belt, { surfaceVelocity: xyz(2, 0) });
    run(world, 0.2);
    near(world.body(body).velocity.x, 0.5 * G * 0.2);
    run(world, 1);
    near(world.body(body).velocity.x, 2);
    const surfaceVelocity = xyz(NaN, 0);
    assert.throws(() => world.updateShape(belt, { surfaceVelocity }), /surfaceVelocity is NaN/);
  });

  test(`${name}: each rule combines 0.2 and 0.8 as it says, and null takes it off`, async () => {
    const cases: [Combine | null, number, number][] = [
      ["geometricMean", 0.4, 0.4],
      ["average", 0.5, 0.5],
      ["min", 0.2, 0.2],
      ["multiply", 0.16, 0.16],
      ["max", 0.8, 0.8],
      [null, 0.4, 0.8],
    ];
    for (const [rule, friction, restitution] of cases) {
      const world = await createWorld();
      const rules = { frictionCombine: "min", restitutionCombine: "min" } as const;
      const floor = slab(world, O, 20, { friction: 0.2, restitution: 0.2, ...rules });
      const [shape] = world.body(floor).shapes;
      world.updateShape(shape, { frictionCombine: rule, restitutionCombine: rule });
      world.updateShape(shape, { density: 1 });
      const sledge = world.addBody({ ...crate, friction: 0.8, velocity: xyz(5, 0) });
      const thrown = { position: xyz(-5, 0.5), velocity: xyz(0, -5), gravityScale: 0 };
      const bouncer = world.addBody({ shape: ball(0.1), restitution: 0.8, ...thrown });
      run(world, 0.25);
      near(5 - world.body(sledge).velocity.x, friction * G * 0.25);
      near(world.body(bouncer).velocity.y, 5 * restitution);
    }
  });

  test(`${name}: moveTo carries a rider, arrives exactly, and keeps what is not given`, async () => {
    const world = await createWorld();
    const lift = slab(world, O, 2, { kind: "kinematic" });
    const rider = world.addBody(crate);
    for (let step = 1; step <= 120; step++) {
      const share = (1 - Math.cos((Math.PI * step) / 120)) / 2;
      world.moveTo(lift, { position: xyz(2 * share, share) });
      world.step();
    }
    run(world, 1);
    near(world.body(rider).position.x, 2, 0.01);
    near(world.body(rider).position.y, 1.1, 0.01);
    assert.ok(world.asleep);
    assert.throws(() => world.moveTo(rider, {}), { code: "unsupported" });

    world.moveTo(lift, { rotation: rotation(0.25) });
    world.step(0.5);
    const { position, angularVelocity } = world.body(lift);
    assert.deepEqual([position.x, position.y], [2, 1]);
    near(angularVelocity.z ?? angularVelocity, 0.5);
  });

  test(`${name}: a pair that is off passes through, also after a restore`, async () => {
    const world = await createWorld();
    const [shelf, body] = [slab(world), world.addBody(crate)];
    world.setPairCollides(shelf, body, false);
    const snapshot = world.snapshot();
    world.setPairCollides(body, shelf, true);
    run(world, 0.5);
    near(world.body(body).position.y, 0.1);
    assert.ok(world.pairCollides(shelf, body));
    world.restore(snapshot);
    run(world, 0.5);
    near(world.body(body).velocity.y, -0.5 * G);
    assert.ok(!world.pairCollides(shelf, body));
    assert.throws(() => world.setPairCollides(body, body, false), { code: "unsupported" });
  });

  test(`${name}: an impact names the shape of each body that was struck`, async () => {
    const world = await createWorld();
    const floor = slab(world);
    const bumper = world.addShape(floor, { shape: ball(0.5), localPosition: xyz(3, 0) });
    const body = world.addBody({ shape: ball(0.1), position: xyz(3, 2), reportTouches: true });
    const impact = run(world, 0.6).find((event) => event.type === "impact")!;
    assert.equal(impact.shapes[impact.bodies.indexOf(floor)], bumper);
    assert.equal(impact.shapes[impact.bodies.indexOf(body)], world.body(body).shapes[0]);
    near(impact.point.y, 0.5, 0.1);
  });
}
