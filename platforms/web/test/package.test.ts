// What the binding adds to the engine: checks, memory, snapshots, disposal and loading.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as flat from "ishigaki/2d";
import { ball, createWorld, halfSpace, indexOf, POSE_LENGTH, type World } from "ishigaki/3d";
import { inPackage } from "../scripts/paths.js";

const UP = { x: 0, y: 1, z: 0 };
const shape = ball(0.5);
const castle = { kind: "castle", width: 19, depth: 19, courses: 12 } as const;
const play = (world: World, steps: number) => {
  for (let step = 0; step < steps; step++) world.step();
  return world.stateHash();
};

test("a bad argument is named, and changes nothing", async () => {
  const world = await createWorld();
  const body = world.addBody({ shape });
  const joint = world.addJoint({ kind: "point", bodyB: body, anchor: UP });
  const before = world.stateHash();
  const add = (options: object) => () => world.addBody({ shape, ...options });
  const join = (options: object) => () => world.addJoint({ bodyB: body, ...options } as never);
  const cases: [() => unknown, string, RegExp][] = [
    [add({ position: { x: 1, y: 2 } }), "badArgument", /body\.position\.z is undefined/],
    [add({ position: [1, 2] }), "badArgument", /position is an array of 2; pass an array of 3/],
    [add({ frction: 1 }), "badArgument", /frction is not an option; use .*friction/],
    [add({ mass: "2" }), "badArgument", /mass is "2"; pass a number/],
    [add({ kind: "static" }), "badArgument", /one of "dynamic", "fixed"/],
    [add({ shape: { kind: "cone" } }), "badArgument", /shape\.kind is "cone"/],
    [add({ velocity: { ...UP, x: NaN } }), "notFinite", /velocity/],
    [add({ rollingResistance: -1 }), "outOfRange", /rollingResistance .* from 0 to 1000/],
    [add({ rotation: { x: 0, y: 0, z: 0, w: 0 } }), "notUnit", /rotation/],
    [add({ shape: halfSpace(UP) }), "unsupported", /half-space/],
    [join({ kind: "drag", anchor: UP }), "badArgument", /maxForce is undefined/],
    [join({ kind: "hinge", anchor: UP }), "badArgument", /axis is undefined/],
    [join({ kind: "rod" }), "badArgument", /anchors is undefined/],
    [join({ kind: "point", anchor: UP, bodyA: body }), "sameBody", /itself/],
    [() => world.updateJoint(joint, { limits: [0, 1] }), "unsupported", /hinge/],
    [() => world.removeBody(joint as never), "notFound", /body not found/],
    [() => world.removeBody(undefined as never), "badArgument", /body is undefined/],
    [() => world.step(-1), "outOfRange", /from 0/],
    [() => world.advance(NaN), "notFinite", /NaN/],
    [() => world.poses(2), "outOfRange", /fraction/],
    [() => world.restore({ byteLength: 1 }), "badArgument", /snapshot/],
    [() => world.addMasonry({ ...castle, width: 1.5 }), "badArgument", /width is 1.5/],
    [() => world.addMasonry({ ...castle, courses: 0 }), "outOfRange", /courses/],
    [() => world.addMasonry(castle, { density: -1 }), "outOfRange", /density/],
  ];
  for (const [call, code, message] of cases) {
    assert.throws(call, { name: "PhysicsError", code, message });
    assert.equal(world.stateHash(), before);
  }
  await assert.rejects(createWorld({ gravty: UP } as never), /gravty is not an option/);
});

test("poses stay readable when memory grows, and mark removed bodies", async () => {
  const world = await createWorld();
  const [gone, kept] = [1, 2].map((x) => world.addBody({ shape, position: { x, y: 50, z: 0 } }));
  const [early, small] = [world.poses(), world.snapshot().byteLength];
  world.addMasonry(castle);
  assert.ok(world.snapshot().byteLength > small);
  assert.deepEqual([...early], [1, 50, 0, 0, 0, 0, 1, 2, 50, 0, 0, 0, 0, 1]);
  world.removeBody(gone);
  assert.ok(Number.isNaN(world.poses()[indexOf(gone) * POSE_LENGTH]));
  assert.equal(world.poses()[indexOf(kept) * POSE_LENGTH], 2);
  const heir = world.addBody({ shape });
  assert.equal(indexOf(heir), indexOf(gone));
  assert.ok(!world.hasBody(gone));
});

test("results are plain data that later steps leave alone", async () => {
  const world = await createWorld();
  const state = world.body(world.addBody({ shape }));
  const copy: unknown = JSON.parse(JSON.stringify(state));
  play(world, 10);
  assert.deepEqual(state, copy);
});

test("a snapshot replays in a world that is larger or smaller", async () => {
  const [world, other] = [await createWorld(), await createWorld()];
  world.addBody({ kind: "fixed", shape: halfSpace(UP) });
  const small = world.snapshot();
  world.addMasonry(castle, { velocity: { x: 3, y: 0, z: 0 } });
  const large = world.snapshot();
  const expected = play(world, 5);
  other.restore(large);
  assert.equal(play(other, 5), expected);
  world.restore(small);
  assert.equal(world.snapshot().byteLength, small.byteLength);
  world.addMasonry(castle, { velocity: { x: 3, y: 0, z: 0 } });
  assert.equal(play(world, 5), expected);
  assert.throws(() => world.restore(undefined as never), { code: "badArgument" });
  const plane = await flat.createWorld();
  assert.throws(() => plane.restore(small), { code: "badArgument" });
});

test("advance moves alike at 60 and 144 Hz, and caps a long pause", async () => {
  const hashes = new Set<string>();
  for (const hertz of [60, 144]) {
    const world = await createWorld();
    world.addBody({ shape, velocity: UP });
    world.advance(1 / 120);
    for (let frame = 0; frame < hertz; frame++) world.advance(1 / hertz);
    hashes.add(world.stateHash());
    const { steps, dropped } = world.advance(600);
    assert.ok(steps.length === 4 && dropped > 599);
  }
  assert.equal(hashes.size, 1);
});

test("a 2D hinge turns by its motor, and a lost body is reported", async () => {
  const world = await flat.createWorld();
  const bodyB = world.addBody({ shape, mass: 1 });
  const motor = { speed: 2, maxTorque: 1e3 };
  const hinge = world.addJoint({ kind: "hinge", bodyB, anchor: { x: 0, y: 0 }, motor });
  const body = world.addBody({ shape, position: { x: 999_990, y: 0 }, velocity: { x: 99, y: 0 } });
  assert.deepEqual(world.step(0.5).events, [{ type: "setAside", body }]);
  assert.ok(Math.abs(world.joint(hinge).angle! - 1) < 0.02);
});

test("worlds can be made and disposed without end", async () => {
  for (let count = 0; count < 1000; count++) {
    const world = await flat.createWorld();
    world.dispose();
    world.dispose();
    assert.throws(() => world.step(), { code: "disposed" });
  }
});

test("the wasm can come from elsewhere", async () => {
  const bytes = readFileSync(inPackage("dist/3d.wasm"));
  for (const wasm of [bytes, new WebAssembly.Module(bytes)]) {
    assert.equal((await createWorld({ wasm })).bodyCount, 0);
  }
  const wasm = new URL("missing.wasm", import.meta.url);
  await assert.rejects(createWorld({ wasm }), { code: "loadFailed", message: /missing\.wasm/ });
});

test("the lock files record no download addresses", () => {
  for (const folder of [".", "../particles", "test/apps/quick", "test/apps/next"]) {
    assert.doesNotMatch(readFileSync(inPackage(folder, "package-lock.json"), "utf8"), /"resolved"/);
  }
});

test("the cap on refinement is kept and reported", async () => {
  const world = await createWorld({ refinementCap: 0 });
  world.addBody({ kind: "fixed", shape: halfSpace(UP) });
  world.addBody({ shape, mass: 1, position: { ...UP, y: 0.5 } });
  world.addBody({ shape, mass: 1000, position: { ...UP, y: 1.5 } });
  const { refinementWork, heldBack } = world.step();
  assert.deepEqual([refinementWork, heldBack], [0, true]);
  for (const cap of ["automatic", Infinity] as const) {
    world.setRefinementCap(cap);
    const report = world.step();
    assert.ok(report.refinementWork > 0 && !report.heldBack);
  }
  assert.throws(() => world.setRefinementCap(-1), /refinementCap is -1/);
});
