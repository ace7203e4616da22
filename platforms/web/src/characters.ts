// The options and the state of a character, and how they cross to wasm/src/characters.rs.
import type { BodyId, ShapeId, Space } from "./types.js";
import { allOptional, boolean, ifDefined, number, object, optional } from "./writers.js";
import type { Writer } from "./writers.js";

/** What can be changed while a character exists. The defaults are from the size that it is made with. */
export interface CharacterSettings<S extends Space> {
  /** Of its upright capsule, in all: at least twice its `radius`. */
  height?: number;
  radius?: number;
  /** Default: half its height, or twice its radius if that is more. */
  crouchHeight?: number;
  /** The highest step that it walks up, and down without leaving the ground. Default: a fifth of its height. */
  stepHeight?: number;
  /** The steepest slope that it stands on, in radians. Default 50°, and at most 85°. */
  maxSlope?: number;
  /** With which it pushes, is pushed by, and weighs on dynamic bodies. Default 80, whatever the `lengthUnit`. */
  mass?: number;
  /** How quickly it starts, stops and turns on the ground. Default: 20 heights a second squared. */
  acceleration?: number;
  /** The same in the air. Default: 5 heights a second squared. */
  airAcceleration?: number;
  /** A gravity of its own, against which it stands; or with `null`, the default, the world's. */
  gravity?: S["vector"] | null;
}

export interface CharacterOptions<S extends Space> extends CharacterSettings<S> {
  height: number;
  radius: number;
  /** Of its feet. */
  position?: S["vector"];
}

/** What a character is to do. What is left out, it does not. */
export interface CharacterInput<S extends Space> {
  /** The velocity to walk or steer towards, relative to the ground. Its part along gravity is ignored. */
  walk?: S["vector"];
  /** The speed at which to leave the ground, which lifts it by `jump² / 2g`. In the air it does nothing. */
  jump?: number;
  /** It stays down afterwards until there is room to stand. */
  crouch?: boolean;
  /** Falls through one-way shapes. One step of this takes it through the one that it stands on. */
  dropThrough?: boolean;
}

export interface Ground<S extends Space> {
  body: BodyId;
  shape: ShapeId;
  point: S["vector"];
  normal: S["vector"];
  /** Of its surface there, a conveyor's included. */
  velocity: S["vector"];
  /** Turn the character's model and camera by this, to turn with it. */
  angularVelocity: S["angular"];
}

export interface CharacterState<S extends Space> {
  /** The velocity that it would fly on with. */
  velocity: S["vector"];
  /** By choice, or for want of room. */
  crouching: boolean;
  /** Whether it is in something that it cannot get out of, as under a press. */
  crushed: boolean;
  /** What it stands on: `null` in the air, or on a slope that is too steep. */
  ground: Ground<S> | null;
}

/** @internal */
export function characterWriters(vector: Writer) {
  const size = { height: number, radius: number };
  const abilities = allOptional({
    crouchHeight: number,
    stepHeight: number,
    maxSlope: number,
    mass: number,
    acceleration: number,
    airAcceleration: number,
  });
  const gravity = ifDefined(optional(vector));
  const input = { walk: vector, jump: number, crouch: boolean, dropThrough: boolean };
  return {
    character: object({ ...size, ...abilities, position: optional(vector), gravity }),
    characterChanges: object({ ...allOptional(size), ...abilities, gravity }),
    characterInput: object(allOptional(input)),
  };
}
