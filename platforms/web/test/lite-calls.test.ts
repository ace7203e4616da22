// ishigaki/lite is a subset of ishigaki/2d: in its types, its results and its refusals.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as full from "ishigaki/2d";
import * as lite from "ishigaki/lite";
import { ball, capsule, cuboid, halfSpace, indexOf, POSE_LENGTH } from "ishigaki/lite";
import { addWall, onBoth, run, runUntilAsleep, square } from "./flat.js";
import { near } from "./support.js";

/** Compiles only if each `From` can stand for a `To`. */
type Fits<From extends To, To> = [From, To];
/** Methods as properties, whose arguments TypeScript compares strictly. */
type Strict<World> = {
  [Key in keyof World]: World[Key] extends (...given: infer Given) => infer Result
    ? (...given: Given) => Result
    : World[Key];
};
/** The fields of any member of a union. An extra optional one would not keep a type from fitting. */
type Keys<Options> = Options extends unknown ? keyof Options : never;
type Query<World extends lite.World, Name extends "pick" | "overlapping"> = Keys<
  Parameters<World[Name]>[0]
>;

export type Subset = [
  Fits<Strict<full.World>, Strict<lite.World>>,
  Fits<typeof full.createWorld, typeof lite.createWorld>,
  Fits<lite.WorldOptions, full.WorldOptions>,
  Fits<lite.BodyOptions, full.BodyOptions>,
  Fits<lite.ShapeOptions, full.ShapeOptions>,
  Fits<lite.JointOptions, full.JointOptions>,
  Fits<lite.JointChanges, full.JointChanges>,
  Fits<Keys<lite.WorldOptions>, Keys<full.WorldOptions>>,
  Fits<Keys<lite.BodyInput>, Keys<full.BodyInput>>,
  Fits<Keys<lite.ShapeUpdate>, Keys<full.ShapeUpdate>>,
  Fits<Keys<lite.JointInput>, Keys<full.JointInput>>,
  Fits<Keys<lite.JointUpdate>, Keys<full.JointUpdate>>,
  Fits<Query<lite.World, "pick">, Query<full.World, "pick">>,
  Fits<Query<lite.World, "overlapping">, Query<full.World, "overlapping">>,
];

const shape = ball(0.5);
/** Lets a test pass what the types forbid. */
const bad = <T>(value: unknown) => value as T;

async function furnished(createWorld: typeof lite.createWorld) {
  const world = await createWorld({ lengthUnit: 10 });
  const gone = world.addBody({ shape });
  const [wall, body] = [addWall(world, [0, 1], [0, -9]), world.addBody({ shape, mass: 2 })];
  const locked = world.addBody({ shape: capsule(1, 2), position: [9, 1], lockRotation: true });
  const pin = world.addJoint({ kind: "point", bodyB: locked, anchor: [9, 1] });
  world.removeBody(gone);
  return { world, gone, wall, body, locked, pin, solid: world.body(body).shapes[0] };
}
type Furnished = Awaited<ReturnType<typeof furnished>>;

/** What `act` gives in each entry, with numbers rounded. */
async function inEach(act: (scene: Furnished) => unknown) {
  const round = (_: string, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(5) : value;
  const scenes = [await furnished(lite.createWorld), await furnished(full.createWorld)];
  return scenes.map((scene) => JSON.parse(JSON.stringify(act(scene), round)));
}

test("ids, defaults and results are those of 2d", async () => {
  const [ours, theirs] = await inEach(({ world, gone, body, pin, solid }) => {
    const turned = { position: { x: 3, y: 4 }, rotation: 7, localRotation: 0.5 };
    const box = world.addBody({ shape: cuboid([2, 1]), ...turned, velocity: [1, 2] });
    const mover = world.addBody({
      kind: "kinematic",
      shape,
      position: [-9, 0],
      angularVelocity: 1,
    });
    world.updateShape(solid, { shape: square(0.25) });
    world.applyImpulse(body, new Float32Array([1, 0]), [0, 0.2]);
    world.teleport(mover, { rotation: 1 });
    return [
      [box, pin, world.hasBody(gone), world.hasJoint(pin), world.bodyCount, world.asleep],
      world.bodies().map((id) => [id, world.body(id)]),
      [...world.poses()],
      world.pick({ point: [3.5, 4.1] }),
      world.pick({ point: [0, -1], within: 20, except: box }),
      world.pick({ point: [0, -1], within: 20, dynamic: false }),
      world.overlapping({ shape: capsule(8, 0.5), position: [3, 0.3], rotation: 1.5 }),
      world.advance(0.01),
      Object.keys(world.step()),
    ];
  });
  assert.deepEqual(ours, theirs);
});

const REFUSED: ((scene: Furnished) => unknown)[] = [
  ...[
    { shape: ball(0) },
    { shape: cuboid([1, NaN]) },
    { shape: capsule(-1, 1) },
    { shape: halfSpace([0, 1]) },
    { shape: halfSpace([0, 2]), kind: "fixed" },
    { shape, kind: "static" },
    { shape, kind: "fixed", velocity: [1, 0] },
    { shape, position: [1e8, 0] },
    { shape, position: [1, 2, 3] },
    { shape, position: { x: 1 } },
    { shape, rotation: Infinity },
    { shape, localRotation: NaN },
    { shape, density: 0 },
    { shape, mass: -1 },
    { shape, friction: -1 },
    { shape, restitution: 1.5 },
    { shape, velocity: [0, 1e7] },
    { shape, angularVelocity: 1e6 },
    { shape, damping: { angular: -1 } },
    { shape, gravityScale: 1e4 },
    { shape, lockRotation: 1 },
    {},
  ].map((options) => (scene: Furnished) => scene.world.addBody(bad(options))),
  ({ world, gone }) => world.body(gone),
  ({ world, gone }) => world.removeBody(gone),
  ({ world, pin }) => world.wake(bad(pin)),
  ({ world }) => world.hasBody(bad("1")),
  ({ world, body }) => world.teleport(body, { position: [1, 1], rotation: NaN }),
  ({ world, body }) => world.setVelocity(body, bad(undefined)),
  ({ world, wall }) => world.setVelocity(wall, [1, 0]),
  ({ world, body }) => world.setAngularVelocity(body, NaN),
  ({ world, body }) => world.applyImpulse(body, [1e30, 0]),
  ({ world, body }) => world.applyImpulse(body, [1, 0], [Infinity, 0]),
  ({ world, body }) => world.updateShape(bad(body), {}),
  ({ world, solid }) => world.updateShape(solid, { shape: square(3), friction: NaN }),
  ({ world }) => world.setGravity([0, 1e7]),
  ({ world }) => world.step(-1),
  ({ world }) => world.advance(NaN),
  ({ world }) => world.advance(1, bad(3)),
  ({ world }) => world.poses(2),
  ({ world }) => world.pick({ point: [0, 0], within: -1 }),
  ({ world }) => world.overlapping({ shape: ball(-1), position: [0, 0] }),
  ({ world, body }) => world.addJoint({ kind: "hinge", bodyA: body, bodyB: body, anchor: [0, 0] }),
  ({ world, gone }) => world.addJoint({ kind: "point", bodyB: gone, anchor: [0, 0] }),
  ({ world, body }) => world.addJoint({ kind: "point", bodyB: body, anchor: [NaN, 0] }),
  ({ world, body }) => world.addJoint(bad({ kind: "drag", bodyB: body, anchor: [0, 0] })),
  ({ world, pin }) => world.updateJoint(pin, { softness: { hertz: -1 } }),
  ({ world, pin }) => world.updateJoint(pin, { maxForce: NaN }),
  ({ world, body }) => world.removeJoint(bad(body)),
];
/** For these, 2d names a remedy that lite lacks. */
const REFUSED_IN_OTHER_WORDS: typeof REFUSED = [
  ({ world, locked }) => world.setAngularVelocity(locked, 1),
  ({ world, wall }) => world.applyImpulse(wall, [1, 0]),
  ({ world, pin }) => world.updateJoint(pin, { target: [0, 0] }),
];

test("bad input gets the error that 2d gives, and changes nothing", async () => {
  for (const act of [...REFUSED, ...REFUSED_IN_OTHER_WORDS]) {
    const [ours, theirs] = await inEach((scene) => {
      const state = () => scene.world.bodies().map((body) => scene.world.body(body));
      const before = state();
      try {
        act(scene);
      } catch (error) {
        assert.deepEqual(state(), before);
        const { name, code, message } = error as lite.PhysicsError;
        return { name, code, message: REFUSED.includes(act) && message };
      }
      assert.fail(`${act} was not refused`);
    });
    assert.deepEqual(ours, theirs);
  }
  for (const options of [
    { timeStep: 0 },
    { maxSteps: 0 },
    { lengthUnit: 0 },
    { gravity: [NaN, 0] },
  ]) {
    const { code, message } = await full.createWorld(options).catch((error) => error);
    await assert.rejects(lite.createWorld(options), { code, message });
  }
});

test("what only 2d has is refused with the advice to import that", async () => {
  const advice = { code: "badArgument", message: /import ishigaki\/2d/ };
  const { world, body: bodyB, pin, solid } = await furnished(lite.createWorld);
  await assert.rejects(lite.createWorld(bad({ preset: "topDown" })), advice);
  for (const act of [
    () => world.addBody(bad({ shape, sensor: true })),
    () => world.addBody(bad({ shape: full.roundedCuboid([1, 1], 1) })),
    () => world.updateShape(solid, bad({ localPosition: [1, 0] })),
    () => world.pick(bad({ point: [0, 0], layers: 1 })),
    () => world.addJoint(bad({ kind: "weld", bodyB, anchor: [0, 0] })),
    () => world.updateJoint(pin, bad({ limits: [0, 1] })),
  ]) {
    assert.throws(act, advice);
  }
});

onBoth("advance takes whole steps, and poses are drawn between them", async (create) => {
  const world = await create({ gravity: [0, 0], timeStep: 0.1, maxSteps: 3 });
  const body = world.addBody({ shape, velocity: [1, 0], rotation: 3, angularVelocity: 1 });
  assert.deepEqual(world.advance(-0.004), { steps: [], events: [], fraction: 0, dropped: 0 });
  let calls = 0;
  const { steps, fraction } = world.advance(0.275, () => calls++);
  assert.deepEqual([steps.length, calls, steps[1].awakeBodies], [2, 2, 1]);
  const [x, , angle] = world.poses(fraction).subarray(indexOf(body) * POSE_LENGTH);
  near(x, 0.175, 1e-4);
  near(angle, 3.175 - 2 * Math.PI, 1e-3);
  near(world.advance(1).dropped, 0.775, 1e-4);
  world.teleport(body, { position: [7, 0] });
  assert.equal(world.poses(0.5)[0], 7);
});

onBoth("a change wakes a body, and setting what it has does not", async (create) => {
  const world = await create();
  const wall = addWall(world);
  const body = world.addBody({ shape, position: [0, 0.5] });
  runUntilAsleep(world, 1);
  world.teleport(wall, { position: [0, 0] });
  world.updateShape(world.body(body).shapes[0], { shape });
  world.setVelocity(body, [0, 0]);
  assert.ok(world.asleep);
  for (const change of [() => world.wake(body), () => world.setGravity([0, -5])]) {
    change();
    run(world, 0.4);
    assert.ok(!world.body(body).asleep);
    runUntilAsleep(world, 1);
  }
});

onBoth("a joint lets its bodies overlap until it is changed or goes", async (create) => {
  const world = await create({ gravity: [0, 0] });
  const [bodyA, bodyB] = [0, 0.5].map((x) => world.addBody({ shape, position: [x, 0] }));
  const joint = world.addJoint({ kind: "point", bodyA, bodyB, anchor: [0.25, 2], collide: false });
  const gap = () => world.body(bodyB).position.x - world.body(bodyA).position.x;
  runUntilAsleep(world, 1);
  near(gap(), 0.5, 1e-5);
  world.updateJoint(joint, { collide: true });
  run(world, 1);
  assert.ok(gap() > 0.99);
  world.removeBody(bodyA);
  assert.ok(!world.hasJoint(joint));
});

onBoth("a body that leaves the world is set aside until it is teleported", async (create) => {
  const world = await create();
  const body = world.addBody({ shape, position: [999_990, 0], velocity: [1e4, 0] });
  assert.deepEqual(world.step().events, [{ type: "setAside", body }]);
  assert.ok(world.asleep && world.poses().every(Number.isFinite));
  world.teleport(body, { position: [0, 0] });
  run(world, 1);
  near(world.body(body).position.y, -9.81 / 2, 0.03);
});

onBoth(
  "a world works in a deep Proxy, can be cleared, and refuses calls once disposed",
  async (create) => {
    const deep = <T extends object>(target: T): T =>
      new Proxy(target, {
        get(object, key, receiver) {
          const value = Reflect.get(object, key, receiver);
          return value && typeof value === "object" ? deep(value) : value;
        },
      });
    const world = deep(await create());
    const old = world.addBody({ shape });
    world.clear();
    const body = world.addBody({ shape });
    assert.deepEqual([world.bodyCount, world.hasBody(old), indexOf(body)], [1, false, 0]);
    world.dispose();
    assert.doesNotThrow(() => ({ ...world }));
    assert.throws(() => world.step(), { code: "disposed" });
  },
);
