// The data that goes in and comes out, for either dimension. All of it is plain: a world keeps
// nothing that you pass, and never changes what it has returned, `poses()` aside.
import type { Geometry } from "./geometry.js";

/** The types that differ between 2D and 3D. */
export interface Space {
  vector: object;
  rotation: unknown;
  /** An angular velocity, a torque or an angular impulse. */
  angular: unknown;
}

/** A type that only 3D has, and what stands for it in 2D. */
export type In3D<S extends Space, Solid, Flat = never> = S["angular"] extends number ? Flat : Solid;

/** A space as arguments may give it: a vector or a quaternion may also be an array of its numbers. */
export interface Input<S extends Space> {
  vector: S["vector"] | ArrayLike<number>;
  rotation: S["rotation"] | In3D<S, ArrayLike<number>>;
  angular: S["angular"] | In3D<S, ArrayLike<number>>;
}

/** Names a body. An id is never 0, and stays invalid once its object is gone. */
export type BodyId = number & { readonly __id: "body" };
/** Names one of the shapes of a body. */
export type ShapeId = number & { readonly __id: "shape" };
/** Names a joint. */
export type JointId = number & { readonly __id: "joint" };

/** A dynamic body falls and is pushed. A kinematic one moves only by `setVelocity` or `moveTo`. */
export type BodyKind = "dynamic" | "fixed" | "kinematic";

/** How the solver spends its time. `substep` is the fastest. */
export type Preset = "substep" | "topDown";

/** The most work, in contacts, that a step adds to keep loaded islands stiff: 0 for none, or `Infinity`. */
export type RefinementCap = number | "automatic";

/** An address as a string or a `URL`, the bytes of a wasm file, or a compiled `WebAssembly.Module`. */
export type WasmSource = string | object;

export interface WorldOptions<S extends Space> {
  /** Default: 9.81 m/s² towards −y. */
  gravity?: S["vector"];
  /** How many of your units make a metre, such as 100 for pixels. Tolerances and gravity follow it, but not density. */
  lengthUnit?: number;
  /** Whether bodies at rest go to sleep. Default true. */
  sleeping?: boolean;
  /** Bodies that meet more slowly than this do not bounce. Default 1 m/s. */
  bounceThreshold?: number;
  preset?: Preset;
  /** The most pairs of nearby shapes to keep. Default: 48 for each shape and facet, and 8,192 more. */
  pairLimit?: number;
  /** Default "automatic": a step may grow to the work of 8,192 contacts, or by a sixteenth. */
  refinementCap?: RefinementCap;
  /** The seconds in a step. Default 1/60. */
  timeStep?: number;
  /** The most steps that one `advance` takes. Default 4. */
  maxSteps?: number;
  /** The entry's wasm file, in place of the copy in its script: for a host that compiles no bytes. */
  wasm?: WasmSource;
}

export interface SaveOptions {
  /**
   * Leaves out the solver's warm state. The bytes are several times fewer, and a world that is loaded
   * from them goes on alike, but not with the same bits.
   */
  sceneOnly?: boolean;
  /** Leaves out the data of these, such as a level. The world that loads must have added the same, in the same order. */
  withoutGeometry?: readonly Geometry[];
}

export interface Loaded {
  /**
   * Whether it goes on with the same bits, step for step, given the same `timeStep`. It does not from a
   * scene alone, or from another release's bytes.
   */
  exact: boolean;
}

export type Shape<S extends Space> =
  | { kind: "ball"; radius: number }
  | { kind: "cuboid"; halfExtents: S["vector"] }
  | { kind: "capsule"; halfLength: number; radius: number }
  | { kind: "halfSpace"; normal: S["vector"] };

/** All that a body can be made of. More kinds may be added, which `Shape` will not get. */
export type AnyShape<S extends Space> =
  | Shape<S>
  | { kind: "roundedCuboid"; halfExtents: S["vector"]; radius: number }
  | In3D<S, { kind: "cylinder"; halfLength: number; radius: number }>
  | Geometry;

/**
 * How the friction, or the restitution, of two shapes makes that of their contact. A shape that has a
 * rule overrides one that has none. If both have one, that which comes later in this list wins.
 */
export type Combine = "geometricMean" | "average" | "min" | "multiply" | "max";

/** A shape's place on its body, what it is made of, and what it collides with. */
export interface ShapeSettings<S extends Space> {
  localPosition?: S["vector"];
  localRotation?: S["rotation"];
  /** Mass per volume, or per area in 2D. Default 1,000. */
  density?: number;
  /** Default 0.5. Two shapes use the geometric mean of theirs, unless one has a `frictionCombine`. */
  friction?: number;
  /** Bounciness, from 0, the default, to 1. Two shapes use the greater of theirs, unless one has a `restitutionCombine`. */
  restitution?: number;
  /** With `null`, the default, it leaves the choice to the shape that it touches. */
  frictionCombine?: Combine | null;
  restitutionCombine?: Combine | null;
  /**
   * Makes a conveyor belt, whose surface slides at this velocity in the shape's frame. A face at up
   * to 60° to it runs at the full speed. What a running belt presses on stays awake.
   */
  surfaceVelocity?: S["vector"];
  /** About 0.01 for a hard ball on a floor, and 0.1 on grass. Default 0. */
  rollingResistance?: number;
  /** Bit masks. Two shapes collide if each is a member of a layer that the other accepts. */
  layers?: { memberOf: number; accepts: number };
  /** A sensor stops nothing, and reports what enters and leaves it. */
  sensor?: boolean;
  /** Whether its touches and impacts become events. Default false. */
  reportTouches?: boolean;
  /** Makes a platform that stops only what lands on the side that faces this unit vector. */
  oneWay?: S["vector"];
}

export interface ShapeOptions<S extends Space> extends ShapeSettings<S> {
  shape: AnyShape<S>;
}

/** The rates at which velocity and spin decay, per second. */
export interface Damping {
  linear: number;
  angular: number;
}

/** A sticky body makes a point joint with each dynamic body that comes near and is not sticky. */
export interface Sticky {
  /** The distance between their surfaces. */
  within: number;
  alsoSticky?: boolean;
  alsoFixed?: boolean;
  /** The force at which its joints break. By default they never do. */
  breakingForce?: number;
}

/** Strengths in pascals. In 2D, bodies count as one unit deep. */
export interface Mortar {
  tensile: number;
  shear: number;
  /** The pressure at which it fails. By default none is too much. */
  crushing?: number;
  /** Whether `bondTouching` bonds to fixed and kinematic bodies too. */
  alsoFixed?: boolean;
}

/** Round figures for a lime mortar, which crumbles under a blow, or a cement one, which breaks into slabs. */
export interface MortarPreset extends Omit<Mortar, "tensile" | "shear"> {
  kind: "lime" | "cement";
}

export interface Placement<S extends Space> {
  position?: S["vector"];
  rotation?: S["rotation"];
}

export interface BodyOptions<S extends Space> extends ShapeOptions<S>, Placement<S> {
  /** Default `dynamic`. */
  kind?: BodyKind;
  velocity?: S["vector"];
  angularVelocity?: S["angular"];
  /** In place of what the density gives. */
  mass?: number;
  damping?: Damping;
  gravityScale?: number;
  lockRotation?: boolean;
  sticky?: Sticky;
  /** A whole number of your own, up to 2⁵³, which is saved with it. Default 0. */
  tag?: number;
}

export interface BodyState<S extends Space> extends Required<Placement<S>> {
  kind: BodyKind;
  velocity: S["vector"];
  angularVelocity: S["angular"];
  centerOfMass: S["vector"];
  /** 0 unless it is dynamic. */
  mass: number;
  /** Whether it is fixed or at rest. */
  asleep: boolean;
  shapes: ShapeId[];
}

export interface Contact<S extends Space> {
  other: BodyId;
  /** This body's shape, then the other's. */
  shapes: [ShapeId, ShapeId];
  /** The way that this body is pushed: up, if it stands on the other. */
  normal: S["vector"];
  /** The force on this body, friction included. */
  force: S["vector"];
  /** Whether mortar joins the two. */
  bonded: boolean;
  points: S["vector"][];
}

/**
 * By `hertz`, a spring swings that often whatever the bodies weigh, and a `damping` of 1 is the
 * least that does not overshoot. To carry a load, as a suspension does, give a `stiffness` in N/m
 * and a `viscosity` in N s/m; for an angle they are in N m/rad and N m s/rad.
 */
export type Spring = { hertz: number; damping: number } | { stiffness: number; viscosity: number };

/**
 * What can be changed while a joint exists. A setting that its kind does not have is refused.
 * On a slider, a `maxTorque` is a force.
 */
export interface JointSettings<S extends Space> {
  /** The anchors in the frames of the two bodies. */
  localAnchors?: [S["vector"], S["vector"]];
  /**
   * The rotation of `bodyB`, in the frame of `bodyA`, at which the joint's angle is zero. For a hinge,
   * slider, weld or lock, and in 3D a ball or wheel. Default: as they stand when they are joined.
   */
  reference?: S["rotation"];
  /** Turns the `axis`, and the `axle` or the second gear's, to these, in the frame of `bodyA`. */
  localAxis?: S["vector"];
  localAxle?: In3D<S, S["vector"]>;
  /** Where a drag pulls to. */
  target?: S["vector"];
  /** The length of a rod or rope, or a pulley's first span plus `ratio` times its second. Default: as it is. */
  length?: number;
  /**
   * The least and greatest `position`, or `null` for none. A hinge's may be many turns apart, and
   * a ball's lie within ±π.
   */
  limits?: [number, number] | null;
  /**
   * Drives a hinge, wheel or slider at `speed`, or turns a ball to its `pose` at up to that speed.
   * With no torque it is off.
   */
  motor?: { speed: number; maxTorque: number };
  /** In place of `motor`: brings a hinge or slider to the `position` `target`, and holds it there. */
  motorTo?: { target: number; maxSpeed: number; maxTorque: number };
  /** The torque that it takes to turn a hinge, ball or wheel, or the force to move a slider. Default 0. */
  friction?: number;
  /**
   * Acts on the `position` of a hinge, slider or wheel, or turns a ball that has no motor to its
   * `pose`. With `null`, the default, there is none, and a wheel's suspension is rigid.
   */
  spring?: Spring | null;
  /** The `position` at which the spring of a hinge, slider or wheel rests. Default 0. */
  springRest?: number;
  /** In 3D, turns a wheel about its `axis` to an angle within ±π. Until then it is held straight. */
  steering?: In3D<S, { angle: number; maxTorque: number }>;
  /** In 3D, keeps a ball's `axis` within a cone of this half angle, from 0 to π. */
  swingLimit?: In3D<S, number>;
  /** In 3D, the turn from `reference`, in the frame of `bodyA`, that a ball's spring or motor seeks. */
  pose?: In3D<S, S["rotation"]>;
  /** Makes the joint a spring. A `damping` of 1 is the least that does not overshoot. */
  softness?: { hertz: number; damping: number };
  /** In place of `softness`: the same by Hooke's law, in the units of a `Spring`. */
  stiffness?: { stiffness: number; viscosity: number };
  /** The joint slips rather than carry more. */
  maxForce?: number;
  /** The joint breaks at this force. */
  breakingForce?: number;
  /** The joint breaks at this torque about its anchor. */
  breakingTorque?: number;
  /** Whether the two bodies collide. Default true, but false for gears. */
  collide?: boolean;
}

export interface JointChanges<S extends Space> extends Omit<JointSettings<S>, "motor"> {
  /** Replaces a `motor` or a `motorTo`, and `null` takes either off. */
  motor?: JointSettings<S>["motor"] | null;
}

/** Moving along one of the world's axes, or turning about it. All turning in 2D is about z. */
export type LockedAxis<S extends Space> = "x" | "y" | "aboutZ" | In3D<S, "z" | "aboutX" | "aboutY">;

type Anchored<S extends Space, World> = World | { localAnchors: [S["vector"], S["vector"]] };
type OneAnchor<S extends Space> = Anchored<S, { anchor: S["vector"] }>;
type TwoAnchors<S extends Space> = Anchored<S, { anchors: [S["vector"], S["vector"]] }>;

interface Slider<S extends Space> {
  /** Lets `bodyB` only slide. */
  kind: "slider";
  /** The way that it slides, which turns with `bodyA`. */
  axis: S["vector"];
}

interface Wheel<S extends Space> {
  /** Mounts `bodyB` by its hub. A `spring` suspends it, a `motor` drives it and `friction` brakes it. */
  kind: "wheel";
  /** The way that the suspension travels. In 3D the wheel steers about it, and rolls about `axle`. */
  axis: S["vector"];
}

interface Ball<S extends Space> {
  /** In 3D, a shoulder or a hip. */
  kind: "ball";
  /** Along the limb. `limits` apply to the twist about it, and `swingLimit` to its swing. */
  axis: S["vector"];
}

interface Gears {
  /** Couples two wheels, whose centres are the anchors. It does not hold them: give each a hinge. */
  kind: "gears";
  /** The turns of `bodyB` for one of `bodyA`: negative if they mesh on the outside, positive for a belt. */
  ratio: number;
}

interface Pulley<S extends Space> {
  /** Hangs both bodies on one rope, which can go slack. */
  kind: "pulley";
  /** The fixed points of the world that the rope runs over, from `bodyA` to `bodyB`. */
  wheels: [S["vector"], S["vector"]];
  /** `bodyB` is pulled this many times as hard as `bodyA`, and moves as many times less. Default 1. */
  ratio?: number;
}

interface Lock<S extends Space> {
  /** Takes chosen freedoms from `bodyB`. */
  kind: "lock";
  /** They are the world's axes as the joint is made, and then turn with `bodyA`. */
  axes: readonly LockedAxis<S>[];
}

/**
 * Anchors are points of the world, unless `localAnchors` takes their place. An axis or an axle is
 * a unit vector in the world.
 */
export type JointOptions<S extends Space> = JointSettings<S> & {
  /** Leave it out to join `bodyB` to the world itself. */
  bodyA?: BodyId;
  bodyB: BodyId;
} & (
    | ({ kind: "point" | "weld" } & OneAnchor<S>)
    | ({ kind: "rod" | "rope" } & TwoAnchors<S>)
    | ({ kind: "hinge" } & In3D<S, { axis: S["vector"] }, object> & OneAnchor<S>)
    | { kind: "drag"; anchor: S["vector"]; maxForce: number }
    | ((Slider<S> | Lock<S> | In3D<S, Ball<S>>) & OneAnchor<S>)
    | (Wheel<S> & In3D<S, { axle: S["vector"] }, object> & OneAnchor<S>)
    | (Gears & In3D<S, { axes: [S["vector"], S["vector"]] }, object> & TwoAnchors<S>)
    | (Pulley<S> & TwoAnchors<S>)
  );

/** What a joint's kind does not have is `null`. */
export interface JointState<S extends Space> {
  bodyA: BodyId | null;
  bodyB: BodyId;
  /** Where the anchor on each body is now. */
  anchors: [S["vector"], S["vector"]];
  /** On `bodyB`, in the last step. */
  force: S["vector"];
  torque: S["angular"];
  /** How far a hinge has turned from its reference, within ±π. */
  angle: number | null;
  /** A hinge's angle with its whole turns, a ball's twist, or the travel of a slider or a suspension. */
  position: number | null;
  /** The rotation of `bodyB`, in the frame of `bodyA`, at which the joint's angle is zero. */
  reference: S["rotation"] | null;
  /** In 3D, how far a ball's axis has swung. */
  swing: number | null;
  /** In 3D, how far a wheel is steered. */
  steeringAngle: number | null;
}

/** Which shapes a query sees. By default, all but sensors. */
export interface Filter {
  /** Only members of these layers. */
  layers?: number;
  except?: BodyId;
  sensors?: boolean;
  /**
   * Whether a one-way shape stops a cast only where it would stop a body, and gives `collideShape`
   * only the contacts on its solid side. By default it is a shape like any other.
   */
  oneWay?: boolean;
  /** True for only dynamic bodies, false for only the others. */
  dynamic?: boolean;
}

export interface PlacedShape<S extends Space> {
  shape: AnyShape<S>;
  position: S["vector"];
  rotation?: S["rotation"];
}

export interface Hit<S extends Space> {
  body: BodyId;
  shape: ShapeId;
  /** The share of the travel at which they meet; 0 if they overlap from the start. */
  fraction: number;
  point: S["vector"];
  normal: S["vector"];
  /** On a mesh, a chain or a height field, the index of the triangle or segment. */
  facet?: number;
}

export interface Overlap {
  body: BodyId;
  shape: ShapeId;
  /** Negative by the depth if they overlap. */
  distance: number;
}

export interface ShapeContact<S extends Space> extends Overlap {
  /** The deepest or nearest point, on the shape that was found. */
  point: S["vector"];
  /** Out of the shape that was found. Moving by `normal × −distance` ends an overlap. */
  normal: S["vector"];
}

/** Something that happened in a step. More types may be added. */
export type PhysicsEvent<S extends Space> =
  | {
      /** In a sensor's events the sensor comes first. */
      type: "touchBegan" | "touchEnded" | "sensorEntered" | "sensorLeft";
      bodies: [BodyId, BodyId];
      shapes: [ShapeId, ShapeId];
    }
  | {
      type: "impact";
      bodies: [BodyId, BodyId];
      shapes: [ShapeId, ShapeId];
      point: S["vector"];
      /** From the first body towards the second. */
      normal: S["vector"];
      impulse: number;
    }
  | { type: "jointBroke"; joint: JointId }
  | { type: "stuck"; bodies: [BodyId, BodyId]; joint: JointId }
  | { type: "bondBroke"; bodies: [BodyId, BodyId]; point: S["vector"] }
  /** The body left the range of the world, and waits to be teleported. */
  | { type: "setAside"; body: BodyId };

export interface StepReport<S extends Space> {
  awakeBodies: number;
  /** The pairs of shapes that were solved. */
  touchingPairs: number;
  /** If pairs were dropped, the `pairLimit` that would have held them all. */
  pairsNeeded: number | null;
  /** The work, in contacts, that was added to keep loaded islands stiff. */
  refinementWork: number;
  /** Whether an island was left softer than its load called for: by the cap, or for its mortar or joints. */
  heldBack: boolean;
  events: PhysicsEvent<S>[];
}

export interface Progress<S extends Space> {
  /** A report for each step taken, of which there may be none. */
  steps: StepReport<S>[];
  /** The events of all those steps. */
  events: PhysicsEvent<S>[];
  /** How far time is into the next step. Pass it to `poses` for smooth motion. */
  fraction: number;
  /** The seconds given up because catching up would have passed `maxSteps`. */
  dropped: number;
}

/** All the state of a world at one moment, for any world from the same entry. */
export interface Snapshot {
  readonly byteLength: number;
}
