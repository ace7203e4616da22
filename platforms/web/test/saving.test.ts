// Saving and loading, through the binding, and to and from Rust.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ball, cuboid, halfSpace, type World } from "ishigaki/3d";
import { PLANE, run, SPACE, X, xyz, Y } from "./support.js";

const CORNERS = [xyz(0.4, 0), xyz(0, 0.3), xyz(-0.3, -0.2, 0.3), xyz(-0.1, -0.3, -0.3)];
const inRepository = (path: string) => new URL(`../../../${path}`, import.meta.url);

/** A rock on its way to a mortared wall, and a pendulum. */
function build(world: World) {
  const rock = world.addHull(CORNERS);
  world.addBody({ kind: "fixed", shape: halfSpace(Y) });
  world.addMasonry({ kind: "wall", length: 3, courses: 4 });
  world.bondTouching({ kind: "lime" });
  const flying = { position: xyz(-10, 1.7), velocity: xyz(22, 0), reportTouches: true };
  world.addBody({ shape: rock, mass: 4000, ...flying });
  const bodyB = world.addBody({ shape: ball(0.2), position: xyz(9, 5) });
  world.addJoint({ kind: "point", bodyB, anchor: xyz(8, 5) });
  run(world, 0.2);
  return rock;
}

for (const [space, other] of [
  [PLANE, SPACE],
  [SPACE, PLANE],
]) {
  const { name, createWorld } = space;

  test(`${name}: a loaded world goes on with the same bits, ids and events`, async () => {
    const [world, twin] = [await createWorld(), await createWorld({ sleeping: false })];
    const rock = build(world);
    const hero = world.addCharacter({ height: 1.8, radius: 0.3, position: xyz(4, 0) });
    run(world, 0.1);
    world.steerCharacter(hero, { walk: xyz(-2, 0), jump: 3 });
    twin.addBody({ shape: cuboid(xyz(1, 1, 1)) });
    assert.deepEqual(twin.loadBytes(world.toBytes()), { exact: true });
    assert.deepEqual([twin.geometries(), twin.characters()], [[rock], [hero]]);
    const [events, itsEvents] = [run(world, 1), run(twin, 1)];
    assert.ok(events.some(({ type }) => type === "bondBroke"));
    assert.deepEqual([itsEvents, twin.character(hero)], [events, world.character(hero)]);
    assert.equal(twin.addBody({ shape: rock }), world.addBody({ shape: rock }));
    assert.equal(twin.stateHash(), world.stateHash());
  });

  test(`${name}: Rust goes on from these bytes, and this from Rust's`, async () => {
    const [world, twin] = [await createWorld(), await createWorld()];
    build(world);
    const written = execFileSync("cargo", ["run", "--quiet", "--example", "relay", "30"], {
      cwd: inRepository("platforms/same-bits"),
      input: world.toBytes(),
    });
    run(world, 0.5);
    assert.ok(written.equals(world.toBytes()));
    assert.ok(twin.loadBytes(written).exact);
    assert.deepEqual(run(twin, 0.5), run(world, 0.5));
    assert.equal(twin.stateHash(), world.stateHash());
  });

  test(`${name}: what moved before a load is not listed after it`, async () => {
    const [world, twin] = [await createWorld(), await createWorld()];
    world.addBody({ kind: "fixed", shape: ball(1) });
    run(world, 0.1);
    twin.addBody({ shape: ball(1) });
    run(twin, 0.1);
    twin.loadBytes(world.toBytes());
    assert.deepEqual(twin.movedBodies(), []);
  });

  test(`${name}: the files of format 1 open`, async () => {
    const stem = `tests/saved/format-1-${name.toLowerCase()}`;
    const lines = readFileSync(inRepository(`${stem}.txt`), "utf8").split("\n");
    const count = (word: string) => lines.filter((line) => line.startsWith(word)).length;
    for (const ending of ["scene", "whole"]) {
      const world = await createWorld();
      world.loadBytes(readFileSync(inRepository(`${stem}-${ending}.world`)));
      const found = [world.bodyCount, world.joints().length, world.characters().length];
      assert.deepEqual(found, ["body", "joint", "character"].map(count));
      assert.ok(world.step().events.some(({ type }) => type === "sensorLeft"));
    }
  });

  test(`${name}: the scene alone is smaller, and geometry can be left out`, async () => {
    const [world, twin] = [await createWorld(), await createWorld()];
    const rock = build(world);
    const bytes = world.toBytes({ sceneOnly: true, withoutGeometry: [rock] });
    assert.ok(bytes.length < world.toBytes().length / 2);
    assert.throws(() => twin.loadBytes(bytes), { code: "missingGeometry" });
    twin.addHull(CORNERS);
    assert.deepEqual(twin.loadBytes(bytes.slice().buffer), { exact: false });
    assert.deepEqual([twin.poses(), twin.bondCount], [world.poses(), world.bondCount]);
  });

  test(`${name}: bad bytes are named, and change nothing`, async () => {
    const world = await createWorld();
    build(world);
    const hero = world.addCharacter({ height: 1.8, radius: 0.3, position: xyz(4, 0) });
    world.steerCharacter(hero, { walk: X });
    const bytes = world.toBytes();
    const cases: [unknown, string][] = [
      [new Uint8Array(), "truncated"],
      [bytes.subarray(0, 500), "truncated"],
      [bytes.map((byte, at) => (at === 500 ? ~byte : byte)), "damaged"],
      [new TextEncoder().encode(JSON.stringify(bytes)), "notAWorld"],
      [(await other.createWorld()).toBytes(), "otherDimension"],
      ["ishigaki", "badArgument"],
    ];
    for (const [bad, code] of cases) {
      assert.throws(() => world.loadBytes(bad as Uint8Array), { name: "PhysicsError", code });
      assert.deepEqual(world.toBytes(), bytes);
    }
  });
}
