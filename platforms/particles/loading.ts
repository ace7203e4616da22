// Makes an instance of the wasm. No way of naming a second file works under every bundler, so the
// script holds its wasm, deflated and as text. A server's gzip takes back what the text adds.
import { decode } from "./base91.js";

/** build.ts defines it. */
declare const PACKED_WASM: string;

const unpack = () =>
  new Response(
    new Response(decode(PACKED_WASM)).body!.pipeThrough(new DecompressionStream("deflate-raw")),
  ).arrayBuffer();

const download = (address: string) =>
  fetch(address).then(
    (response) => response.arrayBuffer(),
    // Node cannot fetch a file.
    () =>
      globalThis.process
        .getBuiltinModule("fs")
        .readFileSync(/^file:/i.test(address) ? new URL(address) : address),
  );

export const load = async (source?: string | object) => {
  try {
    const code =
      typeof source == "string" || source instanceof URL
        ? download(`${source}`)
        : (source ?? unpack());
    const made = await WebAssembly.instantiate((await code) as BufferSource);
    // A module gives its instance alone.
    return (made.instance ?? made).exports;
  } catch (cause) {
    throw Error(`cannot load ${source ?? "wasm"}`, { cause });
  }
};
