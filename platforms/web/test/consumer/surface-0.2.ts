// Uses all that release 0.2 adds, as a user would. Later releases must compile it and pass it
// UNEDITED: put what they add in a file of its own. It runs in node and in a browser.
import * as flat from "ishigaki/2d";
import * as solid from "ishigaki/3d";

let checks = 0;
function near(what: string, actual: number | null, expected: number) {
  if (actual === null || !(Math.abs(actual - expected) <= 0.05)) {
    throw Error(`failed: ${what} is ${actual}, not ${expected}`);
  }
  checks++;
}

function run(world: { step(): unknown }, steps: number) {
  for (let step = 0; step < steps; step++) world.step();
}
const xy = (x: number, y: number): flat.Vec2 => ({ x, y });
const xyz = (x: number, y: number, z: number): solid.Vec3 => ({ x, y, z });

async function machines() {
  const world = await flat.createWorld({ gravity: xy(0, -10) });
  const at = (x: number) => xy(x, 0);
  const [a, b, c, d, e, f, g, h] = [0, 1, 2, 3, 4, 5, 6, 7].map((x) =>
    world.addBody({ shape: flat.ball(0.3), position: at(x), mass: 1 }),
  );
  const up = xy(0, 1);
  const spring: flat.Spring = { stiffness: 50, viscosity: 14 };
  const slider = world.addJoint({ kind: "slider", bodyB: a, anchor: at(0), axis: up, spring });
  const wheel = world.addJoint({ kind: "wheel", bodyB: b, anchor: at(1), axis: up, friction: 1 });
  world.updateJoint(wheel, { spring: { hertz: 5, damping: 1 }, springRest: 0.5 });
  const motorTo = { target: 4, maxSpeed: 9, maxTorque: 99 };
  const crank = world.addJoint({ kind: "hinge", bodyB: c, anchor: at(2), motorTo, limits: [0, 9] });
  const driven = world.addJoint({ kind: "hinge", bodyB: d, anchor: at(3), reference: -1 });
  world.addJoint({ kind: "gears", bodyA: c, bodyB: d, anchors: [at(2), at(3)], ratio: -2 });
  const wheels: [flat.Vec2, flat.Vec2] = [xy(4, 5), xy(5, 5)];
  world.addJoint({ kind: "pulley", bodyA: e, bodyB: f, anchors: [at(4), at(5)], wheels });
  const axes: flat.LockedAxis[] = ["x", "y", "aboutZ"];
  world.addJoint({ kind: "lock", bodyB: g, anchor: at(6), axes, breakingTorque: 99 });
  const stiffness = { stiffness: 20, viscosity: 9 };
  world.addJoint({ kind: "point", bodyB: h, anchor: at(7), stiffness });
  run(world, 120);
  near("m g / k", world.joint(slider).position, -0.2);
  near("suspension", world.joint(wheel).position, 0.49);
  near("target", world.joint(crank).position, 4);
  near("geared", world.joint(driven).position, 1 - 8);
  near("reference", world.joint(driven).reference, -1);
  near("balanced", world.body(f).position.y, 0);
  near("locked", world.body(g).position.y, 0);
  near("stiffness", world.body(h).position.y, -0.5);
  const off: flat.JointChanges = { motor: null, spring: null };
  world.updateJoint(slider, off);
  run(world, 6);
  near("falling", world.body(a).velocity.y, -1);
  return world.stateHash();
}

async function limbsAndWheels() {
  const world = await solid.createWorld();
  const at = (x: number) => xyz(x, 0, 0);
  const [a, b, c, d, e, f] = [0, 1, 2, 3, 4, 5].map((x) =>
    world.addBody({ shape: solid.ball(0.3), position: at(x), mass: 1 }),
  );
  const [axis, axle] = [xyz(0, 1, 0), xyz(0, 0, 1)];
  const spring: solid.Spring = { hertz: 3, damping: 1 };
  const limb = world.addJoint({
    kind: "ball",
    bodyB: a,
    anchor: at(0),
    axis,
    swingLimit: 2,
    spring,
  });
  const raise: solid.JointChanges = { pose: { x: Math.sin(0.5), y: 0, z: 0, w: Math.cos(0.5) } };
  world.updateJoint(limb, raise);
  const steering = { angle: 0.4, maxTorque: 99 };
  const wheel = world.addJoint({ kind: "wheel", bodyB: b, anchor: at(1), axis, axle, steering });
  const axes: solid.LockedAxis[] = ["x", "y", "z", "aboutX", "aboutY", "aboutZ"];
  world.addJoint({ kind: "lock", bodyB: c, anchor: at(2), axes });
  world.addJoint({ kind: "slider", bodyB: d, anchor: at(3), axis, limits: [-1, 0] });
  const anchors: [solid.Vec3, solid.Vec3] = [at(4), at(5)];
  world.addJoint({ kind: "gears", bodyA: e, bodyB: f, anchors, axes: [axis, axis], ratio: 1 });
  const wheels: [solid.Vec3, solid.Vec3] = [xyz(4, 5, 0), xyz(5, 5, 0)];
  world.addJoint({ kind: "pulley", bodyA: e, bodyB: f, anchors, wheels, ratio: 1 });
  run(world, 120);
  const state: solid.JointState = world.joint(limb);
  near("swing", state.swing, 1);
  near("twist", state.position, 0);
  near("reference", state.reference!.w, 1);
  near("steering", world.joint(wheel).steeringAngle, 0.4);
  near("locked", world.body(c).position.y, 0);
  near("slider at its limit", world.body(d).position.y, -1);
  near("balanced", world.body(f).position.y, 0);
  return world.stateHash();
}

async function geometry() {
  const plane = await flat.createWorld();
  const points = [xy(0, 0), xy(2, 0), xy(2, 2), xy(1, 1), xy(0, 2)];
  const outline: flat.GeometryOptions = { kind: "outline", points };
  const ice: flat.Material = { friction: 0, restitution: 0, rollingResistance: 0 };
  const shapes: flat.AnyShape[] = [
    plane.addGeometry(outline),
    plane.addGeometry({ kind: "chain", points, closed: true }),
    plane.addGeometry({
      kind: "heightField",
      heights: [1, 1],
      spacing: 2,
      materials: [ice],
      materialIndices: [0],
    }),
    flat.roundedCuboid(xy(2, 0.9), 0.1),
  ];
  for (const shape of shapes) {
    const body = plane.addBody({ kind: "fixed", shape });
    near("ray", plane.castRay({ origin: xy(1, 3), travel: xy(0, -4) })!.fraction, 0.5);
    plane.removeBody(body);
  }

  const world = await solid.createWorld();
  const floor: solid.Geometry = world.addMesh(
    [xyz(-9, 0, -9), xyz(0, 0, 9), xyz(9, 0, -9)],
    [0, 1, 2],
  );
  const field = world.addGeometry({
    kind: "heightField",
    heights: [0, 0, 0, 0],
    columns: 2,
    spacing: [1, 1],
    holes: [false],
    oneSided: true,
  });
  world.removeGeometry(field);
  const corners = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
  const pebble = world.addGeometry({ kind: "hull", points: corners, radius: 0.2, maxVertices: 8 });
  world.addBody({ kind: "fixed", shape: floor });
  const body = world.addBody({ shape: pebble, position: xyz(0, 0.3, 0) });
  const drum = world.addBody({ shape: solid.cylinder(0.4, 0.5), position: xyz(2, 1, -2) });
  run(world, 60);
  near("pebble", world.body(body).position.y, 0.2);
  near("drum", world.body(drum).position.y, 0.4);
  near("facet", world.castRay({ origin: xyz(-3, 1, -3), travel: xyz(0, -2, 0) })!.facet!, 0);
  near("triangles", world.facets(world.addHull(corners)).length, 36);
  return world.stateHash();
}

export async function report() {
  const hashes = [await machines(), await limbsAndWheels(), await geometry()];
  return `passed ${checks} checks; hashes ${hashes.join(" ")}`;
}

async function surfaces() {
  const world = await flat.createWorld({ gravity: xy(0, -10) });
  const rule: flat.Combine = "min";
  const board = flat.cuboid(xy(5, 0.5));
  const belt = world.addBody({
    kind: "kinematic",
    shape: board,
    surfaceVelocity: xy(2, 0),
    friction: 0.1,
    frictionCombine: rule,
    restitutionCombine: null,
  });
  const crate = world.addBody({ shape: flat.cuboid(xy(0.5, 0.5)), position: xy(0, 1) });
  const ghost = world.addBody({ shape: flat.ball(0.5), position: xy(-3, 1) });
  world.setPairCollides(belt, ghost, false);
  run(world, 60);
  near("μ g", world.body(crate).velocity.x, 1);
  near("ghost", world.body(ghost).velocity.y, -10);
  near("pair", +world.pairCollides(belt, ghost), 0);

  const [shape] = world.body(crate).shapes;
  world.updateShape(shape, { reportTouches: true });
  world.moveTo(belt, { position: xy(0, 0.1), rotation: 0 });
  const impact = world.step().events.find((event) => event.type === "impact");
  near("moved", world.body(belt).position.y, 0.1);
  near("struck", +impact!.shapes.includes(shape), 1);
  return world.stateHash();
}

async function characterAndQueries() {
  const world = await solid.createWorld();
  const up = xyz(0, 1, 0);
  world.addBody({ kind: "fixed", shape: solid.halfSpace(up) });
  const ledge = solid.cuboid(xyz(9, 0.1, 9));
  world.addBody({ kind: "fixed", shape: ledge, position: xyz(0, 2.9, 0), oneWay: up });
  const ray = { origin: xyz(0, 4, 0), travel: xyz(0, -8, 0) };
  near("hits", world.castRayAll(ray).length, 2);
  const probe = { shape: solid.ball(1), position: xyz(0, 1.5, 0) };
  near("one-way", world.castShapeAll({ ...probe, travel: up, oneWay: true }).length, 0);
  const contacts: solid.ShapeContact[] = world.collideShape({ ...probe, within: 0.4 });
  near("normal", contacts[0].normal.y, -1);

  const settings: solid.CharacterSettings = {
    crouchHeight: 1,
    stepHeight: 0.3,
    maxSlope: 1,
    mass: 70,
    acceleration: 30,
    airAcceleration: 10,
    gravity: xyz(0, -20, 0),
  };
  const options: solid.CharacterOptions = { height: 1.8, radius: 0.3, position: xyz(0, 3, 0) };
  const hero = world.addCharacter({ ...options, ...settings });
  run(world, 10);
  const input: solid.CharacterInput = { walk: xyz(0, 0, 2), crouch: true, dropThrough: true };
  world.steerCharacter(hero, input);
  run(world, 60);
  const state: solid.CharacterState = world.character(hero);
  const ground: solid.Ground | null = state.ground;
  near("dropped", ground!.point.y, 0);
  near("walking", state.velocity.z, 2);
  near("crouching", +state.crouching - +state.crushed, 1);
  world.updateCharacter(hero, { gravity: null });
  world.steerCharacter(hero, { jump: 0 });
  world.launchCharacter(hero, xyz(0, 2, 0));
  run(world, 6);
  near("launched", world.character(hero).velocity.y, 2 - 0.981);
  return world.stateHash();
}

export async function reportOnGames() {
  const hashes = [await surfaces(), await characterAndQueries()];
  return `passed ${checks} checks; hashes ${hashes.join(" ")}`;
}

async function archInThePlane() {
  const world = await flat.createWorld({ gravity: xy(0, -10) });
  const curve: flat.ArchCurve = { kind: "spanning", span: 4, rise: 1 };
  const piers: flat.Piers = { width: 1, height: 1, courses: 1 };
  const arch: flat.AnyStructure = { kind: "arch", curve, thickness: 0.4, stones: 9, piers };
  const fixed: flat.Part[] = ["pier"];
  const options: flat.StoneOptions = { fixed, mass: 1 };
  const { stones, hulls }: flat.Stonework = world.addStonework(arch, options);
  const keystone: flat.Stone = stones.at(-1)!;
  near("corners", keystone.hull ? keystone.corners.length : keystone.halfExtents.x, 4);
  const findings: flat.Finding[] = world.preflight();
  near("findings", findings.length, 0);
  world.settle();
  const [load]: flat.Load[] = world.loads(stones[0].body);
  near("half the weight", load.force.y / 45, -1);
  near("utilization", load.utilization, Math.max(load.sliding, load.hinging));
  const lime: flat.MortarPreset = { kind: "lime", crushing: 1e6, alsoFixed: true };
  world.bond(...load.bodies, lime);
  near("bonds", world.bondCount, 1);
  const hash = world.stateHash();
  world.clear();
  for (const hull of hulls) world.removeGeometry(hull);

  const pyramid: flat.Structure = { kind: "pyramid", base: 4, brickSize: xy(1, 1), rotation: 0 };
  const stone: flat.BrickOptions = { density: 1900 };
  const bricks: flat.Brick[] = world.addMasonry(pyramid, stone);
  near("n (n + 1) / 2", bricks.length, 10);
  const [floating] = world.preflight();
  near("floating", +(floating.type === "unsupported" && floating.message.length > 0), 1);
  return hash;
}

async function stonework() {
  const world = await solid.createWorld();
  const arch: solid.ArchHead = { kind: "segmental", rise: 1 };
  const door: solid.AnyOpening = { start: 2, width: 3, height: 3, arch };
  const side: solid.Side = "left";
  const towers: solid.AnyTower = { radius: 1.5, courses: 1 };
  const plan = { width: 9, depth: 9, courses: 9 };
  const gables = { kind: "raked", courses: 5 } as const;
  const ring = { thickness: 0.4, stones: 9, jointGap: 0.01 };
  const curve: solid.ArchCurve = { kind: "pointed", span: 3, rise: 2 };
  const walls: solid.Piers = { width: 1, height: 1, courses: 1 };
  const cases: [solid.AnyStructure, solid.Part][] = [
    [{ kind: "wall", length: 9, courses: 9, openings: [door] }, "voussoir"],
    [{ kind: "castle", ...plan, towers, gate: { width: 3, height: 3, arch } }, "voussoir"],
    [{ kind: "building", ...plan, gables, openings: [{ ...door, side }] }, "gable"],
    [{ kind: "ishigaki", width: 8, depth: 8, height: 2, stoneSize: 1, seed: 1 }, "quoin"],
    [{ kind: "ishigaki", width: 8, depth: 8, height: 2, batter: [0.5, 0] }, "core"],
    [{ kind: "dome", ...ring, radius: 2, courses: 3, eye: 0.5, lunes: true, drum: walls }, "pier"],
    [{ kind: "vault", ...ring, curve, walls, along: { length: 2, stones: 2 } }, "pier"],
    [{ kind: "arch", ...ring, curve, depth: 1 }, "voussoir"],
  ];
  for (const [structure, wanted] of cases) {
    world.clear();
    const { stones }: solid.Stonework = world.addStonework(structure);
    near(structure.kind, +stones.some(({ part }: solid.Stone) => part === wanted), 1);
  }
  world.addBody({ kind: "fixed", shape: solid.halfSpace(xyz(0, 1, 0)) });
  const mortar: solid.Mortar = { tensile: 1e6, shear: 1e6, crushing: 1e7, alsoFixed: true };
  near("joints", world.bondTouching(mortar), 10);
  world.settleAsleep();
  const loads: solid.Load[] = world.loads();
  near("bonded and asleep", loads.filter((load) => load.bonded).length + +world.asleep, 11);
  return world.stateHash();
}

export async function reportOnMasonry() {
  const hashes = [await archInThePlane(), await stonework()];
  return `passed ${checks} checks; hashes ${hashes.join(" ")}`;
}

export async function reportOnSaving() {
  const [world, twin] = [await flat.createWorld(), await flat.createWorld()];
  const corners = [0, 0, 1, 0, 0, 1];
  const wedge = world.addHull(corners);
  world.addBody({ shape: wedge });
  world.addCharacter({ height: 2, radius: 0.3, position: { x: 9, y: 0 } });
  const bytes: Uint8Array = world.toBytes();
  const loaded: flat.Loaded = twin.loadBytes(bytes);
  near("exact", +loaded.exact + +(twin.stateHash() === world.stateHash()), 2);

  const options: flat.SaveOptions = { sceneOnly: true, withoutGeometry: twin.geometries() };
  near("not exact", +twin.loadBytes(world.toBytes(options)).exact + 1, 1);
  const heroes: flat.BodyId[] = twin.characters();
  near("characters", heroes.length, 1);
  const codes: flat.ErrorCode[] = ["notAWorld", "truncated", "damaged", "newerFormat"];
  codes.push("otherDimension", "missingGeometry", "invalidBytes");
  let refusals = 0;
  try {
    (await solid.createWorld()).loadBytes(bytes);
  } catch (error) {
    refusals += +(error instanceof solid.PhysicsError && codes.includes(error.code));
  }
  near("refusals", refusals, 1);
  return `passed ${checks} checks; hashes ${twin.stateHash()}`;
}

export async function reportOnReading() {
  const world = await solid.createWorld({ gravity: [0, 0, 0] });
  const options: solid.BodyInput = {
    shape: solid.cuboid([1, 2, 3]),
    mass: 3,
    tag: 7,
    damping: { angular: 1 },
  };
  const body = world.addBody({ ...options, sticky: { within: 0, breakingForce: 5 } });
  const ear: solid.ShapeInput = {
    shape: solid.ball(0.5),
    layers: { memberOf: 2 },
    oneWay: [0, 1, 0],
  };
  const shape = world.addShape(body, ear);
  const twoWay: solid.ShapeUpdate = { oneWay: null, surfaceVelocity: null };
  world.updateShape(shape, twoWay);
  const state: solid.ShapeState = world.shape(shape);
  near("shape", state.layers.memberOf + +(state.oneWay === null) + +(state.body === body), 4);
  world.removeShape(shape);

  world.setTag(body, world.tag(body) + 1);
  world.setDamping(body, { angular: 0 });
  world.applyImpulses([body], [3, 0, 0]);
  world.applyForces(Float64Array.of(body), Float32Array.of(180, 0, 0));
  world.wakeAll();
  world.step();
  const details: solid.BodyDetails = world.bodyDetails(body);
  near("details", details.tag + details.inertia[0].x + details.kineticEnergy, 8 + 13 + 6);
  near("velocity", world.velocityAt(body, [0, 1, 0]).x, 2);
  const bounds: solid.Bounds = world.bounds(body);
  near("bounds", bounds.max.z, 3);
  near(
    "drawing",
    world.movedBodies().length + world.outlines().length + world.outlines(body).length,
    145,
  );

  const bodyA = world.addBody({ kind: "fixed", shape: solid.ball(1), position: [0, 9, 0] });
  const hinge: solid.JointInput = {
    kind: "hinge",
    bodyA,
    bodyB: body,
    anchor: [0, 0, 0],
    axis: [1, 0, 0],
    spring: { hertz: 2 },
  };
  const joint = world.addJoint(hinge);
  const update: solid.JointUpdate = {
    spring: { damping: 0 },
    breakingForce: null,
    localAxis: [0, 1, 0],
  };
  world.updateJoint(joint, update);
  const settings: solid.JointDetails = world.jointDetails(joint);
  near(
    "joint",
    +(settings.kind === "hinge") + (settings.localAxis?.y ?? 0) + +world.areJoined(bodyA, body),
    3,
  );

  const plane = await flat.createWorld({ gravity: [0, -2] });
  plane.setBounceThreshold(5);
  plane.setPairLimit(7);
  near("limit", plane.pairLimit, 7);
  const { gravity, bounceThreshold }: flat.WorldSettings = plane.settings();
  const disc: flat.BodyInput = { shape: flat.ball(1), mass: 2, position: [1, 2] };
  near("settings", gravity.y + bounceThreshold + plane.bodyDetails(plane.addBody(disc)).inertia, 4);
  return `passed ${checks} checks; hashes ${world.stateHash()}`;
}
