// Elements of a page as bodies. It holds no wasm: the world comes from ishigaki/lite or ishigaki/2d.
import { stageOf } from "./dom/stage.js";
import type { PixelOptions, Stage, StageWorld } from "./dom/types.js";
import { refuse } from "./writers.js";

export type { ElementOptions, PixelOptions, Stage, StageWorld } from "./dom/types.js";
export { PhysicsError } from "./errors.js";

/**
 * Gives `container` a floor and two walls, and a world in CSS pixels with y down.
 *
 * ```ts
 * const stage = await createStage(createWorld, document.querySelector("ul"));
 * for (const badge of document.querySelectorAll("li")) stage.add(badge);
 * ```
 */
export async function createStage<World extends StageWorld>(
  createWorld: (options: PixelOptions) => Promise<World>,
  container: Element | null,
): Promise<Stage<World>> {
  if (typeof createWorld !== "function") {
    refuse("createWorld", createWorld, "that function itself, from ishigaki/lite or ishigaki/2d");
  }
  if (!globalThis.HTMLElement || !(container instanceof HTMLElement)) {
    refuse("container", container, "an HTML element, in a browser");
  }
  // At 9.81 m/s², things the size of a badge seem to float.
  return stageOf(await createWorld({ lengthUnit: 100, gravity: { x: 0, y: 1600 } }), container);
}
