// Structures, their loads, mortar, settling and the preflight, through the binding.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { AnyStructure, Stone, Vec3, World } from "ishigaki/3d";
import { cuboid, halfSpace, indexOf } from "ishigaki/3d";
import { G, near, PLANE, run, SPACE, X, xyz, Y } from "./support.js";

const STONE = { density: 2000, friction: 0.8 };
const semicircle = (thickness: number) =>
  ({ kind: "arch", curve: { kind: "semicircular", radius: 2 }, thickness, stones: 20 }) as const;
const ring = { kind: "arch", thickness: 0.3, stones: 11 } as const;
const piers = { width: 1.2, height: 1.5, courses: 3 };
const door = { start: 3, width: 2, height: 3, arch: { kind: "semicircular" } } as const;

async function onGround({ createWorld } = SPACE) {
  const world = await createWorld();
  const ground = world.addBody({ kind: "fixed", shape: halfSpace(Y), ...STONE });
  return { world, ground };
}

/** A metre wide and deep, two high, and of two tonnes. */
const addBlock = (world: World, y = 1) =>
  world.addBody({ shape: cuboid(xyz(0.5, 1, 0.5)), position: xyz(0, y), mass: 2000, ...STONE });

const distance = (a: Vec3, b: Vec3) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));
const worstShift = (world: World, stones: Stone[]) =>
  Math.max(...stones.map(({ body, position }) => distance(world.body(body).position, position)));
const massOf = (world: World, stones: Stone[]) =>
  stones.reduce((sum, { body }) => sum + world.body(body).mass, 0);
const ofPart = (stones: Stone[], wanted: string) => stones.filter(({ part }) => part === wanted);

/** Where the corners of stones lie in the world. */
const cornersOf = (stones: Stone[]) =>
  stones.flatMap(({ corners, position, rotation }) =>
    (corners ?? []).map(({ x, y, z = 0 }) => {
      const q = typeof rotation === "number" ? SPACE.rotation(rotation) : rotation;
      const t = xyz(2 * (q.y * z - q.z * y), 2 * (q.z * x - q.x * z), 2 * (q.x * y - q.y * x));
      return xyz(
        position.x + x + q.w * t.x + q.y * t.z - q.z * t.y,
        position.y + y + q.w * t.y + q.z * t.x - q.x * t.z,
        (position.z ?? 0) + z + q.w * t.z + q.x * t.y - q.y * t.x,
      );
    }),
  );
const reach = (stones: Stone[], axis: keyof Vec3) =>
  Math.max(...cornersOf(stones).map((corner) => corner[axis]));

for (const space of [PLANE, SPACE]) {
  const { name } = space;

  test(`${name}: a semicircle stands above Milankovitch's 0.1075 radii, and falls below`, async () => {
    for (const ratio of [0.112, 0.103]) {
      const { world } = await onGround(space);
      const { stones } = world.addStonework(semicircle(2 * ratio), STONE);
      assert.deepEqual(world.preflight(), []);
      world.settle();
      run(world, 10);
      const shift = worstShift(world, stones);
      assert.ok(ratio > 0.1075 ? shift < 0.01 : shift > 1, `${ratio} moved by ${shift}`);
    }
  });

  test(`${name}: voussoirs lie on their circles, and share a hull that can be freed`, async () => {
    const { world } = await onGround(space);
    const position = xyz(5, 1);
    const { stones, hulls } = world.addStonework({ ...semicircle(0.4), position });
    for (const { x, y } of cornersOf(stones)) {
      near(Math.abs(distance(xyz(x, y), position) - 2), 0.2, 1e-5);
    }
    assert.equal(hulls.length, 1);
    assert.ok(stones.every(({ hull, halfExtents }) => hull === hulls[0] && !halfExtents));
    assert.throws(() => world.removeGeometry(hulls[0]), { code: "inUse" });
    for (const { body } of stones) world.removeBody(body);
    world.removeGeometry(hulls[0]);
  });

  test(`${name}: half of a flat arch is in balance between its crown and a fixed skewback`, async () => {
    const { world } = await onGround(space);
    const curve = { kind: "spanning", span: 4, rise: 0.8 } as const;
    const { stones } = world.addStonework(
      { ...ring, curve, stones: 10 },
      { ...STONE, fixed: ["pier"] },
    );
    run(world, 3);
    assert.ok(worstShift(world, stones) < 0.01);
    const [skewback] = ofPart(stones, "pier");
    assert.equal(world.body(skewback.body).kind, "fixed");
    const [{ force, centerOfPressure: foot }] = world.loads(skewback.body);
    const crown = world.loads().find(({ point }) => Math.abs(point.x) < 0.01)!.centerOfPressure!;
    const half = stones.filter(({ position }) => position.x * foot!.x > 0);
    near(force.y, -G * massOf(world, half));
    const moment = half
      .map(({ body }) => world.body(body))
      .reduce((sum, { mass, centerOfMass }) => sum + mass * G * (foot!.x - centerOfMass.x), 0);
    near(force.x * (crown.y - foot!.y), moment);
  });

  test(`${name}: each curve has the rise that it is given`, async () => {
    const { world } = await onGround(space);
    const crown = (curve: object) => {
      const { stones } = world.addStonework({ ...ring, stones: 12, curve, piers } as AnyStructure);
      const middle = cornersOf(stones).filter(({ x }) => Math.abs(x) < 1e-4);
      return Math.min(...middle.map(({ y }) => y)) - piers.height;
    };
    near(crown({ kind: "semicircular", radius: 2 }), 1.85, 1e-4);
    near(crown({ kind: "segmental", radius: 2, embrace: 2 }), 1.85 * (1 - Math.cos(1)), 1e-4);
    near(crown({ kind: "spanning", span: 4, rise: 0.8 }), 0.8, 1e-4);
    near(crown({ kind: "pointed", span: 3, rise: 2.2 }), 2.2, 1e-4);
  });

  test(`${name}: mortar fills an arch's open joints`, async () => {
    const { world } = await onGround(space);
    world.addStonework({ ...semicircle(0.4), jointGap: 0.01 }, STONE);
    assert.ok(world.preflight().some(({ type }) => type === "unsupported"));
    assert.equal(world.bondTouching({ kind: "cement", alsoFixed: true }), 21);
    assert.deepEqual([world.preflight(), world.bondCount], [[], 21]);
  });

  test(`${name}: walls and pyramids are boxes, unless an opening has an arch`, async () => {
    const { world } = await onGround(space);
    const bricks = world.addMasonry({ kind: "pyramid", base: 5, position: xyz(9, 0) });
    assert.equal(bricks.at(-1)!.course, 4);
    if (space === PLANE) assert.equal(bricks.length, (5 * 6) / 2);
    const fields = ["body", "course", "halfExtents", "part", "position", "rotation"];
    assert.deepEqual(Object.keys(bricks[0]).toSorted(), fields);
    const plan = { kind: "wall", length: 8, courses: 8 } as const;
    const wall = { ...plan, openings: [door] };
    assert.throws(() => world.addMasonry(wall), { code: "unsupported", message: /addStonework/ });
    const { stones } = world.addStonework(wall, STONE);
    assert.ok(ofPart(stones, "voussoir").length > 2);
    assert.ok(stones.every(({ part, hull }) => (part === "voussoir") === (hull !== null)));
    assert.deepEqual(world.preflight(), []);
    run(world, 2);
    assert.ok(worstShift(world, stones) < 0.01);
  });

  test(`${name}: a block's bed reads its weight and its centre of pressure`, async () => {
    const { world, ground } = await onGround(space);
    const block = addBlock(world);
    world.setGravity(xyz(2, -10));
    assert.deepEqual(world.loads(), []);
    world.settle();
    const [bed, ...others] = world.loads();
    assert.deepEqual([bed.bodies, bed.bonded, others], [[block, ground], false, []]);
    near(distance(bed.point, xyz(0, 0)) + distance(bed.normal, Y), 0, 1e-3);
    near(bed.area, 1);
    near(bed.force.x, -4000);
    near(bed.force.y, 20_000);
    near(typeof bed.torque === "number" ? bed.torque : bed.torque.z, 4000);
    near(bed.centerOfPressure!.x, 0.2);
    near(bed.sliding, 0.2 / 0.8);
    near(bed.hinging, 0.2 / 0.5);
    assert.deepEqual([bed.cracking, bed.crushing, bed.utilization], [0, 0, bed.hinging]);
    assert.deepEqual(world.loads(block), [bed]);
    near(world.loads(ground)[0].force.y, -20_000);
  });

  test(`${name}: a bond reads its stress over its mortar's strength`, async () => {
    const cases = [
      [{ kind: "lime" }, 0.1e6, 2e6],
      [{ kind: "cement" }, 0.5e6, 12e6],
      [{ kind: "lime", crushing: 1e5 }, 0.1e6, 1e5],
      [{ tensile: 4e4, shear: 1e5, crushing: 5e4 }, 4e4, 5e4],
    ] as const;
    for (const [mortar, tensile, crushing] of cases) {
      const { world, ground } = await onGround(space);
      world.bond(addBlock(world), ground, mortar);
      world.settle();
      near(world.loads()[0].crushing, (2000 * G) / crushing);
      world.setGravity(xyz(0, G));
      world.settle();
      const [{ bonded, cracking, utilization, centerOfPressure }] = world.loads();
      near(cracking, (2000 * G) / tensile);
      assert.deepEqual([bonded, utilization, centerOfPressure], [true, cracking, null]);
    }
  });

  test(`${name}: mortar that is too weak for its load is crushed`, async () => {
    const { world, ground } = await onGround(space);
    world.bond(addBlock(world), ground, { kind: "lime", crushing: 1000 * G });
    assert.equal(world.bondCount, 1);
    assert.ok(run(world, 1).some(({ type }) => type === "bondBroke"));
    assert.equal(world.bondCount, 0);
  });

  test(`${name}: settling moves nothing, and can put a structure to sleep`, async () => {
    const { world } = await onGround(space);
    const { stones } = world.addStonework({ ...semicircle(0.4), piers }, STONE);
    world.settle();
    assert.ok(!world.asleep);
    world.settleAsleep();
    assert.ok(world.asleep && world.loads().length === stones.length + 1);
    near(worstShift(world, stones), 0, 1e-6);
  });

  test(`${name}: the preflight finds what overlaps and what floats`, async () => {
    const { world, ground } = await onGround(space);
    const [sunk, body] = [addBlock(world, 0.75), addBlock(world, 5)];
    const message = "bodies 1 and 0 overlap by 0.25";
    assert.deepEqual(world.preflight(), [
      { type: "overlap", bodies: [sunk, ground], depth: 0.25, message },
      { type: "unsupported", body, message: "body 2 rests on nothing" },
    ]);
  });

  test(`${name}: a failure part-way leaves no body and no hull`, async () => {
    const { world } = await onGround(space);
    const points = [X, Y, xyz(0, 0), xyz(0, 0, 1)];
    const before = world.stateHash();
    // The world ends a thousand kilometres out, so only the left half fits.
    const curve = { kind: "semicircular", radius: 500 } as const;
    const arch = { ...ring, curve, thickness: 50, position: xyz(999_900, 0) };
    assert.throws(() => world.addStonework(arch), { code: "outOfRange", message: /position/ });
    assert.equal(world.stateHash(), before);
    assert.equal(indexOf(world.addHull(points).id as never), 0);
  });

  test(`${name}: addMasonry takes a whole body's options, and places the bricks itself`, async () => {
    const [world, twin] = [await space.createWorld(), await space.createWorld()];
    const wall = { kind: "wall", length: 2, courses: 2 } as const;
    const options = { ...STONE, damping: { linear: 1 } };
    const whole = { ...options, shape: cuboid(X), position: Y, rotation: space.rotation(1) };
    assert.deepEqual(world.addMasonry(wall, whole), twin.addMasonry(wall, options));
  });

  test(`${name}: bad masonry is named, and changes nothing`, async () => {
    const { world, ground } = await onGround(space);
    const block = addBlock(world, 9);
    const before = world.stateHash();
    const add = (changes: object, options?: object) => () =>
      world.addStonework({ ...semicircle(0.4), ...changes }, options);
    const openings = [{ ...door, arch: { kind: "pointed" } }];
    const wall = { kind: "wall", length: 8, courses: 8, openings } as AnyStructure;
    const cases: [() => unknown, string, RegExp][] = [
      [add({ kind: "bridge" }), "badArgument", /structure\.kind is "bridge"/],
      [add({ curve: { kind: "pointed", span: 2 } }), "badArgument", /curve\.rise is undefined/],
      [add({ headGap: 0 }), "badArgument", /structure\.headGap is not an option/],
      [add({ thickness: 9 }), "outOfRange", /arch thickness/],
      [add({ jointGap: NaN }), "notFinite", /joint gap/],
      [add({ piers: { ...piers, width: 0 } }), "outOfRange", /pier width/],
      [add({}, { fixed: ["piers"] }), "badArgument", /options\.fixed\[0\] is "piers"/],
      [add({}, { position: X }), "badArgument", /options\.position .* as structure\.position/],
      [add({}, { rotation: 1 }), "badArgument", /options\.rotation .* as structure\.rotation/],
      [add({}, { shape: cuboid(X) }), "badArgument", /options\.shape .* structure decides/],
      [add({ thickness: 9 }, { densty: 1 }), "badArgument", /options\.densty is not an option/],
      [add({}, { density: -1 }), "outOfRange", /density/],
      [() => world.addStonework(wall), "badArgument", /openings\[0\]\.arch\.rise/],
      [() => world.bondTouching({ kind: "mud" } as never), "badArgument", /mortar\.kind/],
      [() => world.bondTouching({ shear: 1 } as never), "badArgument", /mortar\.tensile/],
      [() => world.bondTouching({ kind: "lime", crushing: 0 }), "outOfRange", /crushing/],
      [() => world.bond(block, ground, { kind: "lime" }), "unsupported", /face to face/],
      [() => world.loads(1 as never), "notFound", /body/],
    ];
    for (const [call, code, message] of cases) {
      assert.throws(call, { name: "PhysicsError", code, message });
      assert.equal(world.stateHash(), before);
    }
  });
}

test("2D refuses what only 3D has", async () => {
  const { world } = await onGround(PLANE);
  const tower = { kind: "tower", bricks: 16, courses: 2 } as const;
  assert.throws(() => world.addMasonry(tower), /one of "wall", "pyramid", "arch"$/);
  assert.throws(() => world.addStonework({ ...semicircle(0.4), depth: 1 }), /depth is not/);
});

/** Lays a structure that must pass the preflight. */
async function built(structure: AnyStructure) {
  const { world } = await onGround();
  const { stones } = world.addStonework(structure, STONE);
  assert.deepEqual(world.preflight(), []);
  return { world, stones };
}

test("an arch and a vault weigh what their trapezoids do", async () => {
  const arch = semicircle(0.4);
  const vault = { ...arch, kind: "vault", along: { length: 3, stones: 4 }, walls: piers } as const;
  for (const structure of [{ ...arch, depth: 3 }, vault]) {
    const { world, stones } = await built(structure);
    const volume = 20 * Math.sin(Math.PI / 20) * 2 * 0.4 * 3;
    near(massOf(world, ofPart(stones, "voussoir")), 2000 * volume, 1);
    near(reach(stones, "y"), structure === vault ? 3.7 : 2.2, 1e-4);
  }
});

test("a dome of lunes lies between two spheres, on its drum and round its eye", async () => {
  const dome = { kind: "dome", radius: 3, thickness: 0.4, courses: 5, stones: 12 } as const;
  const { stones } = await built({ ...dome, eye: 0.8, lunes: true, drum: piers });
  assert.equal(stones.length, (3 + 5) * 12);
  const corners = cornersOf(ofPart(stones, "voussoir"));
  for (const corner of corners) near(Math.abs(distance(corner, xyz(0, 1.5)) - 3), 0.2, 1e-4);
  near(Math.min(...corners.map(({ x, z }) => Math.hypot(x, z))), 0.8, 1e-3);
});

test("an ishigaki spreads by its batter, and follows its seed", async () => {
  const plan = { kind: "ishigaki", width: 9, depth: 8, height: 3, stoneSize: 1 } as const;
  const { stones } = await built({ ...plan, batter: [0.5, 0.5], seed: 1 });
  near(reach(stones, "x"), 4.5 + 1.5);
  near(reach(stones, "z"), 4 + 1.5);
  assert.deepEqual(new Set(stones.map(({ part }) => part)), new Set(["wall", "quoin", "core"]));
  const other = await built({ ...plan, batter: [0.5, 0.5], seed: 2 });
  assert.notDeepEqual(cornersOf(other.stones), cornersOf(stones));
});

test("a building has its openings on their sides, and its gables", async () => {
  const house = { kind: "building", width: 8, depth: 8, courses: 8, leaves: 2 } as const;
  const normals = { front: xyz(0, 0, 1), right: X, back: xyz(0, 0, -1), left: xyz(-1, 0) };
  for (const side of ["front", "right", "back", "left"] as const) {
    const { stones } = await built({ ...house, bond: "english", openings: [{ ...door, side }] });
    const { x, z } = ofPart(stones, "voussoir")[0].position;
    near(x * normals[side].x + z * normals[side].z, 2.25, 1e-4);
  }
  for (const kind of ["raked", "stepped"] as const) {
    const gable = ofPart((await built({ ...house, gables: { kind, courses: 6 } })).stones, "gable");
    assert.deepEqual(
      [gable.at(-1)!.course, gable.some(({ hull }) => hull)],
      [13, kind === "raked"],
    );
  }
});

test("a castle's gate takes an arch, and a tower takes a radius", async () => {
  const castle = { kind: "castle", width: 12, depth: 8, courses: 12 } as const;
  const towers = { radius: 1.5, courses: 2 };
  for (const arch of [
    { kind: "segmental", rise: 1 },
    { kind: "pointed", rise: 4 },
  ] as const) {
    const { stones } = await built({ ...castle, towers, gate: { width: 3, height: 4, arch } });
    assert.ok(reach(stones, "y") > 0.25 * (4 + arch.rise) && ofPart(stones, "tower").length > 0);
  }
  const { stones } = await built({ kind: "tower", ...towers });
  for (const { position } of stones) near(Math.hypot(position.x, position.z), 1.5, 1e-5);
});
