// The demos' physics with no page, where long runs are quick.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, createWorld, halfSpace } from "ishigaki/3d";
import { addBodyFor } from "ishigaki/three";
import { MathUtils, Vector3 } from "three";
import { TiltTable } from "../../playground/arch/table.js";
import { limitingTilt } from "../../playground/arch/theory.js";
import { Masonry, MORTARS } from "../../playground/demolition/masonry.js";
import { STRUCTURES } from "../../playground/demolition/structures.js";
import { aim, throwBall } from "../../playground/demolition/throwing.js";
import { Hoist } from "../../playground/fruit/hoist.js";
import { FRUIT_RADIUS, PLATE, plateMesh } from "../../playground/fruit/models.js";
import { near, Y } from "../support.js";

test("the arch's limit analysis agrees with that of the tilt_table example", () => {
  const limit = (thickness: number, friction = 1) =>
    limitingTilt({ thickness, stones: 20, friction });
  near(Math.tan(limit(0.12)!), 0.0486, 2e-4);
  near(Math.tan(limit(0.15)!), 0.1493, 2e-4);
  near(Math.tan(limit(0.2)!), 0.2857, 2e-4);
  // Either side of the least thickness, 0.1074, and of the least friction, 0.351.
  assert.deepEqual([limit(0.107), limit(0.15, 0.35)], [null, null]);
  assert.ok(limit(0.108)! > 0 && limit(0.15, 0.353)! > 0);
});

test("an arch stands half a degree short of its limit, and falls within half a degree past it", async () => {
  const margin = MathUtils.degToRad(0.5);
  const world = await createWorld();
  for (const stones of [8, 12, 20]) {
    for (const thickness of [0.11, 0.15, 0.24]) {
      const table = new TiltTable(world, { thickness, stones, friction: 1 });
      const hold = (tilt: number) => {
        for (let step = 0; step < 600; step++) {
          table.turnTowards(tilt);
          world.step();
        }
      };
      hold(table.limit! - margin);
      assert.equal(table.fellAt, null);
      hold(1);
      near(table.fellAt, table.limit!, margin);
    }
  }
});

test("a second throw from one side makes new damage, and mortar breaks into slabs", async () => {
  const world = await createWorld();
  const from = new Vector3(0, 2.5, 14.5);
  function strike(masonry: Masonry, throwsSoFar: number) {
    const before = masonry.fallen();
    const standing = masonry.bricks.filter(({ body }) => !before.has(body));
    throwBall(world, from, aim(standing, from, throwsSoFar), 7000, 20);
    for (let step = 0; step < 120; step++) masonry.noteCracks(world.step().events);
    return masonry.fallen();
  }
  const dry = new Masonry(world, STRUCTURES.castle.plan);
  const [first, second] = [strike(dry, 0), strike(dry, 1)];
  assert.ok(first.size > 50 && second.size > first.size + 50);
  assert.equal(dry.largestSlab(second), 1);

  const glued = new Masonry(world, STRUCTURES.castle.plan, MORTARS.epoxy);
  const fallen = strike(glued, 0);
  const slab = glued.largestSlab(fallen);
  assert.ok(slab > 50 && slab < fallen.size, `a slab of ${slab} among ${fallen.size}`);
});

/** Hoists a chain that lies in an arc round the stem, and returns the heights of what comes with it. */
async function hoistFromUnderPlate(length: number, isClosed: boolean, bearing: number) {
  const world = await createWorld();
  world.addBody({ kind: "fixed", shape: halfSpace(Y) });
  addBodyFor(world, plateMesh(), { kind: "fixed" });
  const at = (place: number) =>
    new Vector3().setFromCylindricalCoords(0.8, bearing + (place * Math.PI) / 6, FRUIT_RADIUS);
  const chain = Array.from({ length }, (_, place) =>
    world.addBody({ shape: ball(FRUIT_RADIUS), position: at(place), mass: 1 }),
  );
  for (let place = isClosed ? 0 : 1; place < length; place++) {
    const bodies = { bodyA: chain.at(place - 1), bodyB: chain[place] };
    const anchor = at(place - 0.5);
    world.addJoint({ kind: "point", ...bodies, anchor });
  }
  const hoist = new Hoist(world, chain);
  for (let step = 0; step < 420; step++) {
    hoist.pull();
    world.step();
  }
  return world.joinedGroup(hoist.body).map((body) => world.body(body).position.y);
}

test("a chain under the plate is lifted whole, and a ring round the stem tears free", async () => {
  for (const bearing of [0, 0.37, 0.74, 1.11, 1.48]) {
    const chain = await hoistFromUnderPlate(5, false, bearing);
    assert.equal(chain.filter((height) => height > PLATE.height).length, 5);
    const [held] = await hoistFromUnderPlate(12, true, bearing);
    assert.ok(held > PLATE.height + 2);
  }
});
