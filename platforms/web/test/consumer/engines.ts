// Loads each entry that holds wasm, and drops a ball in it. It needs neither the DOM nor node.
import * as flat from "ishigaki/2d";
import * as solid from "ishigaki/3d";
import * as lite from "ishigaki/lite";
import { createParticles } from "ishigaki/particles";

/** How far above its floor each ball of radius 2 comes to rest. */
export async function dropBalls() {
  const [up, start] = [
    { x: 0, y: 1, z: 0 },
    { x: 0, y: 5, z: 0 },
  ];
  const heights: Record<string, number> = {};

  const box = await createParticles({ width: 20, height: 20 });
  box.add({ x: 10, y: 5, radius: 2 });
  while (box.advance(1 / 60));
  heights.particles = 20 - box.get(0).y;

  for (const [name, entry] of Object.entries({ lite, "2d": flat, "3d": solid })) {
    // These calls are the same in all three.
    const { ball, createWorld, halfSpace } = entry as typeof lite;
    const world = await createWorld();
    world.addBody({ kind: "fixed", shape: halfSpace(up) });
    const body = world.addBody({ shape: ball(2), position: start });
    while (!world.asleep) world.step();
    heights[name] = world.body(body).position.y;
    world.dispose();
  }
  return heights;
}
