// Times engines side by side, once they are warm. The particles' benchmark uses this too.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";

/** A scene in an engine. */
export interface Run {
  step(): void;
  /** Called after the last step, and not timed. */
  finish?(): void;
}

/** In milliseconds a step. */
export interface Timing {
  median: number;
  fastest: number;
  slowest: number;
  runs: number;
}

type Start = () => Run | Promise<Run>;

/** V8 optimises a function, in wasm too, only after it has run for a while. */
const WARM_UP_MS = 4000;
/** An engine that has been timed for this long on a scene starts no more runs of it. */
const PATIENCE_MS = 30_000;

async function warmUp(start: Start, steps: number): Promise<void> {
  const deadline = performance.now() + WARM_UP_MS;
  while (performance.now() < deadline) {
    const run = await start();
    for (let step = 0; step < steps && performance.now() < deadline; step++) run.step();
    run.finish?.();
  }
}

function summarise(totals: number[], steps: number): Timing {
  const times = totals.map((total) => total / steps);
  times.sort((a, b) => a - b);
  const middle = (times.length - 1) / 2;
  return {
    median: (times[Math.floor(middle)] + times[Math.ceil(middle)]) / 2,
    fastest: Math.min(...times),
    slowest: Math.max(...times),
    runs: times.length,
  };
}

/** Warms each engine on its scene, then has them take turns, so that noise falls on all alike. */
export async function timeInTurns(starts: Start[], steps: number, runs: number): Promise<Timing[]> {
  for (const start of starts) await warmUp(start, steps);
  const totals = starts.map((): number[] => []);
  for (let round = 0; round < runs; round++) {
    for (const [index, start] of starts.entries()) {
      if (totals[index].reduce((sum, total) => sum + total, 0) > PATIENCE_MS) continue;
      const run = await start();
      const began = performance.now();
      for (let step = 0; step < steps; step++) run.step();
      totals[index].push(performance.now() - began);
      run.finish?.();
    }
  }
  return totals.map((ofEngine) => summarise(ofEngine, steps));
}

/** Three cells of a Markdown table: the median, the range, and the number of runs. */
export function timingCells({ median, fastest, slowest, runs }: Timing): string {
  const [middle, low, high] = [median, fastest, slowest].map((ms) => ms.toPrecision(3));
  return `${middle} | ${low} to ${high} | ${runs}`;
}

export function versionOf(packageFolder: URL): string {
  const manifest = readFileSync(new URL("package.json", packageFolder), "utf8");
  return (JSON.parse(manifest) as { version: string }).version;
}

export function describeMethod(): string {
  const { node, v8 } = process.versions;
  return (
    `Node ${node} (V8 ${v8}) on ${cpus()[0].model.trim()}. ` +
    `Medians, after ${WARM_UP_MS / 1000} s of warming on each scene.\n`
  );
}
