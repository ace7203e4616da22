import type { Dimension } from "../dimension.js";
import type { Engine } from "../engine.js";
import type * as R from "../readings.js";
import { MOST_WORK, readSettings } from "../readings.js";
import type * as T from "../types.js";
import { boolean, count, number, refuse } from "../writers.js";

/** A world's settings, and the time that passes in it. */
export class Time<S extends T.Space> {
  /** @internal */
  protected clock: { timeStep: number; maxSteps: number };
  /** @internal */
  protected readonly space: Dimension<S>;
  // A function, and no `#` field: those throw through a `Proxy`, and Vue's would wrap the engine too.
  /** @internal */
  protected readonly engine: () => Engine;
  /** @internal */
  private lastPoses = new Float32Array();

  /** @internal */
  constructor(engine: Engine, space: Dimension<S>, options: T.WorldOptions<T.Input<S>>) {
    const { lengthUnit, gravity, bounceThreshold, sleeping, preset, pairLimit } = options;
    const { timeStep = 1 / 60, maxSteps = 4, refinementCap } = options;
    this.engine = () => engine;
    this.space = space;
    this.clock = { timeStep, maxSteps };
    engine.call("set_clock", { timeStep: number, maxSteps: count }, timeStep, maxSteps);
    if (lengthUnit !== undefined) {
      engine.call("set_length_unit", { lengthUnit: number }, lengthUnit);
    }
    if (bounceThreshold !== undefined) this.setBounceThreshold(bounceThreshold);
    if (gravity !== undefined) this.setGravity(gravity);
    if (sleeping !== undefined) this.setSleeping(sleeping);
    if (preset !== undefined) this.setPreset(preset);
    if (pairLimit !== undefined) this.setPairLimit(pairLimit);
    if (refinementCap !== undefined) this.setRefinementCap(refinementCap);
  }

  /** @internal */
  protected get read() {
    return this.space.read;
  }

  /** @internal */
  protected get write() {
    return this.space.write;
  }

  /** The options of `createWorld` as they are now, but for `pairLimit`. */
  settings(): R.WorldSettings<S> {
    return { ...readSettings(this.engine().call("settings"), this.space), ...this.clock };
  }

  /** Changes gravity, and wakes everything if it differs. */
  setGravity(gravity: T.Input<S>["vector"]): void {
    this.engine().call("set_gravity", { gravity: this.write.vector }, gravity);
  }

  setBounceThreshold(speed: number): void {
    this.engine().call("set_bounce_threshold", { bounceThreshold: number }, speed);
  }

  setSleeping(sleeping: boolean): void {
    this.engine().call("set_sleeping", { sleeping: boolean }, sleeping);
  }

  setPreset(preset: T.Preset): void {
    this.engine().call("set_preset", { preset: this.write.preset }, preset);
  }

  /** The limit in force. Until one is set, it grows with the world. */
  get pairLimit(): number {
    return this.engine().call("pair_limit").number();
  }

  setPairLimit(pairLimit: number): void {
    this.engine().call("set_pair_limit", { pairLimit: count }, pairLimit);
  }

  setRefinementCap(cap: T.RefinementCap): void {
    const automatic = cap === "automatic";
    const work = automatic ? 0 : cap === Infinity ? MOST_WORK : cap;
    const parameters = { automatic: boolean, refinementCap: count };
    this.engine().call("set_refinement_cap", parameters, automatic, work);
  }

  /** Takes one step, by default of `timeStep` seconds. */
  step(seconds: number = this.clock.timeStep): T.StepReport<S> {
    return this.takeStep(seconds, true);
  }

  /** @internal */
  private takeStep(seconds: number, beginsFrame: boolean): T.StepReport<S> {
    const parameters = { seconds: number, beginsFrame: boolean };
    const results = this.engine().call("step", parameters, seconds, beginsFrame);
    return {
      awakeBodies: results.number(),
      touchingPairs: results.number(),
      pairsNeeded: results.optional(() => results.number()),
      refinementWork: results.number(),
      heldBack: results.number() !== 0,
      events: results.rest(this.read.event),
    };
  }

  /**
   * Lets real time pass in whole steps, so that motion is the same at any frame rate.
   * Forces last one step: apply them in `beforeStep`. A negative time counts as none.
   */
  advance(seconds: number, beforeStep?: () => void): T.Progress<S> {
    if (beforeStep !== undefined && typeof beforeStep !== "function") {
      refuse("beforeStep", beforeStep, "a function");
    }
    const [length, dropped, fraction] = this.engine().call(
      "tick",
      { seconds: number },
      // The time of a first animation frame can lie before that at which it was asked for.
      seconds < 0 && Number.isFinite(seconds) ? 0 : seconds,
    ).numbers;
    const steps = Array.from({ length }, (_, index) => {
      beforeStep?.();
      return this.takeStep(this.clock.timeStep, index === 0);
    });
    return { steps, events: steps.flatMap((step) => step.events), fraction, dropped };
  }

  /**
   * Every body's pose, starting at `indexOf(body) * POSE_LENGTH`, a `fraction` of the way through
   * the last step. Gaps left by removed bodies hold NaN. The array is not part of wasm's memory,
   * so it is always safe to read; the next call writes into it again if the length is the same.
   */
  poses(fraction = 1): Float32Array {
    const { numbers } = this.engine().call("poses", { fraction: number }, fraction);
    if (this.lastPoses.length !== numbers.length) this.lastPoses = new Float32Array(numbers.length);
    this.lastPoses.set(numbers);
    return this.lastPoses;
  }

  /** Whether nothing will move until you change something. */
  get asleep(): boolean {
    return this.engine().call("status").numbers[1] !== 0;
  }
}
