// Steps the same circles here and in Matter.js, and fails unless this is ten times as fast.
// They fall, bounce and pile up for ten seconds. Sleeping is off, as it is by default in Matter.js.
import Matter from "matter-js";
import { createParticles } from "./dist/particles.js";

const [STEPS, RADIUS, RESTITUTION, FRICTION, GRAVITY, RUNS] = [600, 5, 0.5, 0.1, 1000, 3];

/** A loose square of circles that fills its box. */
function scene(count: number) {
  const columns = Math.ceil(Math.sqrt(count));
  const circles = Array.from({ length: count }, (_, i) => ({
    x: ((i % columns) + 1) * 3 * RADIUS + 2 * Math.sin(i * i),
    y: (Math.floor(i / columns) + 1) * 3 * RADIUS,
  }));
  return { side: (columns + 1) * 3 * RADIUS, circles };
}

async function ours({ side, circles }: ReturnType<typeof scene>) {
  const box = await createParticles({
    width: side,
    height: side,
    gravityY: GRAVITY,
    friction: FRICTION,
  });
  for (const circle of circles) box.add({ ...circle, radius: RADIUS, restitution: RESTITUTION });
  return () => box.advance(1 / 60);
}

async function matter({ side, circles }: ReturnType<typeof scene>) {
  const engine = Matter.Engine.create({ gravity: { y: GRAVITY / 1000 } });
  const wall = (x: number, y: number) =>
    Matter.Bodies.rectangle(side * (x + 0.5), side * (y + 0.5), side, side, { isStatic: true });
  const material = { restitution: RESTITUTION, friction: FRICTION, frictionAir: 0 };
  Matter.Composite.add(engine.world, [
    ...[wall(-1, 0), wall(1, 0), wall(0, -1), wall(0, 1)],
    ...circles.map(({ x, y }) => Matter.Bodies.circle(x, y, RADIUS, material)),
  ]);
  return () => Matter.Engine.update(engine, 1000 / 60);
}

/** Milliseconds of processor time a step, in the best run. */
async function time(engine: typeof ours | typeof matter, count: number) {
  let best = Infinity;
  for (let run = 0; run < RUNS; run++) {
    const step = await engine(scene(count));
    const start = process.cpuUsage();
    for (let i = 0; i < STEPS; i++) step();
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, (user + system) / 1000 / STEPS);
  }
  return best;
}

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [200, 5000]) {
  const [fast, slow] = [await time(ours, count), await time(matter, count)];
  const ratio = slow / fast;
  console.log(
    `${count} particles: ${fast.toFixed(3)} ms a step, Matter.js ${slow.toFixed(3)} ms, ${ratio.toFixed(1)}×`,
  );
  if (ratio < 10) process.exitCode = 1;
}
