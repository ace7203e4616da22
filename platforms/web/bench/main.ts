// Prints a Markdown table of step times: the best of three runs, or with --quick of one.
// On a busy machine, --cpu-time counts the time that this process ran, in place of the clock's.
import { cpus } from "node:os";
import * as engines from "./engines.js";
import { type Engine, FLAT, type Scene, SOLID } from "./scenes.js";

const RUNS = process.argv.includes("--quick") ? 1 : 3;
/** An engine that takes longer than this over a scene, in milliseconds, runs it only once. */
const PATIENCE = 10_000;

const now = () =>
  process.argv.includes("--cpu-time") ? process.cpuUsage().user / 1000 : performance.now();

/** The mean final height shows whether the engines simulated the same thing. */
async function measure(engine: Engine, { items, steps }: Scene) {
  const warmUp = await engine(items.slice(0, 100));
  for (let step = 0; step < 100; step++) warmUp.step();

  let [best, height] = [Infinity, 0];
  for (let run = 0; run < RUNS && !(run && best > PATIENCE); run++) {
    const simulation = await engine(items);
    const start = now();
    for (let step = 0; step < steps; step++) simulation.step();
    best = Math.min(best, now() - start);
    const heights = simulation.heights().filter((_, index) => !items[index].fixed);
    height = heights.reduce((sum, y) => sum + y) / heights.length;
  }
  return { ms: best / steps, height };
}

async function compare(
  scenes: Scene[],
  ours: Engine,
  peers: [name: string, engine: Engine, goal: number][],
) {
  for (const scene of scenes) {
    const own = await measure(ours, scene);
    const cells = ({ ms, height }: typeof own) => `${ms.toFixed(2)} | ${height.toFixed(2)}`;
    console.log(`| ${scene.name}, ${scene.steps} steps | ishigaki | ${cells(own)} | | |`);
    for (const [name, engine, goal] of peers) {
      const peer = await measure(engine, scene);
      const lead = peer.ms / own.ms;
      const verdict = lead >= goal ? "met" : "**missed**";
      console.log(`| | ${name} | ${cells(peer)} | ${lead.toFixed(1)}× | ${goal}×, ${verdict} |`);
    }
  }
}

console.log(`Node ${process.version} on ${cpus()[0].model.trim()}.\n`);
console.log("| scene | engine | ms a step | mean final height, m | our lead | goal |");
console.log("|---|---|--:|--:|--:|---|");
await compare(FLAT, engines.ishigaki2d, [
  ["Matter.js", engines.matter, 5],
  ["Rapier", engines.rapier2d, 1.5],
]);
await compare(SOLID, engines.ishigaki3d, [
  ["cannon-es", engines.cannonEs, 10],
  ["Rapier", engines.rapier3d, 1.5],
]);
