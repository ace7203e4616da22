// `ishigaki/three`, against real three.js objects and a real world.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as flat from "ishigaki/2d";
import { ball, type BodyId, createWorld, cuboid, halfSpace, type World } from "ishigaki/3d";
import { addBodyFor, DebugLines, dragBodies, Followers, shapeOf } from "ishigaki/three";
import * as three from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { inPackage } from "../scripts/paths.js";
import { near, O, run, xyz, Y } from "./support.js";

const DOUBLE = xyz(2, 2, 2);
const vector = (x: number, y: number, z: number) => new three.Vector3(x, y, z);
const box = () => new three.Mesh(new three.BoxGeometry(1, 2, 3));

function assertAt(actual: three.Vector3Like, expected: three.Vector3Like, tolerance = 1e-4) {
  near(new three.Vector3().copy(actual).distanceTo(expected), 0, tolerance);
}

/** Rays from all round must meet the world's shapes where they meet the triangles that are drawn. */
function assertCoincide(world: World, object: three.Object3D, tolerance: number) {
  object.updateWorldMatrix(true, true);
  const middle = new three.Box3().setFromObject(object, true).getCenter(new three.Vector3());
  for (let ray = 0; ray < 40; ray++) {
    const out = new three.Vector3().setFromSphericalCoords(1, 0.1 + ray * 0.073, ray * 2.4);
    const origin = middle.clone().addScaledVector(out, 30);
    const [drawn] = new three.Raycaster(origin, out.negate()).intersectObject(object);
    const hit = world.castRay({ origin, travel: out.clone().multiplyScalar(60) });
    assertAt(hit!.point, drawn.point, tolerance);
  }
}

/** A parent that is moved, turned and scaled, under another that is turned. */
function skewedParent(scale = vector(2, 2, 2)) {
  const parent = new three.Group();
  parent.position.set(3, -1, 2);
  parent.rotation.set(0.4, 1.1, -0.3);
  parent.scale.copy(scale);
  new three.Group().rotateZ(0.7).add(parent);
  return parent;
}

test("the entry imports nothing but three.js, and holds no wasm", () => {
  const script = readFileSync(inPackage("dist/three.js"), "utf8");
  const imported = [...script.matchAll(/from\s*"([^"]+)"/g)].map(([, name]) => name);
  assert.deepEqual([...new Set(imported)], ["three"]);
  assert.doesNotMatch(script, /WebAssembly/);
});

test("primitives become exact shapes, at their scale and wherever they were moved", async () => {
  const world = await createWorld();
  const cases: [three.BufferGeometry, three.Vector3Like, string, number][] = [
    [new three.BoxGeometry(1, 2, 3), xyz(3, -1, 0.5), "cuboid", 9],
    [new three.BoxGeometry().rotateY(0.6).translate(1, 2, 3), DOUBLE, "cuboid", 8],
    [new three.SphereGeometry(0.5, 96, 64), DOUBLE, "ball", (4 / 3) * Math.PI],
    [new three.CapsuleGeometry(0.5, 1, 32, 96), DOUBLE, "capsule", (10 / 3) * Math.PI],
    [new three.CylinderGeometry(1, 1, 1, 96), xyz(1, 3, 1), "cylinder", 3 * Math.PI],
    [new three.CylinderGeometry(1, 1, 1, 96).rotateX(1).clone(), DOUBLE, "cylinder", 8 * Math.PI],
    // By Steiner's formula, for a unit cube grown by 0.5.
    [new RoundedBoxGeometry(1, 1, 1, 12, 0.25), DOUBLE, "roundedCuboid", 4 + (11 / 12) * Math.PI],
  ];
  for (const [geometry, scale, kind, volume] of cases) {
    const made = shapeOf(world, geometry, { scale });
    assert.equal(made.shape.kind, kind);
    near(world.body(world.addBody({ ...made, density: 1 })).mass, volume, 1e-3 * volume);
    const mesh = new three.Mesh(geometry);
    mesh.scale.copy(scale);
    assertCoincide(world, mesh, 3e-3);
    world.clear();
  }
});

test("what only looks like a primitive becomes its hull", async () => {
  const world = await createWorld();
  const pinched = new three.BoxGeometry();
  const corners = pinched.attributes.position;
  for (let at = 0; at < corners.count; at++) {
    if (corners.getY(at) > 0) corners.setX(at, corners.getX(at) / 2);
  }
  for (const geometry of [
    pinched,
    new three.BoxGeometry().rotateZ(0.5).scale(2, 1, 1),
    new three.SphereGeometry(1, 12, 8).scale(1, 0.5, 1),
    new three.CapsuleGeometry().scale(1, 2, 1),
    new three.CylinderGeometry(1, 1, 1, 6),
    new three.CylinderGeometry(0.5, 1),
    new three.ConeGeometry(),
    new three.DodecahedronGeometry(),
  ]) {
    const made = shapeOf(world, geometry);
    assert.equal(made.shape.kind, "geometry");
    world.addBody(made);
    assertCoincide(world, new three.Mesh(geometry), 1e-3);
    world.clear();
  }
  const dome = new three.SphereGeometry(1, 64, 32, 0, 2 * Math.PI, 0, Math.PI / 2);
  const { mass } = world.body(world.addBody({ ...shapeOf(world, dome), density: 1 }));
  near(mass, (2 / 3) * Math.PI, 0.06);
});

test("buffers are read as they are drawn: interleaved, quantised, or in part", async () => {
  const world = await createWorld();
  const plain = new three.OctahedronGeometry().attributes.position;
  const padded = Array.from({ length: plain.count }, (_, at) => [
    9999,
    ...new three.Vector3().fromBufferAttribute(plain, at).multiplyScalar(32767).round(),
  ]);
  const buffer = new three.InterleavedBuffer(new Int16Array(padded.flat()), 4);
  const geometry = new three.BufferGeometry();
  geometry.setAttribute("position", new three.InterleavedBufferAttribute(buffer, 3, 1, true));
  const volume = () => world.body(world.addBody({ ...shapeOf(world, geometry), density: 1 })).mass;
  near(volume(), 4 / 3, 1e-4);
  geometry.setIndex([...Array(plain.count).keys()]).setDrawRange(0, plain.count / 2);
  near(volume(), 2 / 3, 1e-4);
});

test("a fixed ring keeps its hole, and a dynamic one is filled", async () => {
  const geometry = new three.TorusGeometry(2, 0.5).rotateX(Math.PI / 2);
  for (const ring of [geometry, geometry.toNonIndexed()]) {
    for (const kind of ["fixed", "dynamic"] as const) {
      const world = await createWorld();
      addBodyFor(world, new three.Mesh(ring), { kind });
      const heightAt = (x: number) =>
        world.castRay({ origin: xyz(x, 5, 0.01), travel: xyz(0, -10) })?.point.y;
      near(heightAt(2)!, 0.5, 0.02);
      assert.equal(heightAt(0) === undefined, kind === "fixed");
    }
  }
});

test("an object and its body coincide as they move, under any parent", async () => {
  for (const scale of [vector(2, 2, 2), vector(2, -2, 2)]) {
    const world = await createWorld();
    const hammer = box().rotateX(0.5).translateY(1);
    hammer.scale.set(1, -0.5, 1);
    hammer.add(box().rotateY(1).translateZ(0.3));
    skewedParent(scale).add(hammer);
    const before = hammer.position.clone();
    const body = addBodyFor(world, hammer, { mass: 7, friction: 1, angularVelocity: xyz(1, 2, 3) });
    const followers = new Followers(world);
    followers.add(hammer, body);
    assertAt(hammer.position, before);
    assert.equal(world.body(body).shapes.length, 2);
    near(world.body(body).mass, 7, 1e-4);
    run(world, 0.5);
    followers.update();
    assert.ok(hammer.position.distanceTo(before) > 0.3);
    assertCoincide(world, hammer, 1e-3);
  }
});

test("followers are placed between steps, and a child after its parent", async () => {
  const world = await createWorld({ gravity: O, timeStep: 0.1 });
  const [child, parent] = [box(), box()];
  parent.add(child);
  const followers = new Followers(world);
  followers.add(child, world.addBody({ shape: ball(0.1), velocity: xyz(10, 0) }));
  followers.add(parent, world.addBody({ shape: ball(0.1), position: Y, velocity: xyz(0, 10) }));
  followers.update(world.advance(0.125).fraction);
  assertAt(child.getWorldPosition(new three.Vector3()), xyz(0.25, 0));
  assertAt(parent.position, xyz(0, 1.25));

  followers.remove(parent);
  followers.update();
  assertAt(parent.position, xyz(0, 1.25));
});

test("an object is hidden while its body is gone, and does not follow its heir", async () => {
  const world = await createWorld();
  const mesh = box();
  new three.Scene().add(mesh);
  const followers = new Followers(world);
  const body = addBodyFor(world, mesh);
  followers.add(mesh, body);
  const snapshot = world.snapshot();
  world.removeBody(body);
  world.addBody({ shape: ball(1), position: xyz(9, 9) });
  followers.update();
  assert.deepEqual([mesh.visible, mesh.position.x], [false, 0]);
  world.restore(snapshot);
  followers.update();
  assert.equal(mesh.visible, true);
});

test("instances follow a list of bodies that changes", async () => {
  const world = await createWorld();
  const mesh = new three.InstancedMesh(new three.BoxGeometry(), undefined, 3);
  skewedParent().add(mesh);
  const [bodies, scales]: [BodyId[], three.Vector3[]] = [[], [vector(1, 1, 1), vector(1, 2, 3)]];
  const followers = new Followers(world);
  followers.addInstances(mesh, bodies, scales);
  followers.update();
  assert.equal(mesh.count, 0);

  for (const scale of scales) {
    const made = shapeOf(world, mesh.geometry, { scale });
    bodies.push(world.addBody({ ...made, position: xyz(50 * scale.y, 0), angularVelocity: Y }));
  }
  run(world, 1);
  world.removeBody(bodies[0]);
  followers.update();
  assert.equal(mesh.count, 2);
  const gone = new three.Matrix4().fromArray(mesh.instanceMatrix.array);
  assert.equal(gone.getMaxScaleOnAxis(), 0);
  // It is found only if the mesh's bounds have not gone stale.
  const origin = vector(0, 0, 20).add(world.body(bodies[1]).position);
  const [drawn] = new three.Raycaster(origin, vector(0, 0, -1)).intersectObject(mesh);
  assertAt(drawn.point, world.castRay({ origin, travel: xyz(0, 0, -40) })!.point, 1e-3);

  bodies.push(bodies[1], bodies[1]);
  assert.throws(() => followers.update(), { code: "outOfRange", message: /room for 3 of 4/ });
});

test("debug lines trace the shapes as they come and go", async () => {
  const world = await createWorld();
  const lines = new DebugLines(world);
  const drawn = () => {
    lines.update();
    const { attributes, drawRange } = lines.geometry;
    return new three.Box3().setFromArray(attributes.position.array.slice(0, 3 * drawRange.count));
  };
  assert.ok(drawn().isEmpty());
  addBodyFor(world, box());
  assertAt(drawn().max, xyz(0.5, 1, 1.5));
  const others = [4, 8, 12].map((x) => addBodyFor(world, box().translateX(x)));
  assertAt(drawn().max, xyz(12.5, 1, 1.5));
  for (const body of others) world.removeBody(body);
  assertAt(drawn().max, xyz(0.5, 1, 1.5));
});

/** A view 10 m square on 100 pixels, with the origin at its middle. Page tests use real pointers. */
async function draggable(camera: three.Camera = new three.OrthographicCamera(-5, 5, 5, -5)) {
  const world = await createWorld();
  world.addBody({ kind: "fixed", shape: halfSpace(Y), position: xyz(0, -0.5) });
  const body = world.addBody({ shape: ball(0.5) });
  camera.position.z = 5.5;
  const element = Object.assign(new EventTarget(), {
    style: { touchAction: "auto" },
    getBoundingClientRect: () => ({ left: 20, top: 30, width: 100, height: 100 }),
    setPointerCapture() {},
  });
  const send = (type: string, x: number, y: number, more = {}) => {
    const pointer = { clientX: 70 + 10 * x, clientY: 80 - 10 * y, pointerId: 1, isPrimary: true };
    element.dispatchEvent(Object.assign(new Event(type), pointer, { button: 0 }, more));
  };
  const controls = { enabled: true };
  const changes: (BodyId | null)[] = [];
  const onChange = (held: BodyId | null) => changes.push(held);
  const dragging = dragBodies(world, camera, element as never, { controls, onChange });
  return { world, body, element, send, controls, changes, dragging };
}

test("a pointer carries a body and a heavy load on it, while the controls wait", async () => {
  for (const camera of [undefined, new three.PerspectiveCamera(90)]) {
    const { world, body, send, controls, changes } = await draggable(camera);
    const load = world.addBody({ shape: ball(0.1), mass: 5000, position: xyz(0, -0.4) });
    world.addJoint({ kind: "point", bodyA: body, bodyB: load, anchor: O, collide: false });
    send("pointerdown", 0, 0);
    send("pointermove", 2, 3);
    send("pointermove", -4, 0, { pointerId: 2, isPrimary: false });
    send("pointerup", -4, 0, { pointerId: 2, isPrimary: false });
    assert.equal(controls.enabled, false);
    run(world, 3);
    assertAt(world.joint(world.joints()[1]).anchors[1], xyz(2, 3, 0.5), 0.05);

    send("pointercancel", 2, 3);
    assert.deepEqual([controls.enabled, world.joints().length], [true, 1]);
    assert.deepEqual(changes, [body, body, null]);
  }
});

test("a press on nothing, on a wall, or with another button is left to the controls", async () => {
  const { world, send, controls, changes } = await draggable();
  send("pointerdown", 3, 3);
  send("pointerdown", 0, 0, { button: 2 });
  world.addBody({ kind: "fixed", shape: cuboid(xyz(1, 1, 0.1)), position: xyz(0, 0, 2) });
  send("pointerdown", 0, 0);
  assert.deepEqual([controls.enabled, changes, world.joints()], [true, [], []]);
});

test("a drag ends when its body is removed, or when it is disposed", async () => {
  const { world, body, element, send, controls, dragging } = await draggable();
  send("pointerdown", 0, 0);
  world.removeBody(body);
  send("pointermove", 1, 1);
  assert.equal(controls.enabled, true);

  world.addBody({ shape: ball(0.5) });
  send("pointerdown", 0, 0);
  assert.deepEqual([world.joints().length, element.style.touchAction], [1, "none"]);
  dragging.dispose();
  send("pointerdown", 0, 0);
  assert.deepEqual([world.joints(), controls.enabled], [[], true]);
  assert.equal(element.style.touchAction, "auto");
});

test("a bad argument is named, and leaves nothing in the world", async () => {
  const [world, plane] = [await createWorld(), await flat.createWorld()];
  const { geometry } = box();
  const cone = new three.Mesh(new three.ConeGeometry());
  const instanced = new three.InstancedMesh(geometry, undefined, 1);
  const circle = plane.addBody({ shape: ball(1) });
  const cases: [() => unknown, RegExp][] = [
    [() => shapeOf(world, box() as never), /geometry is an object; pass a three.js BufferGeometry/],
    [() => shapeOf(world, new three.BufferGeometry()), /a geometry that has vertices/],
    [() => shapeOf(world, geometry, { scale: 2 as never }), /options.scale is 2/],
    [() => shapeOf(world, geometry, { scale: xyz(1, 0, 1) }), /not 0/],
    [() => shapeOf(world, geometry, { otherwise: "box" as never }), /"hull" or "mesh"/],
    [() => shapeOf(world, geometry, { size: 1 } as never), /options.size .* only scale/],
    [() => addBodyFor(world, new three.Group()), /has meshes under it/],
    [() => addBodyFor(world, instanced), /shapeOf/],
    [() => addBodyFor(world, cone, { position: Y } as never), /the object decides it/],
    [() => addBodyFor(world, cone, { frction: 1 } as never), /frction/],
    [() => new Followers(createWorld() as never), /await createWorld/],
    [() => new Followers(world).add(cone, 12345 as BodyId), /body not found/],
    [() => new Followers(plane as never).add(cone, circle), /ishigaki\/3d/],
    [() => new Followers(world).addInstances(cone as never, []), /InstancedMesh/],
    [() => dragBodies(world, cone as never, {} as never), /Camera/],
    [() => dragBodies(world, new three.PerspectiveCamera(), null as never), /domElement/],
  ];
  for (const [call, message] of cases) assert.throws(call, { name: "PhysicsError", message });
  assert.deepEqual([world.bodyCount, world.geometries()], [0, []]);
});
