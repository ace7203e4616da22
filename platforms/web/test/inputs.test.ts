// The forms that arguments may take, and pushing many bodies at once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, createWorld, cuboid, type World } from "ishigaki/3d";
import { G, near, O, PLANE, run, slab, SPACE, turn, X, xyz, Y } from "./support.js";

const shape = ball(0.5);

test("arrays and objects make the same world", async () => {
  const { x, y, z, w } = turn(X, 0.3);
  const [byName, byPlace] = [
    await createWorld({ gravity: xyz(1, -5) }),
    await createWorld({ gravity: [1, -5, 0] }),
  ];
  const a = byName.addBody({
    shape: cuboid(xyz(1, 2, 3)),
    rotation: { x, y, z, w },
    angularVelocity: Y,
  });
  const b = byPlace.addBody({
    shape: cuboid([1, 2, 3]),
    rotation: [x, y, z, w],
    angularVelocity: new Float32Array([0, 1, 0]),
  });
  byName.addJoint({ kind: "rope", bodyB: a, anchors: [Y, X] });
  byPlace.addJoint({
    kind: "rope",
    bodyB: b,
    anchors: [
      [0, 1, 0],
      [1, 0, 0],
    ],
  });
  byName.addBody({ shape: byName.addHull([O, X, Y, xyz(0, 0, 1)]) });
  byPlace.addBody({
    shape: byPlace.addHull([
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]),
  });
  for (const world of [byName, byPlace]) run(world, 0.5);
  assert.equal(byPlace.stateHash(), byName.stateHash());
});

for (const { name, createWorld: create } of [PLANE, SPACE]) {
  test(`${name}: a group of options that is given in part keeps the rest`, async () => {
    const world = await create();
    const body = world.addBody({ shape, damping: { angular: 2 }, layers: { accepts: 6 } });
    const [first] = world.body(body).shapes;
    assert.deepEqual(world.shape(first).layers, { memberOf: 1, accepts: 6 });
    world.setDamping(body, { linear: 3 });
    world.updateShape(first, { layers: { memberOf: 8 } });
    assert.deepEqual(world.bodyDetails(body).damping, { linear: 3, angular: 2 });
    assert.deepEqual(world.shape(first).layers, { memberOf: 8, accepts: 6 });

    const slider = world.addJoint({
      kind: "slider",
      bodyB: body,
      anchor: O,
      axis: X,
      spring: { hertz: 2 },
    });
    assert.throws(
      () => world.updateJoint(slider, { motor: { speed: 1 } }),
      /maxTorque is undefined/,
    );
    world.updateJoint(slider, { motor: { speed: 1, maxTorque: 50 } });
    world.updateJoint(slider, { motor: { speed: -2 }, spring: { damping: 0.5 } });
    assert.deepEqual(world.jointDetails(slider).motor, { speed: -2, maxTorque: 50 });
    assert.deepEqual(world.jointDetails(slider).spring, { hertz: 2, damping: 0.5 });
    world.updateJoint(slider, { spring: { stiffness: 9 } });
    assert.deepEqual(world.jointDetails(slider).spring, { stiffness: 9, viscosity: 0 });
  });

  test(`${name}: null takes a setting off`, async () => {
    const world = await create();
    const bodyB = world.addBody({ shape, mass: 10 });
    for (const key of ["softness", "stiffness"] as const) {
      const weak = { softness: { hertz: 0.5 }, maxForce: 1, breakingForce: 1, breakingTorque: 1 };
      const joint = world.addJoint({ kind: "point", bodyB, anchor: O, ...weak });
      world.updateJoint(joint, {
        [key]: null,
        maxForce: null,
        breakingForce: null,
        breakingTorque: null,
      });
      run(world, 1);
      near(world.body(bodyB).position.y, 0, 1e-3);
      near(world.joint(joint).force.y, 10 * G);
      world.removeJoint(joint);
    }

    const [ceiling] = world.body(slab(world, xyz(0, 1), 20, { oneWay: Y })).shapes;
    world.updateShape(ceiling, { oneWay: null });
    world.setVelocity(bodyB, xyz(0, 8));
    run(world, 0.2);
    assert.ok(world.body(bodyB).position.y < 0.31);
  });

  test(`${name}: many bodies are pushed as each would be, or none is`, async () => {
    const axes = name === "2D" ? 2 : 3;
    const [bulk, single] = [await create(), await create()];
    const fill = (world: World) =>
      Array.from({ length: 200 }, (_, at) =>
        world.addBody({ shape, mass: 2, position: xyz(2 * at, 0) }),
      );
    const bodies = Float64Array.from(fill(bulk));
    const loads = Float32Array.from({ length: 200 * axes }, (_, at) => (at % 7) - 3);
    for (const [at, body] of fill(single).entries()) {
      const load = loads.subarray(at * axes, (at + 1) * axes);
      single.applyImpulse(body, load);
      single.applyForce(body, load);
    }
    bulk.applyImpulses(bodies, loads);
    bulk.applyForces(bodies, loads);

    const floors = [bulk, single].map((world) => slab(world, xyz(0, -50)));
    const refused = (call: () => void, code: string) => assert.throws(call, { code });
    refused(() => bulk.applyImpulses(bodies.with(199, floors[0]), loads), "unsupported");
    refused(() => bulk.applyImpulses(bodies.with(199, 5), loads), "notFound");
    refused(() => bulk.applyForces(bodies, loads.with(300, NaN)), "badArgument");
    assert.throws(
      () => bulk.applyForces(bodies.with(7, floors[0]), loads),
      /bodies\[7\]: only a dyn/,
    );
    refused(() => bulk.applyImpulses(bodies, loads.with(300, 1e9)), "outOfRange");
    refused(() => bulk.applyForces(bodies, loads.subarray(1)), "badArgument");
    for (const world of [bulk, single]) run(world, 0.1);
    assert.equal(bulk.stateHash(), single.stateHash());
  });
}

test("a time before the last frame takes no steps", async () => {
  const world = await createWorld();
  world.advance(0.01);
  const { steps, fraction } = world.advance(-0.004);
  assert.equal(steps.length, 0);
  near(fraction, 0.6);
});

/** Wraps an object and all that is read from it, as Vue's `reactive` does. */
const reactive = <T extends object>(target: T): T =>
  new Proxy(target, {
    get(_, key, receiver) {
      const value: unknown = Reflect.get(target, key, receiver);
      return value && typeof value === "object" && !ArrayBuffer.isView(value)
        ? reactive(value)
        : value;
    },
  });

test("a world and its snapshots work inside a Proxy", async () => {
  const world = reactive(await createWorld());
  const body = world.addBody(reactive({ shape, position: [0, 1, 0] }));
  const snapshot = reactive(world.snapshot());
  world.advance(0.05);
  assert.ok(world.poses()[1] < 1);
  world.restore(snapshot);
  assert.equal(world.body(body).position.y, 1);
});
