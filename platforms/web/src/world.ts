// A world's calls are in world/, a topic to a file. Each class there extends the one before.
import type { Dimension } from "./dimension.js";
import { Engine } from "./engine.js";
import { load } from "./loading.js";
import type { Input, Space, WorldOptions } from "./types.js";
import { State } from "./world/state.js";

/**
 * Bodies and joints, and the time that passes for them. Make one with `createWorld`.
 * A call with a bad argument throws a `PhysicsError` and changes nothing.
 */
export class World<S extends Space> extends State<S> {}

/** @internal */
export async function start<S extends Space>(space: Dimension<S>, options: WorldOptions<Input<S>>) {
  space.write.world([], options, "options");
  return new World(new Engine(...(await load(options.wasm))), space, options);
}
