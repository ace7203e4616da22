import type * as T from "../types.js";
import { count, refuse } from "../writers.js";
import { Queries } from "./queries.js";

/** A snapshot's contents are behind a function, so that they pass through a `Proxy` as they are. */
const COPY = Symbol();
interface Copied {
  [COPY]?: () => [memory: Uint8Array, clock: { timeStep: number; maxSteps: number }];
}

/** A world's state as a whole. */
export class State<S extends T.Space> extends Queries<S> {
  /** Copies the world. After `restore`, the same calls give the same bits, ids and events. */
  snapshot(): T.Snapshot {
    const copy = [this.engine().save(), this.clock] as const;
    return Object.defineProperty({ byteLength: copy[0].length }, COPY, { value: () => copy });
  }

  restore(snapshot: T.Snapshot): void {
    const [memory, clock] =
      (snapshot as Copied | null)?.[COPY]?.() ??
      refuse("snapshot", snapshot, "one that this entry's snapshot() made");
    this.engine().restore(memory);
    this.clock = clock;
  }

  /**
   * The world, to keep or to send, less its clock: `timeStep`, `maxSteps` and the part of a step that
   * `advance` has left over. Rust reads and writes the same bytes.
   */
  toBytes(options: T.SaveOptions = {}): Uint8Array {
    const engine = this.engine();
    const bytes = engine.bytesAt(engine.call("to_bytes", { options: this.write.saving }, options));
    const copy = bytes.slice();
    engine.call("forget_bytes");
    return copy;
  }

  /**
   * Becomes the world that some bytes hold, ids and settings included, but keeps its own clock. The bytes
   * may come from anywhere.
   */
  loadBytes(bytes: Uint8Array | ArrayBuffer): T.Loaded {
    const engine = this.engine();
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!(view instanceof Uint8Array)) refuse("bytes", bytes, "a Uint8Array or an ArrayBuffer");
    engine.bytesAt(engine.call("make_room_for_bytes", { length: count }, view.length)).set(view);
    return { exact: engine.call("load_bytes").boolean() };
  }

  /** 16 hex digits that are the same on every platform for worlds that agree. */
  stateHash(): string {
    const halves = this.engine().call("state_hash").pair();
    return halves.map((half) => half.toString(16).padStart(8, "0")).join("");
  }

  /** Removes all bodies and joints. Settings and geometry are kept, and old ids stay invalid. */
  clear(): void {
    this.engine().call("clear");
  }

  /** Lets go of the world's memory. Any later call but this one throws. */
  dispose(): void {
    this.engine().dispose();
  }
}
