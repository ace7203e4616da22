// Each joint and setting through the binding, against what mechanics says.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as flat from "ishigaki/2d";
import * as solid from "ishigaki/3d";
import { G, near, O, PLANE, run, SPACE, turn, X, xyz, Y, Z } from "./support.js";

/** A ball of radius 0.5 that touches nothing. */
const weight = (world: solid.World, mass: number, position = O) =>
  world.addBody({ shape: solid.ball(0.5), mass, position, layers: { memberOf: 1, accepts: 0 } });

const aboutZ = (spin: number | solid.Vec3) => (typeof spin === "number" ? spin : spin.z);

// A scene in the xy plane is the same in both entries but for these parts.
const ENTRIES = [
  {
    ...PLANE,
    hinge: {} as { axis: solid.Vec3 },
    wheel: {} as { axle: solid.Vec3 },
    gears: {} as { axes: [solid.Vec3, solid.Vec3] },
    inertia: 0.5 * 0.5 ** 2,
  },
  {
    ...SPACE,
    hinge: { axis: Z },
    wheel: { axle: Z },
    gears: { axes: [Z, Z] as [solid.Vec3, solid.Vec3] },
    inertia: 0.4 * 0.5 ** 2,
  },
];

for (const { name, createWorld, rotation, inertia, ...parts } of ENTRIES) {
  const hinge = { kind: "hinge", anchor: O, ...parts.hinge } as const;

  test(`${name}: a slider on a slope slips at g sin θ, less its friction`, async () => {
    const world = await createWorld();
    const [bodyB, axis] = [weight(world, 2), xyz(0.8, -0.6)];
    const slider = world.addJoint({ kind: "slider", bodyB, anchor: O, axis, friction: 4 });
    run(world, 1);
    near(world.joint(slider).position, (0.6 * G - 4 / 2) / 2);
    world.updateJoint(slider, { limits: [0, 3] });
    run(world, 1);
    near(world.joint(slider).position, 3);
    world.updateJoint(slider, { motor: { speed: -0.5, maxTorque: 1e3 } });
    run(world, 2);
    near(world.joint(slider).position, 2);
  });

  test(`${name}: springs sag by Hooke's law`, async () => {
    const world = await createWorld();
    const [bodyB, hung] = [weight(world, 2), weight(world, 3)];
    const spring = { stiffness: 200, viscosity: 40 };
    const slider = world.addJoint({ kind: "slider", bodyB, anchor: O, axis: Y, spring });
    world.addJoint({ kind: "rod", bodyB: hung, anchors: [Y, O], stiffness: spring });
    run(world, 2);
    near(world.joint(slider).position, (-2 * G) / 200);
    near(world.body(hung).position.y, (-3 * G) / 200);
    world.updateJoint(slider, { spring: { hertz: 1, damping: 1 }, springRest: 1 });
    run(world, 2);
    near(world.joint(slider).position, 1 - G / (2 * Math.PI) ** 2);
    world.updateJoint(slider, { spring: null });
    run(world, 1);
    near(world.body(bodyB).velocity.y, -G);
  });

  test(`${name}: Atwood's machine, plain and with a tackle`, async () => {
    for (const ratio of [undefined, 2]) {
      const world = await createWorld();
      const [bodyA, bodyB] = [weight(world, 3), weight(world, 1, X)];
      const wheels: [solid.Vec3, solid.Vec3] = [xyz(0, 9), xyz(1, 9)];
      world.addJoint({ kind: "pulley", bodyA, bodyB, anchors: [O, X], wheels, ratio });
      run(world, 1);
      const falls = ratio ?? 1;
      const acceleration = (G * (3 - 1 / falls)) / (3 + 1 / falls ** 2);
      near(world.body(bodyA).velocity.y, -acceleration);
      near(world.body(bodyB).velocity.y, acceleration / falls);
    }
  });

  test(`${name}: gears keep their ratio over many turns`, async () => {
    const world = await createWorld();
    const [bodyA, bodyB] = [weight(world, 1), weight(world, 1, X)];
    const first = world.addJoint({ ...hinge, bodyB: bodyA, motor: { speed: 4, maxTorque: 1e3 } });
    const second = world.addJoint({ ...hinge, bodyB, anchor: X });
    world.addJoint({ kind: "gears", bodyA, bodyB, anchors: [O, X], ratio: -3, ...parts.gears });
    run(world, 2);
    near(world.joint(first).position, 8);
    near(world.joint(second).position, -24);
  });

  test(`${name}: a wheel carries its load, and is driven and braked at T / I`, async () => {
    const world = await createWorld();
    const bodyB = weight(world, 8);
    const wheel = world.addJoint({
      kind: "wheel",
      bodyB,
      anchor: O,
      axis: Y,
      ...parts.wheel,
      spring: { stiffness: 800, viscosity: 160 },
      motor: { speed: 99, maxTorque: 2 },
    });
    const spin = () => aboutZ(world.body(bodyB).angularVelocity);
    run(world, 2);
    near(world.joint(wheel).position, (-8 * G) / 800);
    near(spin(), (2 * 2) / (8 * inertia));
    world.updateJoint(wheel, { motor: null, friction: 1, limits: [-0.05, 0.05] });
    run(world, 1);
    near(spin(), (2 * 2 - 1) / (8 * inertia));
    near(world.joint(wheel).position, -0.05, 0.005);
  });

  test(`${name}: a hinge goes to a target, stops at limits past ±π, and coasts`, async () => {
    const world = await createWorld();
    const bodyB = weight(world, 1);
    const motorTo = { target: 8, maxSpeed: 5, maxTorque: 1e3 };
    const joint = world.addJoint({ ...hinge, bodyB, motorTo, limits: [-7, 9] });
    run(world, 1);
    near(world.joint(joint).position, 5);
    run(world, 1);
    near(world.joint(joint).position, 8, 0.01);
    near(world.joint(joint).angle, 8 - 2 * Math.PI, 0.01);
    world.updateJoint(joint, { motor: { speed: -10, maxTorque: 1e3 } });
    run(world, 2);
    near(world.joint(joint).position, -7, 0.01);
    world.updateJoint(joint, { motor: { speed: 2, maxTorque: 1e3 } });
    run(world, 0.5);
    const released = world.joint(joint).position!;
    world.updateJoint(joint, { motor: null });
    world.setAngularVelocity(bodyB, (name === "2D" ? 3 : xyz(0, 0, 3)) as solid.Vec3);
    run(world, 1);
    near(world.joint(joint).position, released + 3);
  });

  test(`${name}: a reference is read, given and changed`, async () => {
    const world = await createWorld();
    const bodyB = world.addBody({ shape: solid.ball(1), rotation: rotation(0.5) });
    const joint = world.addJoint({ ...hinge, bodyB });
    const { reference, angle } = world.joint(joint);
    near(angle, 0, 1e-5);
    world.teleport(bodyB, { rotation: rotation(1.2) });
    near(world.joint(world.addJoint({ ...hinge, bodyB, reference: reference! })).angle, 0.7);
    world.updateJoint(joint, { reference: rotation(-0.3) });
    near(world.joint(joint).position, 1.5);
  });

  test(`${name}: a lock holds the axes that it names, and no others`, async () => {
    const along = name === "2D" ? (["x", "y"] as const) : (["x", "y", "z"] as const);
    const about = name === "2D" ? (["aboutZ"] as const) : (["aboutX", "aboutY", "aboutZ"] as const);
    const all = [...along, ...about];
    const world = await createWorld({ gravity: O });
    for (const axis of all) {
      const bodyB = weight(world, 1);
      world.setVelocity(bodyB, xyz(1, 1, 1));
      world.setAngularVelocity(bodyB, (name === "2D" ? 1 : xyz(1, 1, 1)) as solid.Vec3);
      world.addJoint({ kind: "lock", bodyB, anchor: O, axes: [axis] });
      run(world, 0.2);
      const { velocity, angularVelocity } = world.body(bodyB);
      const spins = name === "2D" ? [angularVelocity] : Object.values(angularVelocity);
      const speeds: number[] = [...Object.values(velocity), ...spins];
      all.forEach((other, index) => near(speeds[index], other === axis ? 0 : 1, 0.01));
    }
  });

  test(`${name}: a cantilever breaks if m g r is over its breaking torque`, async () => {
    const world = await createWorld();
    const weld = { kind: "weld", bodyB: weight(world, 1, xyz(2, 0)), anchor: O } as const;
    const joint = world.addJoint({ ...weld, breakingTorque: 1.3 * 2 * G });
    assert.deepEqual(run(world, 1), []);
    world.updateJoint(joint, { breakingTorque: 0.9 * 2 * G });
    assert.deepEqual(run(world, 1), [{ type: "jointBroke", joint }]);
  });

  test(`${name}: what a kind does not have reads as null`, async () => {
    const world = await createWorld();
    const state = world.joint(
      world.addJoint({ kind: "point", bodyB: weight(world, 1), anchor: O }),
    );
    const { angle, position, reference, swing, steeringAngle } = state;
    assert.deepEqual([angle, position, reference, swing, steeringAngle], Array(5).fill(null));
  });

  test(`${name}: a bad setting is named, and changes nothing`, async () => {
    const world = await createWorld();
    const [bodyA, bodyB] = [weight(world, 1), weight(world, 1, X)];
    const [door, pin] = [hinge, { kind: "point", anchor: O } as const].map((options) =>
      world.addJoint({ ...options, bodyB }),
    );
    const add = (kind: string, options: object) => () =>
      world.addJoint({ kind, bodyA, bodyB, ...options } as never);
    // The limits are good, and would show if a part of a refused change were kept.
    const change = (changes: object) => () =>
      world.updateJoint(door, { limits: [0, 0], ...changes });
    const gears = { anchors: [O, X], ...parts.gears };
    const motor = { speed: 1, maxTorque: 1 };
    const motorTo = { target: 1, maxSpeed: 1, maxTorque: 1 };
    const [softness, stiffness] = [
      { hertz: 1, damping: 1 },
      { stiffness: 1, viscosity: 1 },
    ];
    type Case = [() => unknown, solid.ErrorCode, RegExp];
    const cases: Case[] = [
      [add("prismatic", { axis: X }), "badArgument", /kind is "prismatic"; pass one of .*"slider"/],
      [add("slider", { anchor: O }), "badArgument", /joint\.axis is undefined/],
      [add("slider", { anchor: O, axis: xyz(2, 0) }), "notUnit", /slider axis .* normalise/],
      [add("slider", { anchor: O, axis: X, ratio: 2 }), "badArgument", /ratio is not an option/],
      [add("gears", gears), "badArgument", /ratio is undefined; pass a number/],
      [add("gears", { ...gears, ratio: 0 }), "outOfRange", /gear ratio .* from 0.0001/],
      [add("gears", { ...gears, ratio: 1, anchors: [O, O] }), "unsupported", /set them apart/],
      [add("pulley", { anchors: [O, X], wheels: Array(2) }), "badArgument", /wheels\[0\] is undef/],
      [add("pulley", { anchors: [O, X], wheels: [Y, Y], ratio: -1 }), "outOfRange", /pulley ratio/],
      [add("lock", { anchor: O, axes: "x" }), "badArgument", /axes is "x"; pass an array of "x"/],
      [add("lock", { anchor: O, axes: ["x", "w"] }), "badArgument", /axes\[1\] is "w"; pass one/],
      [add("lock", { anchor: O, axes: [] }), "unsupported", /holds no axis; name one/],
      [add("weld", { anchor: O, friction: 1 }), "unsupported", /only a hinge, slider/],
      [add("wheel", { anchor: O, axis: Y, ...parts.wheel, motorTo }), "unsupported", /target/],
      [() => world.updateJoint(pin, { reference: rotation(1) }), "unsupported", /no reference/],
      [change({ axis: X }), "badArgument", /changes\.axis is not an option/],
      [change({ target: X }), "unsupported", /use a drag, or `motorTo`/],
      [change({ motor, motorTo }), "badArgument", /both motor and motorTo; keep one/],
      [change({ softness, stiffness }), "badArgument", /both softness and stiffness/],
      [change({ motorTo: { ...motorTo, target: NaN } }), "notFinite", /motor target/],
      [change({ motorTo: null }), "badArgument", /motorTo is null/],
      [change({ spring: { viscosity: 1 } }), "badArgument", /stiffness is undefined/],
      [change({ spring: { ...stiffness, hertz: 1 } }), "badArgument", /hertz is not an option/],
      [change({ spring: { ...stiffness, stiffness: -1 } }), "outOfRange", /stiffness .* from 0/],
      [change({ springRest: Infinity }), "notFinite", /rest position/],
      [change({ friction: -1 }), "outOfRange", /friction/],
      [change({ breakingTorque: NaN }), "notFinite", /breaking torque/],
      [change({ reference: rotation(NaN) }), "notFinite", /reference/],
      [change({ reference: rotation(Infinity) }), "notFinite", /reference/],
      [change({ limits: [2, 1] }), "outOfRange", /upper limit .* from 2/],
    ];
    const ball = { anchor: O, axis: X };
    const steering = { angle: 4, maxTorque: 1 };
    const flatCases: Case[] = [
      [add("ball", ball), "badArgument", /kind is "ball"/],
      [add("lock", { anchor: O, axes: ["z"] }), "badArgument", /one of "x", "y", "aboutZ"$/],
      [change({ steering }), "badArgument", /steering is not an option/],
    ];
    const solidCases: Case[] = [
      [add("ball", { ...ball, swingLimit: 4 }), "outOfRange", /swing limit/],
      [add("ball", { ...ball, pose: { ...O, w: 0 } }), "notUnit", /pose/],
      [add("ball", { ...ball, motor, spring: softness }), "unsupported", /keep one/],
      [add("wheel", { ...ball, axle: X }), "unsupported", /axle lies along/],
      [add("wheel", { ...ball, axle: Z, steering }), "outOfRange", /steering angle/],
      [change({ steering }), "unsupported", /only a wheel steers/],
      [change({ swingLimit: 1 }), "unsupported", /only a ball/],
      [change({ swingLimit: null }), "badArgument", /swingLimit is null; pass a number/],
    ];
    const before = world.snapshot();
    for (const [call, code, message] of [...cases, ...(name === "2D" ? flatCases : solidCases)]) {
      assert.throws(call, { name: "PhysicsError", code, message });
    }
    run(world, 0.2);
    const hash = world.stateHash();
    world.restore(before);
    run(world, 0.2);
    assert.equal(hash, world.stateHash());
  });
}

test("a wheel steers about its suspension", async () => {
  const world = await solid.createWorld();
  const bodyB = weight(world, 1);
  const wheel = world.addJoint({ kind: "wheel", bodyB, anchor: O, axis: Y, axle: Z });
  near(world.joint(wheel).steeringAngle, 0, 1e-6);
  for (const angle of [0.5, -0.3]) {
    world.updateJoint(wheel, { steering: { angle, maxTorque: 100 } });
    run(world, 1);
    near(world.joint(wheel).steeringAngle, angle);
    near(world.body(bodyB).rotation.y, Math.sin(angle / 2));
  }
});

test("a level arm on a ball joint falls to its cone, unless friction is over m g r", async () => {
  const world = await solid.createWorld();
  const bodyB = weight(world, 1, X);
  const arm = { kind: "ball", bodyB, anchor: O, axis: X } as const;
  const joint = world.addJoint({ ...arm, swingLimit: 0.5, limits: [-0.2, 0.3], friction: 1.2 * G });
  run(world, 1);
  near(world.joint(joint).swing, 0, 0.01);
  world.updateJoint(joint, { friction: 0 });
  run(world, 1);
  near(world.joint(joint).swing, 0.5);
  near(world.body(bodyB).position.y, -Math.sin(0.5));
  world.updateJoint(joint, { swingLimit: 0.1 });
  for (let step = 0; step < 60; step++) {
    world.applyTorque(bodyB, X);
    world.step();
  }
  near(world.joint(joint).swing, 0.1, 0.01);
  near(world.joint(joint).position, 0.3, 0.01);
});

test("a ball joint's motor, and then its spring, bring it to a pose", async () => {
  const world = await solid.createWorld();
  const ball = { kind: "ball", bodyB: weight(world, 1), anchor: O, axis: X } as const;
  const joint = world.addJoint({ ...ball, pose: turn(Y, 1), motor: { speed: 1, maxTorque: 100 } });
  run(world, 0.5);
  near(world.joint(joint).swing, 0.5);
  run(world, 1);
  near(world.joint(joint).swing, 1);
  world.updateJoint(joint, { motor: null, spring: { hertz: 2, damping: 1 }, pose: turn(X, -0.7) });
  run(world, 2);
  near(world.joint(joint).swing, 0, 0.01);
  near(world.joint(joint).position, -0.7);
});

test("the types refuse what a dimension or a kind does not have", async () => {
  const [plane, space] = [await flat.createWorld(), await solid.createWorld()];
  const common = { bodyB: weight(space, 1), anchor: O, axis: Y };
  const calls = [
    // @ts-expect-error
    () => plane.addJoint({ ...common, kind: "ball" }),
    // @ts-expect-error
    () => plane.addJoint({ ...common, kind: "slider", swingLimit: 1 }),
    // @ts-expect-error
    () => plane.addJoint({ ...common, kind: "lock", axes: ["z"] }),
    // @ts-expect-error
    () => space.addJoint({ ...common, kind: "wheel" }),
    // @ts-expect-error
    () => space.addJoint({ ...common, kind: "slider", axle: Z }),
  ];
  for (const call of calls) assert.throws(call, { code: "badArgument" });
});
