// The layout of `Shared` in src/lib.rs, in floats, from the first slot that is not the walls'.
export const SLOTS = 16384;
export const RADII = 1;
export const PREVIOUS = SLOTS + 2;
export const DRAWN = 3 * SLOTS + 2;
export const STATE = 5 * SLOTS + 6;
