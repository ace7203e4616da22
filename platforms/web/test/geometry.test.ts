// Geometry through the binding, with three.js's own as the dirty data.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as flat from "ishigaki/2d";
import * as solid from "ishigaki/3d";
import * as THREE from "three";

const xy = (x: number, y: number) => ({ x, y });
const xyz = (x: number, y: number, z: number) => ({ x, y, z });

function near(actual: number, expected: number, tolerance: number) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}

function run(world: { step(): unknown }, seconds: number) {
  for (let step = 0; step < seconds * 60; step++) world.step();
}

const meshOf = (world: solid.World, geometry: THREE.BufferGeometry) =>
  world.addMesh(geometry.attributes.position.array, geometry.index?.array);

const profile = [xy(0, 0), xy(1, 0), xy(1, 0), xy(1.5, 1), xy(0, 1.2)].map(
  ({ x, y }) => new THREE.Vector2(x, y),
);
const GEOMETRIES = [
  new THREE.BoxGeometry(2, 1, 3, 3, 2, 1),
  new THREE.SphereGeometry(1.5, 24, 12),
  new THREE.ConeGeometry(1, 2, 17, 3),
  new THREE.CapsuleGeometry(1, 1),
  new THREE.TorusKnotGeometry(),
  new THREE.LatheGeometry(profile),
  new THREE.ExtrudeGeometry(new THREE.Shape(profile)),
  new THREE.IcosahedronGeometry(1.5, 2),
];

test("rays meet three.js's geometries where its own raycaster says", async () => {
  for (const geometry of GEOMETRIES) {
    const world = await solid.createWorld();
    world.addBody({ kind: "fixed", shape: meshOf(world, geometry) });
    const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
    let hits = 0;
    for (let ray = 1; ray <= 200; ray++) {
      const origin = new THREE.Vector3().setFromSphericalCoords(5, ray * 0.71, ray * 2.4);
      const heading = new THREE.Vector3(Math.sin(ray), Math.cos(ray * 3), 0.3)
        .sub(origin)
        .normalize();
      const [expected] = new THREE.Raycaster(origin, heading).intersectObject(mesh);
      const hit = world.castRay({ origin, travel: heading.clone().multiplyScalar(10) });
      near(10 * (hit?.fraction ?? 1), expected?.distance ?? 10, 1e-3);
      assert.equal(hit?.facet, expected?.faceIndex);
      hits += Number(hit !== null);
    }
    assert.ok(hits > 20, geometry.type);
  }
});

test("an unwelded copy gives the same bits, and its hull comes to rest", async () => {
  const bowl = new THREE.SphereGeometry(6, 20, 8, 0, 2 * Math.PI, Math.PI / 2, Math.PI / 2);
  for (const geometry of GEOMETRIES) {
    const hashes = [];
    for (const floor of [bowl, bowl.toNonIndexed()]) {
      const world = await solid.createWorld();
      world.addBody({ kind: "fixed", shape: meshOf(world, floor) });
      const points = geometry.attributes.position.array;
      const shape = world.addGeometry({ kind: "hull", points, maxVertices: 64 });
      const damping = { linear: 0.5, angular: 0.5 };
      const body = world.addBody({ shape, position: xyz(1, -2, 0), damping });
      run(world, 20);
      near(world.body(body).centerOfMass.y, -4.9, 0.9);
      assert.ok(world.asleep, geometry.type);
      hashes.push(world.stateHash());
    }
    assert.equal(hashes[0], hashes[1]);
  }
});

test("a height field has holes, materials and a cylinder on it", async () => {
  const world = await solid.createWorld();
  const shape = world.addGeometry({
    kind: "heightField",
    heights: new Float32Array(8),
    columns: 4,
    spacing: [2, 3],
    holes: [false, true, false],
    materials: [
      { friction: 0.5, restitution: 0 },
      { friction: 0.5, restitution: 1 },
    ],
    materialIndices: [0, 0, 1],
  });
  world.addBody({ kind: "fixed", shape });
  const [drum, lost, bouncer] = [1, 3, 5].map((x) =>
    world.addBody({
      shape: x === 1 ? solid.cylinder(0.3, 0.5) : solid.ball(0.3),
      position: xyz(x, 1.3, 1.5),
    }),
  );
  run(world, 0.9);
  near(world.body(drum).position.y, 0.3, 0.002);
  near(world.body(drum).mass, 1000 * Math.PI * 0.25 * 0.6, 0.1);
  near(world.body(lost).position.y, 1.3 - 0.5 * 9.81 * 0.81, 0.05);
  near(world.body(bouncer).position.y, 1.3, 0.05);
  assert.equal(world.facets(shape).length, 4 * 9);
});

test("an outline rests on a chain, with a rounded box in its hollow", async () => {
  const world = await flat.createWorld();
  const floor = world.addGeometry({ kind: "chain", points: [5, 0, 0, 0, -5, 0], oneSided: true });
  const points = [xy(-1, 0), xy(1, 0), xy(1, 1), xy(0.8, 0.2), xy(-0.8, 0.2), xy(-1, 1)];
  world.addBody({ kind: "fixed", shape: floor });
  const cup = world.addBody({ shape: world.addGeometry({ kind: "outline", points }), density: 1 });
  const box = world.addBody({
    shape: flat.roundedCuboid(xy(0.1, 0.1), 0.05),
    position: xy(0, 1),
    density: 1,
  });
  run(world, 2);
  near(world.body(cup).mass, 0.56, 1e-5);
  near(world.body(box).position.y, 0.35, 0.002);
});

test("bad geometry is refused by name, and changes nothing", async () => {
  const world = await solid.createWorld();
  const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  const rock = world.addHull(corners);
  const body = world.addBody({ shape: rock });
  const refusals: [() => unknown, string, RegExp][] = [
    [() => world.addHull(corners.with(7, NaN)), "badElement", /points\[2\] is NaN/],
    [() => world.addHull(corners.with(11, 0)), "unsupported", /./],
    [() => world.addHull(corners.slice(1)), "badArgument", /points.length is 11/],
    [() => world.addHull(GEOMETRIES[1].attributes.position.array), "unsupported", /255/],
    [() => world.addMesh(corners, [0, 1, 2, 0, 1, 4]), "badElement", /triangles\[1\] has an index/],
    [() => world.addMesh(corners, [0, 1, -2]), "badArgument", /indices\[2\] is -2/],
    [() => world.addMesh(corners), "unsupported", /lacks a corner/],
    [() => world.removeGeometry(rock), "inUse", /in use/],
    [
      () => world.addBody({ shape: { kind: "geometry", id: body as never } }),
      "notFound",
      /geometry/,
    ],
  ];
  const hash = world.stateHash();
  for (const [call, code, message] of refusals) assert.throws(call, { code, message });
  assert.equal(world.stateHash(), hash);

  const snapshot = world.snapshot();
  world.removeBody(body);
  world.removeGeometry(rock);
  world.addHull(corners);
  assert.throws(() => world.addBody({ shape: rock }), { code: "notFound" });
  world.restore(snapshot);
  near(world.body(world.addBody({ shape: rock })).mass, 1000 / 6, 1e-3);
});
