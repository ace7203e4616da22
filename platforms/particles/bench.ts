// Steps the same circles here and in Matter.js, and fails unless this is ten times as fast.
// They fall, bounce and pile up for ten seconds. Sleeping is off, as it is by default in Matter.js.
import Matter from "matter-js";
import {
  describeMethod,
  type Run,
  timeInTurns,
  timingCells,
  versionOf,
} from "../web/bench/timing.js";
import { createParticles } from "./dist/particles.js";

const [STEPS, RADIUS, RESTITUTION, FRICTION, GRAVITY, RUNS] = [600, 5, 0.5, 0.1, 1000, 7];

/** A loose square of circles that fills its box. */
function scene(count: number) {
  const columns = Math.ceil(Math.sqrt(count));
  const circles = Array.from({ length: count }, (_, i) => ({
    x: ((i % columns) + 1) * 3 * RADIUS + 2 * Math.sin(i * i),
    y: (Math.floor(i / columns) + 1) * 3 * RADIUS,
  }));
  return { side: (columns + 1) * 3 * RADIUS, circles };
}

async function ours({ side, circles }: ReturnType<typeof scene>): Promise<Run> {
  const box = await createParticles({
    width: side,
    height: side,
    gravityY: GRAVITY,
    friction: FRICTION,
  });
  for (const circle of circles) box.add({ ...circle, radius: RADIUS, restitution: RESTITUTION });
  return { step: () => box.advance(1 / 60) };
}

function matter({ side, circles }: ReturnType<typeof scene>): Run {
  const engine = Matter.Engine.create({ gravity: { y: GRAVITY / 1000 } });
  const wall = (x: number, y: number) =>
    Matter.Bodies.rectangle(side * (x + 0.5), side * (y + 0.5), side, side, { isStatic: true });
  const material = { restitution: RESTITUTION, friction: FRICTION, frictionAir: 0 };
  Matter.Composite.add(engine.world, [
    ...[wall(-1, 0), wall(1, 0), wall(0, -1), wall(0, 1)],
    ...circles.map(({ x, y }) => Matter.Bodies.circle(x, y, RADIUS, material)),
  ]);
  return { step: () => Matter.Engine.update(engine, 1000 / 60) };
}

const matterVersion = versionOf(new URL("node_modules/matter-js/", import.meta.url));
console.log(describeMethod());
console.log("| particles | engine | ms a step | range | runs | our lead |");
console.log("|--:|---|--:|--:|--:|--:|");
for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [200, 5000]) {
  const starts = [ours, matter].map((engine) => () => engine(scene(count)));
  const [own, peer] = await timeInTurns(starts, STEPS, RUNS);
  const lead = peer.median / own.median;
  console.log(`| ${count} | this module | ${timingCells(own)} | |`);
  console.log(`| | matter-js ${matterVersion} | ${timingCells(peer)} | ${lead.toFixed(1)}× |`);
  if (lead < 10) process.exitCode = 1;
}
