// Casts that give every hit, contacts with their normals, and one-way shapes, through the binding.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, halfSpace } from "ishigaki/3d";
import { near, O, PLANE, slab, SPACE, X, xyz, Y } from "./support.js";

for (const { name, createWorld } of [PLANE, SPACE]) {
  test(`${name}: a cast gives every hit, nearest first`, async () => {
    const world = await createWorld();
    const places = Array.from({ length: 40 }, (_, rank) => 2 * (40 - rank));
    const row = places.map((x) => world.addBody({ shape: ball(0.5), position: xyz(x, 0) }));
    const travel = xyz(100, 0);
    const pierced = world.castRayAll({ origin: O, travel });
    const swept = world.castShapeAll({ shape: ball(0.25), position: O, travel, except: row[39] });
    assert.deepEqual(
      pierced.map((hit) => hit.body),
      row.toReversed(),
    );
    assert.deepEqual(pierced[0], world.castRay({ origin: O, travel }));
    pierced.forEach((hit, rank) => near(hit.point.x, 2 * rank + 1.5, 1e-3));
    assert.equal(swept.length, 39);
    swept.forEach((hit, rank) => near(100 * hit.fraction, 2 * rank + 3.25, 0.01));
    assert.deepEqual(world.castRayAll({ origin: O, travel: Y }), []);
  });

  test(`${name}: a ball in a corner has a contact with each side`, async () => {
    const world = await createWorld();
    const sides = [Y, X].map((normal) =>
      world.addBody({ kind: "fixed", shape: halfSpace(normal) }),
    );
    const query = { shape: ball(1), position: xyz(1.25, 0.75) };
    assert.equal(world.collideShape(query).length, 1);
    const [floor, wall] = world.collideShape({ ...query, within: 0.5 });
    assert.deepEqual([floor.body, wall.body], sides);
    near(floor.distance, -0.25);
    near(wall.distance, 0.25);
    near(floor.normal.y, 1);
    near(wall.normal.x, 1);
    near(floor.point.x, 1.25);
    near(wall.point.y, 0.75);
  });

  test(`${name}: queries that ask for it pass a one-way ledge from below`, async () => {
    const world = await createWorld();
    const ledge = slab(world, O, 2, { oneWay: Y });
    const up = { origin: xyz(0, -1), travel: xyz(0, 2) };
    assert.equal(world.castRay(up)?.body, ledge);
    assert.equal(world.castRay({ ...up, oneWay: true, dynamic: false }), null);
    assert.equal(world.castRay({ origin: Y, travel: xyz(0, -2), oneWay: true })?.body, ledge);
    const under = { shape: ball(0.5), position: xyz(0, -0.6) };
    assert.equal(world.collideShape(under).length, 1);
    assert.deepEqual(world.collideShape({ ...under, oneWay: true }), []);
  });
}
