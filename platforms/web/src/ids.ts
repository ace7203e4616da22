import type { BodyId } from "./types.js";

/** A small number that no other living body has, for indexing `poses()` or an array of your own. */
export const indexOf = (body: BodyId): number => body % 2 ** 24;
