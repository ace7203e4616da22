import { DRAWN, PREVIOUS, RADII, SLOTS, STATE } from "./layout.js";
import { load } from "./loading.js";

/** The box and what holds in it. Any unit of length will do; the defaults suit pixels, y down. */
export interface Settings {
  /** The walls are at x = 0, x = width, y = 0 and y = height. */
  width: number;
  height: number;
  /** Default 0. */
  gravityX?: number;
  /** Default 980. */
  gravityY?: number;
  /** Coulomb friction of every touch. Default 0.1. */
  friction?: number;
}

export interface Options extends Settings {
  /**
   * `particles.wasm`, in place of the copy in the script: its address as a string or a `URL`, its
   * bytes, or a compiled `WebAssembly.Module`.
   */
  wasm?: string | object;
}

export interface Particle {
  x: number;
  y: number;
  /** The velocity, a second. Default 0. */
  vx?: number;
  vy?: number;
  radius: number;
  /** Default: the radius squared. */
  mass?: number;
  /** From 0 to 1; of two particles, the greater counts. Default 0.5. */
  restitution?: number;
}

/** Circles in a box. A call with a bad argument throws an Error that names it, and changes nothing. */
export interface Particles {
  /** Where to draw each particle, as x, y, x, y and so on. Read it again after adding or removing. */
  readonly positions: Float32Array;
  /** Adds a particle, one of at most 16,383, and returns its index. */
  add(particle: Particle): number;
  /** Removes a particle. The last one takes over its index. */
  remove(index: number): void;
  /** The present state of a particle, which is up to a step ahead of `positions`. */
  get(index: number): Required<Particle>;
  /** Moves, throws or otherwise changes a particle. */
  set(index: number, changes: Partial<Particle>): void;
  /** Adds speed away from a point: `speed` there, fading to none at `reach`. Negative pulls. */
  push(x: number, y: number, reach: number, speed: number): void;
  /** Moves the walls, or changes gravity or friction. */
  configure(changes: Partial<Settings>): void;
  /**
   * Lets time pass, in steps of 1/60 s; what would take more than four is skipped. Returns false
   * once all has been still for half a second: a page can then idle until it changes something.
   * A negative time counts as none.
   * Throws after stepping if there were more than 196,608 touches, some of which were then missed.
   */
  advance(seconds: number): boolean;
}

/** `memory`, `advance` and `SHARED`, in their order. The build shortens their names. */
type Exports = [WebAssembly.Memory, (...values: number[]) => number, WebAssembly.Global];

const RANGES: Record<string, number[]> = {
  radius: [1e-9],
  mass: [1e-9],
  restitution: [0, 1],
  width: [0],
  height: [0],
  friction: [0],
};

const fail = (message: string) => {
  throw Error(message);
};

/** Passes an object of numbers that are in range. */
const check = <T extends object>(values: T) => {
  for (const name in values) {
    const value = values[name] as number;
    const [min = -1e9, max = 1e9] = RANGES[name] ?? [];
    if (!(value === +value && value >= min && value <= max)) {
      fail(`${name} is ${value}; pass a number from ${min} to ${max}`);
    }
  }
  return values;
};

/**
 * Makes an empty box.
 *
 * ```ts
 * const box = await createParticles({ width: 800, height: 600 });
 * box.add({ x: 400, y: 50, radius: 8, restitution: 0.8 });
 * while (box.advance(1 / 60)) draw(box.positions);
 * ```
 */
export const createParticles = async ({
  width,
  height,
  gravityX = 0,
  gravityY = 980,
  friction = 0.1,
  wasm,
}: Options): Promise<Particles> => {
  // In the order in which the wasm's `advance` takes them.
  let box = check({ width, height, gravityX, gravityY, friction });
  const [memory, advanceInWasm, shared] = Object.values(await load(wasm)) as Exports;
  // The memory never grows, so views of it stay valid.
  const floats = new Float32Array(memory.buffer, shared.value);
  let count = 0;
  let stillSteps = 0;

  const write = (
    index: number,
    { x, y, vx, vy, radius, mass, restitution }: Required<Particle>,
  ) => {
    floats.set([x, y, vx, vy, 1 / mass, restitution], STATE + 6 * index);
    floats.set([x, y], PREVIOUS + 2 * index);
    floats.set([x, y], DRAWN + 2 * index);
    floats.set([radius], RADII + index);
    stillSteps = 0;
  };

  const get = (index: number) => {
    if (index !== index >>> 0 || index >= count) fail(`no particle has index ${index}`);
    const [x, y, vx, vy, inverseMass, restitution] = floats.subarray(STATE + 6 * index);
    return { x, y, vx, vy, radius: floats[RADII + index], mass: 1 / inverseMass, restitution };
  };

  const set = (index: number, changes: Partial<Particle>) =>
    write(index, { ...get(index), ...check(changes) });

  return {
    get positions() {
      return floats.subarray(DRAWN, DRAWN + 2 * count);
    },
    get,
    set,
    add({ x, y, vx = 0, vy = 0, radius, mass = radius * radius, restitution = 0.5 }) {
      if (count == SLOTS - 1) fail("too many particles");
      write(count, check({ x, y, vx, vy, radius, mass, restitution }));
      return count++;
    },
    remove(index) {
      write(index, get(index) && get(count - 1));
      count--;
    },
    push(x, y, reach, speed) {
      check({ x, y, reach, speed });
      for (let at = STATE; at < STATE + 6 * count; at += 6) {
        const dx = floats[at] - x;
        const dy = floats[at + 1] - y;
        const distance = Math.sqrt(dx * dx + dy * dy);
        if (distance && distance < reach) {
          floats[at + 2] += dx * (speed / distance - speed / reach);
          floats[at + 3] += dy * (speed / distance - speed / reach);
          stillSteps = 0;
        }
      }
    },
    configure(changes) {
      box = { ...box, ...check(changes) };
      stillSteps = 0;
    },
    advance(seconds) {
      check({ seconds });
      stillSteps = advanceInWasm(stillSteps, count, seconds, ...Object.values(box));
      if (stillSteps < 0) {
        stillSteps = 0;
        fail("too many particles touch");
      }
      return stillSteps < 30;
    },
  };
};
