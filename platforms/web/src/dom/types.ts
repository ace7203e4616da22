import type { BodyId, Damping, JointId, ShapeId } from "../types.js";

export interface Point {
  x: number;
  y: number;
}

/** What `createStage` passes to `createWorld`. */
export interface PixelOptions {
  lengthUnit: number;
  gravity: Point;
}

/** Lengths are in CSS pixels from the container's top left corner, and angles in radians, clockwise. */
export interface ElementOptions {
  /**
   * Default `dynamic`. A fixed element stays in its place in the layout, and others land on it. It
   * takes only `friction` and `restitution`.
   */
  kind?: "dynamic" | "fixed";
  /** Where its centre starts. Default: where it is. */
  position?: Point | ArrayLike<number>;
  rotation?: number;
  velocity?: Point | ArrayLike<number>;
  angularVelocity?: number;
  /** Default 1, whatever its size. */
  mass?: number;
  /** Default 0.5. */
  friction?: number;
  /** Default 0.2. */
  restitution?: number;
  /** Default: `linear` 0.3 and `angular` 3, so that round elements stop rolling. If it is given, a rate that it leaves out is 0. */
  damping?: Partial<Damping>;
}

/** A container whose elements are bodies. It runs its own frames, and only while they show a change. */
export interface Stage<World = StageWorld> {
  /** For joints, impulses and gravity. Call `wake` after changing it, and leave stepping to the stage. */
  readonly world: World;
  /** Makes a body of an HTML element inside the container, until it is removed from the stage or the page. */
  add(element: Element, options?: ElementOptions): void;
  /** Puts an element back as it was. One that is not on the stage is left alone. */
  remove(element: Element): void;
  /** An element has a body while it is on the stage and is displayed. */
  bodyOf(element: Element): BodyId | undefined;
  /** Measures the elements again, and runs frames until the world is asleep. */
  wake(): void;
  /** Puts every element back, stops listening, and disposes of the world. */
  dispose(): void;
}

/**
 * What a stage uses of a world from ishigaki/lite or ishigaki/2d. It may come to use more, so do
 * not implement this yourself.
 */
export interface StageWorld {
  readonly asleep: boolean;
  addBody(options: { shape: object }): BodyId;
  removeBody(body: BodyId): void;
  hasBody(body: BodyId): boolean;
  body(body: BodyId): {
    position: Point;
    rotation: number;
    velocity: Point;
    mass: number;
    shapes: ShapeId[];
  };
  teleport(body: BodyId, to: { position?: object }): void;
  setVelocity(body: BodyId, velocity: Point): void;
  updateShape(shape: ShapeId, changes: object): void;
  addJoint(options: { kind: string; bodyB: BodyId }): JointId;
  updateJoint(joint: JointId, changes: { target?: object }): void;
  removeJoint(joint: JointId): void;
  step(): unknown;
  advance(seconds: number): { fraction: number };
  poses(fraction: number): Float32Array;
  dispose(): void;
}
