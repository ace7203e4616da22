// What the binding adds to a character: input that holds, steps that move it, and snapshots.
import assert from "node:assert/strict";
import { test } from "node:test";
import { xxHash32 } from "js-xxhash";
import { ball, type BodyId, cuboid, type World } from "ishigaki/3d";
import { G, near, O, PLANE, run, slab, SPACE, xyz, Y } from "./support.js";

const size = { height: 1.8, radius: 0.3 };

/** The greatest height of a body's origin over so many steps. */
const highest = (world: World, body: BodyId, length: number) =>
  Math.max(...Array.from({ length }, () => (world.step(), world.body(body).position.y)));

for (const { name, createWorld } of [PLANE, SPACE]) {
  const start = async (options = {}) => {
    const world = await createWorld();
    const floor = slab(world);
    const hero = world.addCharacter({ ...size, ...options });
    run(world, 0.25);
    return { world, floor, hero };
  };

  test(`${name}: it walks until told otherwise, up a step and through a sensor`, async () => {
    const { world, floor, hero } = await start();
    const step = slab(world, xyz(6, 0.3), 4);
    const coin = world.addBody({
      kind: "fixed",
      shape: ball(0.2),
      position: xyz(4, 1),
      sensor: true,
    });
    world.step();
    assert.equal(world.character(hero).ground?.body, floor);
    assert.ok(world.asleep);
    world.steerCharacter(hero, { walk: xyz(3, 0) });
    assert.ok(!world.asleep);
    const entered = run(world, 2).find((event) => event.type === "sensorEntered");
    assert.deepEqual(entered && "bodies" in entered && entered.bodies, [coin, hero]);
    const { velocity, ground } = world.character(hero);
    near(velocity.x, 3);
    assert.deepEqual([ground?.body, ground?.shape], [step, world.body(step).shapes[0]]);
    near(ground!.point.y, 0.3);
    near(ground!.normal.y, 1);
    world.steerCharacter(hero, {});
    run(world, 0.5);
    assert.ok(world.asleep);
  });

  test(`${name}: a jump waits for a step, is made once, and rises by v² / 2g`, async () => {
    const { world, hero } = await start();
    world.steerCharacter(hero, { jump: 5 });
    assert.equal(world.advance(0.001).steps.length, 0);
    world.step(0);
    world.steerCharacter(hero, {});
    near(highest(world, hero, 70), 25 / (2 * G));
    near(highest(world, hero, 10), 0, 0.01);
    world.launchCharacter(hero, xyz(0, 3));
    assert.equal(world.character(hero).ground, null);
    near(highest(world, hero, 40), 9 / (2 * G));
  });

  test(`${name}: it crouches under a beam until there is room, and drops through a ledge`, async () => {
    const { world, hero } = await start({ position: xyz(0, 3), crouchHeight: 1 });
    const ledge = slab(world, xyz(0, 2.5), 1, { oneWay: Y });
    slab(world, xyz(3, 1.3), 1);
    run(world, 0.5);
    assert.equal(world.character(hero).ground?.body, ledge);
    world.steerCharacter(hero, { dropThrough: true });
    world.steerCharacter(hero, { crouch: true });
    run(world, 1);
    world.steerCharacter(hero, { walk: xyz(3, 0), crouch: true });
    run(world, 1);
    world.steerCharacter(hero, { walk: xyz(1, 0) });
    run(world, 0.25);
    assert.ok(world.character(hero).crouching);
    run(world, 2);
    const { crouching, crushed } = world.character(hero);
    assert.ok(!crouching && !crushed);
  });

  test(`${name}: it rides a belt, and a lift that is moved to a pose`, async () => {
    const { world, floor, hero } = await start();
    const [belt] = world.body(floor).shapes;
    world.updateShape(belt, { surfaceVelocity: xyz(2, 0) });
    assert.ok(!world.asleep);
    run(world, 1);
    near(world.character(hero).ground!.velocity.x, 2);
    near(world.body(hero).velocity.x, 2);
    world.updateShape(belt, { surfaceVelocity: O });
    world.setKind(floor, "kinematic");
    for (let step = 1; step <= 60; step++) {
      const y = 0.5 * (1 - Math.cos(step / 10));
      world.moveTo(floor, { position: xyz(0, y) });
      world.step();
      near(world.body(hero).position.y, y, 0.01);
    }
  });

  test(`${name}: settings and gravity change, and the others are kept`, async () => {
    const { world, hero } = await start({ stepHeight: 0.05, acceleration: 2, gravity: xyz(0, -1) });
    world.addBody({ kind: "fixed", shape: cuboid(xyz(1, 0.3, 1)), position: xyz(3, 0) });
    const roof = slab(world, xyz(0, 5.2));
    world.updateCharacter(hero, { radius: 0.2, height: 1.5 });
    near(world.castRay({ origin: xyz(0, 2), travel: xyz(0, -2) })!.point.y, 1.5);
    world.steerCharacter(hero, { walk: xyz(3, 0) });
    run(world, 0.5);
    near(world.character(hero).velocity.x, 1);
    run(world, 2);
    near(world.body(hero).position.x, 1.8, 0.01);
    world.steerCharacter(hero, {});
    world.updateCharacter(hero, { gravity: xyz(0, 20) });
    run(world, 1);
    assert.equal(world.character(hero).ground?.body, roof);
    world.updateCharacter(hero, { gravity: null });
    run(world, 0.5);
    near(world.character(hero).velocity.y, -0.5 * G);
  });

  test(`${name}: a snapshot has its state and its input`, async () => {
    const { world, hero } = await start();
    world.addBody({ shape: ball(0.3), position: xyz(2, 0.3), mass: 10 });
    world.steerCharacter(hero, { walk: xyz(3, 0), jump: 2 });
    const snapshot = world.snapshot();
    const play = () => (run(world, 1), [world.stateHash(), world.character(hero)]);
    const first = play();
    world.removeBody(hero);
    world.step();
    world.restore(snapshot);
    assert.deepEqual(play(), first);
  });

  test(`${name}: while suspended it takes a velocity, and its input is checked and waits`, async () => {
    const { world, hero } = await start();
    world.setKind(hero, "dynamic");
    world.setVelocity(hero, Y);
    world.steerCharacter(hero, { walk: xyz(3, 0) });
    assert.throws(() => world.steerCharacter(hero, { jump: -1 }), { code: "outOfRange" });
    world.loadBytes(world.toBytes());
    run(world, 0.5);
    near(world.body(hero).position.x, 0, 0.01);
    world.setKind(hero, "kinematic");
    run(world, 0.5);
    near(world.body(hero).velocity.x, 3);
  });

  test(`${name}: the saved input of a suspended character is checked`, async () => {
    const [{ world, hero }, twin] = [await start(), await createWorld()];
    world.steerCharacter(hero, { walk: xyz(1234.5, 0) });
    world.setKind(hero, "fixed");
    const bytes = Buffer.from(world.toBytes());
    bytes.writeFloatLE(NaN, bytes.indexOf(new Uint8Array(Float32Array.of(1234.5).buffer)));
    bytes.writeUInt32LE(xxHash32(bytes.subarray(0, -4)), bytes.length - 4);
    assert.throws(() => twin.loadBytes(bytes), { code: "invalidBytes", message: /characters/ });
  });

  test(`${name}: a world whose steps are too short takes no character`, async () => {
    const [fine, finest] = await Promise.all(
      [1e-4, 5e-5].map((timeStep) => createWorld({ timeStep })),
    );
    fine.addCharacter(size);
    fine.step();
    const refusal = { code: "unsupported", message: /timeStep of 0.0001 or more/ };
    assert.throws(() => finest.addCharacter(size), refusal);
    assert.throws(() => finest.loadBytes(fine.toBytes()), refusal);
    finest.step();
    assert.equal(finest.bodyCount, 0);
  });

  test(`${name}: bad calls change nothing, and another kind of body suspends it`, async () => {
    const { world, floor, hero } = await start();
    world.addShape(hero, { shape: ball(0.1), sensor: true });
    const before = world.stateHash();
    const cases: [() => unknown, RegExp][] = [
      [() => world.addCharacter({ height: 0.1, radius: 1 }), /height is out of range/],
      [() => world.addCharacter({ ...size, gravity: xyz(NaN, 0) }), /gravity is NaN/],
      [() => world.updateCharacter(hero, { maxSlope: 50, gravity: Y }), /maxSlope is out of range/],
      [() => world.steerCharacter(hero, { walk: xyz(1, 0), jump: -1 }), /jump.* is out of range/],
      [() => world.steerCharacter(floor, {}), /not a character; make one with addCharacter/],
      [() => world.removeShape(world.body(hero).shapes[0]), /needs its capsule/],
      [() => world.setVelocity(hero, Y), /use teleport, steerCharacter or launchCharacter/],
      [() => world.moveTo(hero, { position: Y }), /use teleport, steerCharacter or launch/],
      [() => world.step(-1), /out of range/],
    ];
    for (const [call, message] of cases) assert.throws(call, message);
    assert.equal(world.stateHash(), before);
    run(world, 0.5);
    near(Math.hypot(world.body(hero).position.x, world.body(hero).position.y), 0, 0.01);

    world.steerCharacter(hero, { walk: xyz(3, 0) });
    world.setKind(hero, "fixed");
    run(world, 0.5);
    near(world.body(hero).position.x, 0, 0.01);
    world.setKind(hero, "kinematic");
    run(world, 0.5);
    near(world.body(hero).velocity.x, 3);
    world.removeBody(hero);
    assert.throws(() => world.character(hero), { code: "notFound" });
    const heir = world.addBody({ shape: ball(1) });
    assert.throws(() => world.character(heir), { code: "unsupported" });
  });
}
