// Calling an instance of a wasm module; wasm/src/lib.rs describes the calls.
import { engineError, PhysicsError } from "./errors.js";
import type { Fields } from "./writers.js";

/** The results of a call, valid until the next. */
export class Results {
  #next = 0;
  readonly numbers: Float64Array;

  constructor(numbers: Float64Array) {
    this.numbers = numbers;
  }

  number<T extends number = number>() {
    return this.numbers[this.#next++] as T;
  }

  boolean() {
    return this.number() !== 0;
  }

  pair<T extends number>(): [T, T] {
    return [this.number(), this.number()];
  }

  optional<T>(read: () => T) {
    return this.boolean() ? read() : null;
  }

  /** All that is left, as a list. */
  rest<T>(read: (results: Results) => T) {
    const items: T[] = [];
    while (this.#next < this.numbers.length) items.push(read(this));
    return items;
  }
}

type Exports = Record<string, (count?: number) => number> & { memory: WebAssembly.Memory };

const PAGE = 65536;
/** How many numbers the buffer of arguments holds. */
const ARGUMENTS = 128;

/** One instance, which holds one world. */
export class Engine {
  readonly module: WebAssembly.Module;
  #exports?: Exports;
  #argumentsAt: number;
  #numbers = new Float64Array();
  #whyGone = "the world was disposed; create another";

  constructor(module: WebAssembly.Module, instance: WebAssembly.Instance) {
    this.module = module;
    this.#exports = instance.exports as Exports;
    this.#argumentsAt = this.#exports.arguments() / 8;
  }

  #living() {
    if (!this.#exports) throw new PhysicsError("disposed", this.#whyGone);
    return this.#exports;
  }

  /** The whole memory. Growth empties the old view, so none is ever handed to a user. */
  #view() {
    if (!this.#numbers.length) this.#numbers = new Float64Array(this.#living().memory.buffer);
    return this.#numbers;
  }

  /** Calls an export with `values`, each written and named by the next of `parameters`. */
  call(name: string, parameters: Fields = {}, ...values: unknown[]): Results {
    this.#living();
    const flat: number[] = [];
    let index = 0;
    for (const key in parameters) parameters[key](flat, values[index++], key);
    return this.callWith(name, flat.length, (memory, at) => memory.set(flat, at));
  }

  /** Calls an export with `length` numbers, which `write` puts into the memory. */
  callWith(name: string, length: number, write: (memory: Float64Array, at: number) => void) {
    const exports = this.#living();
    let at;
    try {
      const start = length > ARGUMENTS ? (exports.overflow(length) >>> 0) / 8 : this.#argumentsAt;
      write(this.#view(), start);
      at = (exports[name]() >>> 0) / 8;
    } catch (cause) {
      this.dispose();
      this.#whyGone = `the world ran out of memory or failed in ${name}; create another`;
      throw new PhysicsError("disposed", this.#whyGone, { cause });
    }
    const numbers = this.#view();
    const results = new Results(numbers.subarray(at + 2, at + 2 + numbers[at + 1]));
    if (!numbers[at]) return results;
    const text = () => new TextDecoder().decode(new Uint8Array(numbers.buffer, ...results.pair()));
    throw engineError(results.number(), text(), text(), results.pair());
  }

  /** The bytes whose address and length a call has given. They are valid until the next. */
  bytesAt(results: Results) {
    return new Uint8Array(this.#view().buffer, ...results.pair());
  }

  save() {
    return new Uint8Array(this.#living().memory.buffer).slice();
  }

  restore(bytes: Uint8Array) {
    let exports = this.#living();
    // A memory cannot shrink, and the allocator would never use the pages that it does not know of.
    if (exports.memory.buffer.byteLength > bytes.length) {
      exports = new WebAssembly.Instance(this.module).exports as Exports;
    }
    const missing = bytes.length - exports.memory.buffer.byteLength;
    if (missing) exports.memory.grow(missing / PAGE);
    new Uint8Array(exports.memory.buffer).set(bytes);
    this.#exports = exports;
    this.#numbers = new Float64Array();
  }

  dispose() {
    this.#exports = undefined;
    this.#numbers = new Float64Array();
  }
}
