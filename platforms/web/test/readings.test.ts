// What is set can be read back, and what is worked out agrees with mechanics.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as flat from "ishigaki/2d";
import {
  ball,
  capsule,
  createWorld,
  cuboid,
  cylinder,
  halfSpace,
  roundedCuboid,
} from "ishigaki/3d";
import { near, O, PLANE, run, slab, SPACE, X, xyz, Y, Z } from "./support.js";

const shape = ball(0.5);

test("a world's settings read back, and survive saving", async () => {
  const clock = { timeStep: 0.01, maxSteps: 7 };
  const options = {
    gravity: xyz(1, -2),
    lengthUnit: 8,
    sleeping: false,
    bounceThreshold: 3,
    preset: "topDown",
    refinementCap: Infinity,
    ...clock,
  } as const;
  const [world, twin] = [await createWorld(options), await createWorld(clock)];
  assert.equal(twin.settings().refinementCap, "automatic");
  world.setPairLimit(999);
  const body = world.addBody({ shape, tag: 2 ** 53 - 1 });
  twin.loadBytes(world.toBytes());
  assert.deepEqual(twin.settings(), options);
  assert.equal(twin.pairLimit, 999);
  assert.equal(twin.tag(body), 2 ** 53 - 1);
});

test("every kind of shape reads back, with its settings", async () => {
  const world = await createWorld();
  const body = world.addBody({ kind: "fixed", shape });
  const settings = {
    localPosition: xyz(1, 2, 3),
    localRotation: { ...X, w: 0 },
    density: 7,
    friction: 0.25,
    restitution: 0.75,
    rollingResistance: 0.125,
    layers: { memberOf: 2, accepts: 5 },
    sensor: false,
    reportTouches: true,
    oneWay: Y,
    surfaceVelocity: Z,
    frictionCombine: "min",
    restitutionCombine: "max",
  } as const;
  const size = xyz(1, 2, 3);
  for (const kind of [
    shape,
    cuboid(size),
    capsule(1, 2),
    cylinder(1, 2),
    halfSpace(Y),
    roundedCuboid(size, 0.5),
    world.addHull([O, X, Y, Z]),
  ]) {
    const options = { shape: kind, ...settings };
    const copy = world.addShape(body, world.shape(world.addShape(body, options)));
    world.updateShape(copy, world.shape(copy));
    assert.deepEqual(world.shape(copy), { body, ...options });
  }
});

test("every kind of joint reads back, with its settings", async () => {
  const world = await createWorld();
  const [bodyA, bodyB] = [0, 2].map((x) => world.addBody({ shape, position: xyz(x, 0) }));
  const [anchor, anchors] = [{ anchor: O }, { anchors: [O, X] }];
  const motor = { speed: 1, maxTorque: 2 };
  const cases: [placing: object, settings: object][] = [
    [
      anchor,
      { kind: "point", softness: { hertz: 2, damping: 0.5 }, collide: false, localAnchors: [X, Y] },
    ],
    [anchors, { kind: "rod", length: 3, stiffness: { stiffness: 5, viscosity: 6 } }],
    [anchors, { kind: "rope", breakingForce: 8 }],
    [anchor, { kind: "weld", breakingTorque: 9 }],
    [anchor, { kind: "drag", maxForce: 4 }],
    [
      { ...anchor, axis: X },
      { kind: "slider", limits: [-1, 2], motor, localAxis: Y },
    ],
    [anchors, { kind: "pulley", wheels: [Y, Z], ratio: 2 }],
    [anchor, { kind: "lock", axes: ["y", "aboutX"] }],
    [
      { ...anchor, axis: X },
      { kind: "hinge", motorTo: { target: 1, maxSpeed: 2, maxTorque: 3 }, friction: 5 },
    ],
    [
      { ...anchor, axis: Y, axle: Z },
      { kind: "wheel", steering: { angle: 0.5, maxTorque: 2 }, springRest: 1, localAxle: X },
    ],
    [
      { ...anchors, axes: [Z, Z] },
      { kind: "gears", ratio: -3 },
    ],
    [
      { ...anchor, axis: X },
      { kind: "ball", swingLimit: 1, pose: { ...O, w: 1 } },
    ],
  ];
  assert.equal(world.areJoined(bodyA, bodyB), false);
  for (const [placing, settings] of cases) {
    const details = world.jointDetails(
      world.addJoint({ bodyA, bodyB, ...placing, ...settings } as never),
    );
    assert.deepEqual({ ...details, ...settings }, details);
  }
  assert.equal(world.areJoined(bodyA, bodyB), true);
  assert.deepEqual(new Set(world.bodyDetails(bodyB).joints), new Set(world.joints()));
});

test("a box has the inertia, momentum and energy of the textbook", async () => {
  const [solid, plane] = [await createWorld(), await flat.createWorld()];
  const box = solid.addBody({
    shape: cuboid([1, 2, 3]),
    mass: 3,
    velocity: X,
    angularVelocity: [0, 0, 2],
  });
  const { inertia, angularMomentum, kineticEnergy } = solid.bodyDetails(box);
  // m (a² + b²) / 3, for half extents.
  [inertia[0].x - 13, inertia[1].y - 10, inertia[2].z - 5, inertia[0].y].forEach((error) =>
    near(error, 0, 1e-4),
  );
  near(angularMomentum.z, 10);
  near(kineticEnergy, 1.5 + 10);
  near(solid.velocityAt(box, Y).x, -1);
  near(plane.bodyDetails(plane.addBody({ shape: cuboid([1, 2]), mass: 3 })).inertia, 5);
});

for (const { name, createWorld: create, rotation } of [PLANE, SPACE]) {
  test(`${name}: bounds and outlines follow a turned box`, async () => {
    const world = await create();
    world.addBody({ shape, position: xyz(-9, 0) });
    const box = world.addBody({
      shape: cuboid(xyz(1, 1, 1)),
      position: xyz(5, 0),
      rotation: rotation(Math.PI / 4),
    });
    const { min, max } = world.bounds(box);
    near(min.x, 5 - Math.SQRT2, 1e-5);
    near(max.y, Math.SQRT2, 1e-5);
    const [axes, edges] = name === "2D" ? [2, 4] : [3, 12];
    const xs = world.outlines(box).filter((_, at) => at % axes === 0);
    assert.equal(xs.length, 2 * edges);
    near(Math.min(...xs), min.x, 1e-5);
    near(Math.min(...world.outlines()), -9.5, 1e-5);
  });

  test(`${name}: only what moved or was teleported is listed as moved`, async () => {
    const world = await create();
    const floor = slab(world);
    const resting = world.addBody({ shape, position: xyz(0, 0.5) });
    run(world, 2);
    const falling = world.addBody({ shape, position: xyz(5, 9) });
    world.step();
    assert.deepEqual(world.movedBodies(), [falling]);
    world.teleport(resting, { position: xyz(-5, 0.5) });
    assert.deepEqual(world.movedBodies(), [resting, falling]);
    world.teleport(floor, { position: xyz(0, -1) });
    assert.equal(world.advance(3.5 / 60).steps.length, 3);
    assert.deepEqual(world.movedBodies(), [floor, resting, falling]);
    world.step();
    assert.deepEqual(world.movedBodies(), [resting, falling]);
  });

  test(`${name}: a sticky body's joints break at its force`, async () => {
    const world = await create();
    slab(world, xyz(0, 0.7));
    const sticky = { within: 0.01, alsoSticky: false, alsoFixed: true, breakingForce: 50 };
    const [light, heavy] = [1, 20].map((mass) =>
      world.addBody({ shape, mass, sticky, position: xyz(mass / 2, 0) }),
    );
    run(world, 1);
    assert.deepEqual(world.bodyDetails(light).sticky, { ...sticky, within: Math.fround(0.01) });
    assert.ok(world.body(light).position.y > -0.02 && world.body(heavy).position.y < -1);
  });
}
