// Gets an entry's wasm compiled, and makes an instance of it.
//
// No way of naming a second file works under every bundler, so the script holds its wasm, deflated
// and in base64. A server's gzip takes back what base64 adds.
import { PhysicsError } from "./errors.js";
import type { WasmSource } from "./types.js";

// scripts/build.ts defines both.
declare const PACKED_WASM: string;
/** The entry and its version. Its wasm has an empty custom section of this name. */
declare const WASM_LABEL: string;

/** By address; that of the packed copy is empty. */
const compiled = new Map<string, Promise<WebAssembly.Module>>();

function fail(cause: string, remedy: string, error?: unknown): never {
  const message = `${cause}${error ? ` (${error})` : ""}; ${remedy}`;
  throw new PhysicsError("loadFailed", message, { cause: error });
}

function unpack() {
  const { body } = new Response(Uint8Array.from(atob(PACKED_WASM), (byte) => byte.charCodeAt(0)));
  return new Response(body!.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

async function download(address: string) {
  try {
    // Node cannot fetch a file.
    const files = !/^(https?|data|blob):/.test(address) && globalThis.process?.getBuiltinModule;
    if (files) {
      return files("fs").readFileSync(address.startsWith("file:") ? new URL(address) : address);
    }
    const response = await fetch(address);
    if (!response.ok) throw Error(`status ${response.status}`);
    return await response.arrayBuffer();
  } catch (error) {
    fail(`cannot load ${address}`, "serve that file, or leave out the wasm option", error);
  }
}

function refuseWasm(name: string, error?: unknown): never {
  const remedy = "pass that entry's own file, or leave out the wasm option";
  fail(`${name} is not the wasm of ${WASM_LABEL}`, remedy, error);
}

async function compileBytes(bytes: BufferSource) {
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    const emptyModule = new TextEncoder().encode("\0asm\x01\0\0\0");
    await WebAssembly.compile(emptyModule).catch((refusal) => {
      const remedy = "add 'wasm-unsafe-eval' to its script-src, or pass a compiled module as wasm";
      fail("the Content Security Policy forbids compiling wasm", remedy, refusal);
    });
    throw error;
  }
}

function compile(source: WasmSource): Promise<WebAssembly.Module> | WebAssembly.Module {
  // To TypeScript every object is a Module, so the test is kept from narrowing `source`.
  if ((source as unknown) instanceof WebAssembly.Module) return source;
  if (typeof source === "object" && !(source instanceof URL)) {
    return compileBytes(source as BufferSource);
  }
  const address = String(source);
  if (!compiled.has(address)) {
    const module = (address ? download(address) : unpack()).then(compileBytes);
    module.catch(() => compiled.delete(address));
    compiled.set(address, module);
  }
  return compiled.get(address)!;
}

/** @internal The entry's module, compiled once for each address, and a new instance of it. */
export async function load(source?: WasmSource | null) {
  const name = typeof source === "string" || source instanceof URL ? `${source}` : "options.wasm";
  let module;
  try {
    module = await compile(source ?? "");
  } catch (error) {
    if (error instanceof PhysicsError) throw error;
    if (source) refuseWasm(name, error);
    fail("this platform is too old for the wasm", "use a browser of 2023 or later", error);
  }
  if (!WebAssembly.Module.customSections(module, WASM_LABEL).length) refuseWasm(name);
  const instance = await WebAssembly.instantiate(module).catch((error) =>
    fail("no memory is left for another world", "dispose of one, or clear and reuse it", error),
  );
  return [module, instance] as const;
}
