import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";
import { buildSync } from "esbuild";
import { decode, encode } from "./base91.js";
import { createParticles, type Particles } from "./dist/particles.js";

const STEP = 1 / 60;

const near = (value: number, expected: number, tolerance: number) =>
  assert.ok(Math.abs(value - expected) <= tolerance, `${value} is not ${expected} ± ${tolerance}`);

const all = (box: Particles) =>
  Array.from({ length: box.positions.length / 2 }, (_, i) => box.get(i));

function run(box: Particles, seconds: number) {
  for (let i = 0; i < seconds * 60; i++) box.advance(STEP);
}

function secondsToRest(box: Particles, most: number) {
  let steps = 0;
  while (box.advance(STEP)) assert.ok(++steps < most * 60, `still moving after ${most} s`);
  return steps / 60;
}

/** Circles of radius 4 to 6, times `unit`, loosely filling a square box. */
async function crowd(count: number, { unit = 1, restitution = 0.5, speed = 0, ...settings } = {}) {
  const columns = Math.ceil(Math.sqrt(count));
  const side = (columns + 1) * 15 * unit;
  const box = await createParticles({
    width: side,
    height: side,
    gravityY: 980 * unit,
    ...settings,
  });
  for (let i = 0; i < count; i++) {
    box.add({
      x: ((i % columns) * 15 + 15 + Math.sin(i * i)) * unit,
      y: (Math.floor(i / columns) * 15 + 15) * unit,
      vx: speed * Math.sin(i * 7),
      vy: speed * Math.cos(i * i),
      radius: (5 + Math.sin(i * 3)) * unit,
      restitution,
    });
  }
  return { box, side };
}

/** The deepest overlap with a wall or another circle. */
function overlap(box: Particles, width: number, height: number) {
  let deepest = 0;
  all(box).forEach(({ x, y, radius }, i, circles) => {
    deepest = Math.max(deepest, radius - Math.min(x, y, width - x, height - y));
    for (const other of circles.slice(0, i)) {
      deepest = Math.max(
        deepest,
        radius + other.radius - Math.sqrt((x - other.x) ** 2 + (y - other.y) ** 2),
      );
    }
  });
  return deepest;
}

/** The heights that a ball reaches after each bounce, in metres. */
async function apexes(drop: number, restitution: number, bounces: number) {
  const box = await createParticles({ width: 2, height: 9, gravityY: -9.81 });
  box.add({ x: 1, y: drop + 0.1, radius: 0.1, restitution });
  const heights = [];
  for (let i = 0, rose = false; i < 3000 && heights.length < bounces; i++) {
    box.advance(STEP);
    const { y, vy } = box.get(0);
    if (rose && vy <= 0) heights.push(y - 0.1);
    rose = vy > 0;
  }
  assert.equal(heights.length, bounces);
  return heights;
}

test("a bounce returns the square of its restitution in height, from any drop", async () => {
  for (const restitution of [0.5, 0.8]) {
    for (let drop = 1.9; drop < 2.1; drop += 0.01) {
      near((await apexes(drop, restitution, 1))[0] / drop, restitution ** 2, 0.005);
    }
  }
  for (const height of await apexes(2, 1, 20)) near(height, 2, 0.02);
});

test("unequal balls collide as momentum and restitution say", async () => {
  const box = await createParticles({ width: 9000, height: 100, gravityY: 0 });
  box.add({ x: 100, y: 50, vx: 3000, radius: 5, mass: 3, restitution: 0.6 });
  box.add({ x: 333, y: 50, radius: 2, mass: 1, restitution: 0.6 });
  run(box, 0.5);
  near(box.get(0).vx, (3000 * (3 - 0.6)) / 4, 1);
  near(box.get(1).vx, (3000 * 3 * 1.6) / 4, 1);
});

test("a sliding ball stops where friction says", async () => {
  const box = await createParticles({ width: 900, height: 100, friction: 0.2 });
  box.add({ x: 10, y: 95, vx: 400, radius: 5 });
  secondsToRest(box, 4);
  near(box.get(0).x - 10, 400 ** 2 / (2 * 0.2 * 980), 5);
});

test("an elastic gas keeps its energy", async () => {
  const { box, side } = await crowd(100, {
    restitution: 1,
    speed: 100,
    ...{ gravityY: 0, friction: 0 },
  });
  box.configure({ width: 4 * side, height: 4 * side });
  const energy = () =>
    all(box).reduce((sum, { vx, vy, mass }) => sum + mass * (vx * vx + vy * vy), 0);
  run(box, 3);
  const before = energy();
  run(box, 10);
  near(energy() / before, 1, 0.05);
});

for (const [count, unit, restitution] of [
  [200, 1, 0.5],
  [200, 0.01, 0.5],
  [200, 1, 0.9],
  [5000, 1, 0.5],
]) {
  test(`${count} circles at scale ${unit}, restitution ${restitution}, pile up and stay still`, async (t) => {
    const { box, side } = await crowd(count, { unit, restitution });
    t.diagnostic(`at rest after ${secondsToRest(box, 30)} s`);
    const before = box.positions.slice();
    run(box, 2);
    box.positions.forEach((value, i) => near(value, before[i], unit));
    t.diagnostic(`overlap ${overlap(box, side, side) / unit}`);
    near(overlap(box, side, side), 0, (count > 200 ? 2 : 0.5) * unit);
  });
}

test("a pile wakes and follows when the walls move or a pointer pushes", async () => {
  const { box, side } = await crowd(200);
  secondsToRest(box, 30);
  box.configure({ width: side * 0.6 });
  assert.ok(box.advance(STEP));
  secondsToRest(box, 30);
  near(overlap(box, side * 0.6, side), 0, 0.5);

  const before = all(box);
  box.push(60, side, 50, 400);
  before.forEach(({ x, y, vx, vy }, i) => {
    const [distance, after] = [Math.hypot(x - 60, y - side), box.get(i)];
    const outwards = ((after.vx - vx) * (x - 60) + (after.vy - vy) * (y - side)) / distance;
    near(outwards, 400 * Math.max(1 - distance / 50, 0), 0.01);
  });
  assert.ok(box.advance(STEP));
});

test("drawn positions move evenly at any frame rate, and a long pause is skipped", async () => {
  const box = await createParticles({ width: 900, height: 100, gravityY: 0 });
  box.add({ x: 10, y: 50, vx: 144, radius: 5 });
  box.advance(STEP);
  for (let frame = 1; frame <= 144; frame++) {
    box.advance(1 / 144);
    near(box.positions[0], 10 + frame, 0.01);
  }
  const { x } = box.get(0);
  box.advance(1000);
  near(box.get(0).x, x + 4 * 144 * STEP, 0.01);
});

test("a removed particle is gone, and the last takes its index", async () => {
  const box = await createParticles({ width: 20, height: 100 });
  for (const y of [90, 70, 50]) box.add({ x: 10, y, radius: 10, mass: y });
  run(box, 1);
  box.remove(0);
  secondsToRest(box, 5);
  assert.deepEqual([...box.positions].map(Math.round), [10, 70, 10, 90]);
  near(box.get(0).mass, 50, 1e-4);
  box.remove(1);
  box.remove(0);
  assert.equal(box.positions.length, 0);
});

test("a particle at the limits of mass and radius can be read and changed", async () => {
  const box = await createParticles({ width: 1e5, height: 1e5 });
  for (const [radius, mass] of [
    [1e-9, 1e-9],
    [1e4, 1e9],
  ])
    box.set(box.add({ x: 0, y: 0, radius, mass }), { vx: 1 });
  run(box, 1);
  box.remove(0);
  assert.ok(box.positions.every(Number.isFinite));
});

test("bad input is named and changes nothing", async () => {
  await assert.rejects(createParticles({ width: -1, height: 1 }), /width is -1/);
  const { box } = await crowd(3);
  const before = all(box);
  assert.throws(() => box.add({ x: NaN, y: 0, radius: 1 }), /x is NaN/);
  assert.throws(() => box.add({ x: 0, y: 0, radius: 0 }), /radius is 0/);
  assert.throws(
    () => box.set(0, { x: 5, restitution: 2 }),
    /restitution is 2; pass a number from 0 to 1/,
  );
  assert.throws(() => box.set(0, { mass: 0 }), /mass is 0/);
  for (const index of [3, -1, 0.5]) assert.throws(() => box.remove(index), /index/);
  assert.throws(() => box.push(0, 0, 99, Infinity), /speed is Infinity/);
  assert.throws(() => box.configure({ gravityY: NaN }), /gravityY is NaN/);
  assert.throws(() => box.advance(NaN), /seconds is NaN/);
  assert.deepEqual(all(box), before);
  box.configure({});
});

test("running out of room is reported, and can be recovered from", async () => {
  const { box: full } = await crowd(16383);
  assert.throws(() => full.add({ x: 0, y: 0, radius: 1 }), /too many particles/);
  assert.ok(full.advance(STEP));

  const box = await createParticles({ width: 900, height: 900 });
  for (let i = 0; i < 700; i++) box.add({ x: 450, y: 450, radius: 5 });
  assert.throws(() => box.advance(STEP), /too many/);
  while (box.positions.length > 20) box.remove(0);
  secondsToRest(box, 30);
});

test("a negative time takes no steps, and is not owed", async () => {
  const box = await createParticles({ width: 900, height: 100, gravityY: 0 });
  box.add({ x: 10, y: 50, vx: 60, radius: 5 });
  assert.ok(box.advance(-0.004));
  assert.equal(box.get(0).x, 10);
  box.advance(STEP);
  near(box.get(0).x, 11, 1e-4);
});

test("particles that are added at one x make a pile, not a tower", async () => {
  for (const [radius, y, restitution] of [
    [8, 50, 0.5],
    [8, 50, 0],
    [5, 300, 0.2],
    [10, 540, 0],
  ]) {
    const box = await createParticles({ width: 400, height: 600 });
    for (let i = 0; i < 30; i++) {
      box.add({ x: 200, y, radius, restitution });
      run(box, 10 * STEP);
    }
    secondsToRest(box, 30);
    const height = 600 - Math.min(...all(box).map((particle) => particle.y));
    assert.ok(height < 8 * radius, `the pile is ${height / (2 * radius)} particles high`);
  }
});

/** Checks that a box works: a particle falls by ½ g t². */
function checkFall(box: Particles) {
  box.add({ x: 50, y: 10, radius: 5 });
  run(box, 0.5);
  near(box.get(0).y, 10 + 980 / 8, 1.5);
}
const ROOM = { width: 100, height: 900 };

test("the wasm option takes an address, bytes or a module", async (t) => {
  const file = new URL("dist/particles.wasm", import.meta.url);
  const bytes = readFileSync(file);
  const server = createServer(({ url }, response) =>
    url === "/particles.wasm" ? response.end(bytes) : response.writeHead(404).end(),
  );
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close());
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const addresses = [file, file.href, fileURLToPath(file), `${site}/particles.wasm`];
  for (const wasm of [...addresses, bytes, await WebAssembly.compile(bytes)]) {
    checkFall(await createParticles({ ...ROOM, wasm }));
  }
  for (const wasm of [`${site}/gone.wasm`, "gone.wasm"]) {
    await assert.rejects(createParticles({ ...ROOM, wasm }), /cannot load .*gone/);
  }
});

test("it loads when it is bundled as a plain script", async () => {
  const [{ text }] = buildSync({
    entryPoints: [fileURLToPath(new URL("dist/particles.js", import.meta.url))],
    bundle: true,
    format: "iife",
    globalName: "bundled",
    write: false,
  }).outputFiles;
  checkFall(await runInThisContext(`${text}; bundled.createParticles`)(ROOM));
});

test("it works inside a Proxy", async () => {
  const box = new Proxy(await createParticles(ROOM), {});
  checkFall(box);
  assert.equal(box.positions.length, 2);
});

test("any bytes come back from base 91", () => {
  for (const byteAt of [() => 0, () => 255, (i: number) => i * i * 31 + i]) {
    for (let length = 0; length < 300; length++) {
      const bytes = Uint8Array.from({ length }, (_, i) => byteAt(i));
      assert.deepEqual(decode(encode(bytes)), bytes);
    }
  }
});
