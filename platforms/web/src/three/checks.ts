// Refusals that the parts of `ishigaki/three` share.
import type { World } from "../3d.js";
import { refuse } from "../writers.js";

/** Goes by three.js's own flags, such as `isCamera`, which hold across copies of the library. */
export function checkClass(name: string, value: unknown, className: string) {
  const flags = value as Record<string, unknown> | undefined;
  if (!flags?.[`is${className}`]) refuse(name, value, `a three.js ${className}`);
}

export function checkWorld(world: World) {
  if (typeof world?.poses !== "function") {
    refuse("world", world, "what `await createWorld()` of ishigaki/3d gives");
  }
}

/** Refuses whatever is `left` of some options once the `known` ones have been taken out. */
export function checkNoneLeft(left: object, known: string) {
  for (const [key, value] of Object.entries(left)) refuse(`options.${key}`, value, `only ${known}`);
}
