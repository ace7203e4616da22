// Prints a Markdown table of step times: the median of seven runs, or with --quick of three.
import * as engines from "./engines.js";
import { type Engine, FLAT, type Scene, SOLID } from "./scenes.js";
import { describeMethod, type Run, timeInTurns, timingCells, versionOf } from "./timing.js";

const RUNS = process.argv.includes("--quick") ? 3 : 7;

interface Entrant {
  name: string;
  engine: Engine;
}

function ours(withCap: (refinementCap?: number) => Engine): Entrant[] {
  const name = `ishigaki ${versionOf(new URL("../", import.meta.url))}`;
  return [
    { name, engine: withCap() },
    { name: `${name}, no refinement`, engine: withCap(0) },
  ];
}

function peer(npmName: string, engine: Engine): Entrant {
  const version = versionOf(new URL(`../node_modules/${npmName}/`, import.meta.url));
  return { name: `${npmName} ${version}`, engine };
}

/** The first entrant is ishigaki. The mean final height shows whether all did the same thing. */
async function compare({ name, items, steps }: Scene, entrants: Entrant[]): Promise<void> {
  const meanHeights: number[] = [];
  const starts = entrants.map(({ engine }, index) => async (): Promise<Run> => {
    const simulation = await engine(items);
    const finish = () => {
      const heights = simulation.heights().filter((_, item) => !items[item].fixed);
      meanHeights[index] = heights.reduce((sum, y) => sum + y) / heights.length;
      simulation.free?.();
    };
    return { step: simulation.step, finish };
  });
  const timings = await timeInTurns(starts, steps, RUNS);
  for (const [index, timing] of timings.entries()) {
    const cells = [
      index === 0 ? `${name}, ${steps} steps` : "",
      entrants[index].name,
      timingCells(timing),
      meanHeights[index].toFixed(2),
      index === 0 ? "" : `${(timing.median / timings[0].median).toFixed(1)}×`,
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}

console.log(describeMethod());
console.log("| scene | engine | ms a step | range | runs | mean final height, m | our lead |");
console.log("|---|---|--:|--:|--:|--:|--:|");
for (const scene of FLAT) {
  await compare(scene, [
    ...ours(engines.ishigaki2d),
    peer("matter-js", engines.matter),
    peer("@dimforge/rapier2d-simd-compat", engines.rapier2d),
  ]);
}
for (const scene of SOLID) {
  await compare(scene, [
    ...ours(engines.ishigaki3d),
    peer("cannon-es", engines.cannonEs),
    peer("@dimforge/rapier3d-simd-compat", engines.rapier3d),
  ]);
}
