import type * as C from "./characters.js";
import { BODY_KINDS, type Dimension } from "./dimension.js";
import { Engine } from "./engine.js";
import type { Geometry, GeometryOptions, Points } from "./geometry.js";
import { load } from "./loading.js";
import type * as M from "./masonry.js";
import { layBricks, layStones, readCuts } from "./masonry.js";
import { type Finding, type Load, readFinding, readLoads } from "./statics.js";
import type { AnyStructure, Structure } from "./structures.js";
import type * as T from "./types.js";
import { boolean, count, id, ifDefined, number, optional, refuse } from "./writers.js";

const saved = new WeakMap<T.Snapshot, [memory: Uint8Array, timeStep: number]>();

/** @internal What a world's constructor takes. */
export async function start<S extends T.Space>(space: Dimension<S>, options: T.WorldOptions<S>) {
  space.write.world([], options, "options");
  return [new Engine(...(await load(options.wasm))), space, options] as const;
}

/**
 * Bodies and joints, and the time that passes for them. Make one with `createWorld`.
 * A call with a bad argument throws a `PhysicsError` and changes nothing.
 */
export class World<S extends T.Space> {
  /** @internal */
  protected readonly engine: Engine;
  readonly #read: Dimension<S>["read"];
  readonly #write: Dimension<S>["write"];
  #timeStep: number;
  #poses = new Float32Array();

  /** @internal */
  constructor(engine: Engine, space: Dimension<S>, options: T.WorldOptions<S>) {
    const { lengthUnit, gravity, bounceThreshold, sleeping, preset, pairLimit } = options;
    const { timeStep = 1 / 60, maxSteps = 4, refinementCap } = options;
    this.engine = engine;
    this.#read = space.read;
    this.#write = space.write;
    this.#timeStep = timeStep;
    engine.call("set_clock", { timeStep: number, maxSteps: count }, timeStep, maxSteps);
    if (lengthUnit !== undefined)
      engine.call("set_length_unit", { lengthUnit: number }, lengthUnit);
    if (bounceThreshold !== undefined) {
      engine.call("set_bounce_threshold", { bounceThreshold: number }, bounceThreshold);
    }
    if (gravity !== undefined) this.setGravity(gravity);
    if (sleeping !== undefined) this.setSleeping(sleeping);
    if (preset !== undefined) this.setPreset(preset);
    if (pairLimit !== undefined) this.setPairLimit(pairLimit);
    if (refinementCap !== undefined) this.setRefinementCap(refinementCap);
  }

  /** Changes gravity, and wakes everything if it differs. */
  setGravity(gravity: S["vector"]): void {
    this.engine.call("set_gravity", { gravity: this.#write.vector }, gravity);
  }

  setSleeping(sleeping: boolean): void {
    this.engine.call("set_sleeping", { sleeping: boolean }, sleeping);
  }

  setPreset(preset: T.Preset): void {
    this.engine.call("set_preset", { preset: this.#write.preset }, preset);
  }

  setPairLimit(pairLimit: number): void {
    this.engine.call("set_pair_limit", { pairLimit: count }, pairLimit);
  }

  setRefinementCap(cap: T.RefinementCap): void {
    const automatic = cap === "automatic";
    // The largest count is more than any step can ask for.
    const work = automatic ? 0 : cap === Infinity ? 2 ** 32 - 1 : cap;
    const parameters = { automatic: boolean, refinementCap: count };
    this.engine.call("set_refinement_cap", parameters, automatic, work);
  }

  /** Takes one step, by default of `timeStep` seconds. */
  step(seconds: number = this.#timeStep): T.StepReport<S> {
    const results = this.engine.call("step", { seconds: number }, seconds);
    return {
      awakeBodies: results.number(),
      touchingPairs: results.number(),
      pairsNeeded: results.optional(() => results.number()),
      refinementWork: results.number(),
      heldBack: results.number() !== 0,
      events: results.rest(this.#read.event),
    };
  }

  /**
   * Lets real time pass in whole steps, so that motion is the same at any frame rate.
   * Forces last one step: apply them in `beforeStep`.
   */
  advance(seconds: number, beforeStep?: () => void): T.Progress<S> {
    if (beforeStep !== undefined && typeof beforeStep !== "function") {
      refuse("beforeStep", beforeStep, "a function");
    }
    const [length, dropped, fraction] = this.engine.call(
      "tick",
      { seconds: number },
      seconds,
    ).numbers;
    const steps = Array.from({ length }, () => {
      beforeStep?.();
      return this.step();
    });
    return { steps, events: steps.flatMap((step) => step.events), fraction, dropped };
  }

  /**
   * Every body's pose, starting at `indexOf(body) * POSE_LENGTH`, a `fraction` of the way through
   * the last step. Gaps left by removed bodies hold NaN. The array is not part of wasm's memory,
   * so it is always safe to read; the next call writes into it again if the length is the same.
   */
  poses(fraction = 1): Float32Array {
    const { numbers } = this.engine.call("poses", { fraction: number }, fraction);
    if (this.#poses.length !== numbers.length) this.#poses = new Float32Array(numbers.length);
    this.#poses.set(numbers);
    return this.#poses;
  }

  get bodyCount(): number {
    return this.engine.call("status").numbers[0];
  }

  /** Whether nothing will move until you change something. */
  get asleep(): boolean {
    return this.engine.call("status").numbers[1] !== 0;
  }

  addBody(options: T.BodyOptions<S>): T.BodyId {
    return this.engine.call("add_body", { body: this.#write.body }, options).number();
  }

  /** Removes a body with its shapes and joints. */
  removeBody(body: T.BodyId): void {
    this.engine.call("remove_body", { body: id }, body);
  }

  hasBody(body: T.BodyId): boolean {
    return this.engine.call("has_body", { body: id }, body).boolean();
  }

  body(body: T.BodyId): T.BodyState<S> {
    const results = this.engine.call("body", { body: id }, body);
    const { vector, rotation, angular } = this.#read;
    return {
      kind: BODY_KINDS[results.number()],
      position: vector(results),
      rotation: rotation(results),
      velocity: vector(results),
      angularVelocity: angular(results),
      centerOfMass: vector(results),
      mass: results.number(),
      asleep: results.boolean(),
      shapes: results.rest((r) => r.number()),
    };
  }

  bodies(): T.BodyId[] {
    return [...this.engine.call("bodies", { awake: boolean }, false).numbers] as T.BodyId[];
  }

  awakeBodies(): T.BodyId[] {
    return [...this.engine.call("bodies", { awake: boolean }, true).numbers] as T.BodyId[];
  }

  /** Where a body touched others at the end of the last step, asleep or not. */
  contacts(body: T.BodyId): T.Contact<S>[] {
    const { vector } = this.#read;
    return this.engine.call("contacts", { body: id }, body).rest((r) => ({
      other: r.number(),
      shapes: r.pair(),
      normal: vector(r),
      force: vector(r),
      bonded: r.boolean(),
      points: Array.from({ length: r.number() }, () => vector(r)),
    }));
  }

  /** Puts a body somewhere else at once. It keeps its velocity, and meets nothing on the way. */
  teleport(body: T.BodyId, to: T.Placement<S>): void {
    this.engine.call("teleport", { body: id, to: this.#write.placement }, body, to);
  }

  /**
   * Moves a kinematic body there in the course of the next step, pushing what is in its way and
   * carrying what rides on it. It arrives exactly, and then stands still. With `advance`, call it in
   * `beforeStep`.
   */
  moveTo(body: T.BodyId, to: T.Placement<S>): void {
    this.engine.call("move_to", { body: id, to: this.#write.placement }, body, to);
  }

  setVelocity(body: T.BodyId, velocity: S["vector"]): void {
    this.engine.call("set_velocity", { body: id, velocity: this.#write.vector }, body, velocity);
  }

  setAngularVelocity(body: T.BodyId, spin: S["angular"]): void {
    this.engine.call("set_angular_velocity", { body: id, spin: this.#write.angular }, body, spin);
  }

  setKind(body: T.BodyId, kind: T.BodyKind): void {
    this.engine.call("set_kind", { body: id, kind: this.#write.kind }, body, kind);
  }

  /** With `null`, the densities decide. */
  setMass(body: T.BodyId, mass: number | null): void {
    this.engine.call("set_mass", { body: id, mass: optional(number) }, body, mass);
  }

  setDamping(body: T.BodyId, damping: T.Damping): void {
    this.engine.call("set_damping", { body: id, damping: this.#write.damping }, body, damping);
  }

  setGravityScale(body: T.BodyId, scale: number): void {
    this.engine.call("set_gravity_scale", { body: id, scale: number }, body, scale);
  }

  /** The joints that the body has made stay. */
  setSticky(body: T.BodyId, sticky: T.Sticky | null): void {
    const parameters = { body: id, sticky: optional(this.#write.sticky) };
    this.engine.call("set_sticky", parameters, body, sticky);
  }

  lockRotation(body: T.BodyId, locked: boolean): void {
    this.engine.call("lock_rotation", { body: id, locked: boolean }, body, locked);
  }

  /** Switches collision between two bodies off, or on again. It lasts until either is removed. */
  setPairCollides(bodyA: T.BodyId, bodyB: T.BodyId, collides: boolean): void {
    const parameters = { bodyA: id, bodyB: id, collides: boolean };
    this.engine.call("set_pair_collides", parameters, bodyA, bodyB, collides);
  }

  /** False if `setPairCollides` has switched it off. It does not look at layers or joints. */
  pairCollides(bodyA: T.BodyId, bodyB: T.BodyId): boolean {
    return this.engine.call("pair_collides", { bodyA: id, bodyB: id }, bodyA, bodyB).boolean();
  }

  /** Changes wake a body by themselves; this keeps it awake for another half second. */
  wake(body: T.BodyId): void {
    this.engine.call("wake", { body: id }, body);
  }

  /** At a point of the world, or else through the centre of mass. */
  applyImpulse(body: T.BodyId, impulse: S["vector"], point?: S["vector"]): void {
    const { vector } = this.#write;
    const parameters = { body: id, impulse: vector, point: optional(vector) };
    this.engine.call("apply_impulse", parameters, body, impulse, point);
  }

  /** For the next step only; at a point of the world, or else through the centre of mass. */
  applyForce(body: T.BodyId, force: S["vector"], point?: S["vector"]): void {
    const { vector } = this.#write;
    const parameters = { body: id, force: vector, point: optional(vector) };
    this.engine.call("apply_force", parameters, body, force, point);
  }

  applyAngularImpulse(body: T.BodyId, impulse: S["angular"]): void {
    const parameters = { body: id, impulse: this.#write.angular };
    this.engine.call("apply_angular_impulse", parameters, body, impulse);
  }

  /** For the next step only. */
  applyTorque(body: T.BodyId, torque: S["angular"]): void {
    this.engine.call("apply_torque", { body: id, torque: this.#write.angular }, body, torque);
  }

  /** Builds and keeps a hull, a mesh, a height field, or in 2D an outline or a chain. */
  addGeometry(options: GeometryOptions<S>): Geometry {
    const results = this.engine.call("add_geometry", { geometry: this.#write.geometry }, options);
    return { kind: "geometry", id: results.number() };
  }

  /** Adds the convex hull of any cloud of points, in the frame that they are in: a polygon in 2D. */
  addHull(points: Points<S>): Geometry {
    return this.addGeometry({ kind: "hull", points });
  }

  /** Adds a mesh for fixed and kinematic bodies, solid from both sides. */
  addMesh(vertices: Points<S>, indices?: ArrayLike<number> | null): Geometry {
    return this.addGeometry({ kind: "mesh", vertices, indices });
  }

  geometries(): Geometry[] {
    return this.engine.call("geometries").rest((r) => ({ kind: "geometry", id: r.number() }));
  }

  /** Frees geometry that no body has a shape of. */
  removeGeometry(geometry: Geometry): void {
    this.engine.call("remove_geometry", { geometry: this.#write.shape }, geometry);
  }

  /** For drawing: the corners of each triangle, or in 2D the ends of each edge, in its own frame. */
  facets(geometry: Geometry): Float32Array {
    return new Float32Array(
      this.engine.call("facets", { geometry: this.#write.shape }, geometry).numbers,
    );
  }

  /** Gives a body another shape. Its mass and inertia follow. */
  addShape(body: T.BodyId, options: T.ShapeOptions<S>): T.ShapeId {
    const parameters = { body: id, options: this.#write.newShape };
    return this.engine.call("add_shape", parameters, body, options).number();
  }

  /** Changes a shape's size, place, material or layers. */
  updateShape(shape: T.ShapeId, changes: Partial<T.ShapeOptions<S>>): void {
    const parameters = { shape: id, changes: this.#write.shapeChanges };
    this.engine.call("update_shape", parameters, shape, changes);
  }

  /** Removes a shape from a body that has others. */
  removeShape(shape: T.ShapeId): void {
    this.engine.call("remove_shape", { shape: id }, shape);
  }

  /** Joins two bodies, as they are placed now. */
  addJoint(options: T.JointOptions<S>): T.JointId {
    return this.engine.call("add_joint", { joint: this.#write.joint }, options).number();
  }

  /** Changes the settings that are given, keeps the others, and wakes the bodies. */
  updateJoint(joint: T.JointId, changes: T.JointChanges<S>): void {
    const parameters = { joint: id, changes: this.#write.jointChanges };
    this.engine.call("update_joint", parameters, joint, changes);
  }

  removeJoint(joint: T.JointId): void {
    this.engine.call("remove_joint", { joint: id }, joint);
  }

  hasJoint(joint: T.JointId): boolean {
    return this.engine.call("has_joint", { joint: id }, joint).boolean();
  }

  joint(joint: T.JointId): T.JointState<S> {
    const results = this.engine.call("joint", { joint: id }, joint);
    const { vector, rotation, angular } = this.#read;
    const measure = () => results.optional(() => results.number());
    return {
      bodyA: results.optional(() => results.number<T.BodyId>()),
      bodyB: results.number(),
      anchors: [vector(results), vector(results)],
      force: vector(results),
      torque: angular(results),
      angle: measure(),
      position: measure(),
      reference: results.optional(() => rotation(results)),
      swing: measure(),
      steeringAngle: measure(),
    };
  }

  joints(): T.JointId[] {
    return [...this.engine.call("joints").numbers] as T.JointId[];
  }

  /** The bodies that any number of joints lead to from `body`, itself first. */
  joinedGroup(body: T.BodyId): T.BodyId[] {
    return [...this.engine.call("joined_group", { body: id }, body).numbers] as T.BodyId[];
  }

  /**
   * Adds an upright capsule that walks, jumps, climbs steps, rides platforms and pushes things. Every
   * step moves it. It is a kinematic body with its origin at its feet: read, teleport and remove it as one.
   */
  addCharacter(options: C.CharacterOptions<S>): T.BodyId {
    return this.engine
      .call("add_character", { character: this.#write.character }, options)
      .number();
  }

  /**
   * Says what a character is to do until the next call. A `jump` is made once, in the next step, and a
   * `dropThrough` lasts for that step at least.
   */
  steerCharacter(body: T.BodyId, input: C.CharacterInput<S>): void {
    const parameters = { body: id, input: this.#write.characterInput };
    this.engine.call("steer_character", parameters, body, input);
  }

  /** Takes a character off the ground with this velocity: for a double jump, a springboard or a blast. */
  launchCharacter(body: T.BodyId, velocity: S["vector"]): void {
    this.engine.call(
      "launch_character",
      { body: id, velocity: this.#write.vector },
      body,
      velocity,
    );
  }

  /** Changes the settings that are given, and keeps the others. */
  updateCharacter(body: T.BodyId, changes: C.CharacterSettings<S>): void {
    const parameters = { body: id, changes: this.#write.characterChanges };
    this.engine.call("update_character", parameters, body, changes);
  }

  characters(): T.BodyId[] {
    return [...this.engine.call("characters").numbers] as T.BodyId[];
  }

  character(body: T.BodyId): C.CharacterState<S> {
    const results = this.engine.call("character", { body: id }, body);
    const { vector, angular } = this.#read;
    return {
      velocity: vector(results),
      crouching: results.boolean(),
      crushed: results.boolean(),
      ground: results.optional(() => ({
        body: results.number(),
        shape: results.number(),
        point: vector(results),
        normal: vector(results),
        velocity: vector(results),
        angularVelocity: angular(results),
      })),
    };
  }

  /** Builds a structure of boxes, and returns its bricks from the bottom up. */
  addMasonry(structure: Structure<S>, options: M.StoneOptions<S> = {}): M.Brick<S>[] {
    return layBricks(this, this.#setOut(structure), options);
  }

  /** Builds any structure, of boxes or of cut stones, and adds the hulls that those need. */
  addStonework(structure: AnyStructure<S>, options: M.StoneOptions<S> = {}): M.Stonework<S> {
    return layStones(this, this.#setOut(structure), options);
  }

  #setOut(structure: unknown) {
    const results = this.engine.call("set_out", { structure: this.#write.structure }, structure);
    return readCuts<S>(results, this.#read);
  }

  /** Lays mortar between all bodies that lie face to face, and returns the number of bonds. */
  bondTouching(mortar: T.Mortar | T.MortarPreset): number {
    return this.engine.call("bond_touching", { mortar: this.#write.mortar }, mortar).number();
  }

  /** Lays mortar between two bodies, which must lie face to face. */
  bond(bodyA: T.BodyId, bodyB: T.BodyId, mortar: T.Mortar | T.MortarPreset): void {
    const parameters = { bodyA: id, bodyB: id, mortar: this.#write.mortar };
    this.engine.call("bond", parameters, bodyA, bodyB, mortar);
  }

  /** The number of bonds that have not broken. */
  get bondCount(): number {
    return this.engine.call("bond_count").number();
  }

  /**
   * Solves the loads on all bodies that are at rest, without moving any, so that a structure neither
   * dips at the start nor lurches when it is first hit. It takes as long as 30 steps.
   */
  settle(): void {
    this.engine.call("settle");
  }

  /** As `settle`, and then puts to sleep all that would stay where it is. */
  settleAsleep(): void {
    this.engine.call("settle_asleep");
  }

  /**
   * Each contact that bears a load or is bonded, once, asleep or not. Given a `body`, only those on it,
   * and it is the first body of each.
   */
  loads(body?: T.BodyId): Load<S>[] {
    return readLoads<S>(this.engine.call("loads", { body: ifDefined(id) }, body), this.#read);
  }

  /** The shapes that overlap, and the dynamic bodies that rest on nothing. It changes nothing. */
  preflight(): Finding[] {
    return this.engine.call("preflight").rest(readFinding);
  }

  /** The first shape on the line from `origin` to `origin + travel`. */
  castRay(query: { origin: S["vector"]; travel: S["vector"] } & T.Filter): T.Hit<S> | null {
    const results = this.engine.call("cast_ray", { query: this.#write.ray }, query);
    return results.optional(() => this.#read.hit(results));
  }

  /** Every shape on that line, nearest first. Each comes once, and so does a mesh. */
  castRayAll(query: { origin: S["vector"]; travel: S["vector"] } & T.Filter): T.Hit<S>[] {
    return this.engine.call("cast_ray_all", { query: this.#write.ray }, query).rest(this.#read.hit);
  }

  /** The first shape that `shape` meets as it moves by `travel`, without turning. */
  castShape(query: T.PlacedShape<S> & { travel: S["vector"] } & T.Filter): T.Hit<S> | null {
    const results = this.engine.call("cast_shape", { query: this.#write.cast }, query);
    return results.optional(() => this.#read.hit(results));
  }

  /** Every shape that such a cast meets, nearest first. */
  castShapeAll(query: T.PlacedShape<S> & { travel: S["vector"] } & T.Filter): T.Hit<S>[] {
    const results = this.engine.call("cast_shape_all", { query: this.#write.cast }, query);
    return results.rest(this.#read.hit);
  }

  /** The shapes that contain `point`, or come `within` a distance of it. */
  pick(query: { point: S["vector"]; within?: number } & T.Filter): T.Overlap[] {
    return this.engine.call("pick", { query: this.#write.pick }, query).rest(this.#read.overlap);
  }

  /** The shapes that overlap `shape`, or come `within` a distance of it. */
  overlapping(query: T.PlacedShape<S> & { within?: number } & T.Filter): T.Overlap[] {
    const results = this.engine.call("overlapping", { query: this.#write.overlap }, query);
    return results.rest(this.#read.overlap);
  }

  /** As `overlapping`, with a point and a normal. A mesh or an outline gives one for each facet or piece. */
  collideShape(query: T.PlacedShape<S> & { within?: number } & T.Filter): T.ShapeContact<S>[] {
    const { overlap, vector } = this.#read;
    const results = this.engine.call("collide_shape", { query: this.#write.overlap }, query);
    return results.rest((r) => ({ ...overlap(r), point: vector(r), normal: vector(r) }));
  }

  /** Pushes bodies away from `center`, fading to nothing at `radius`. Returns how many it hit. */
  blast(options: { center: S["vector"]; radius: number; impulse: number } & T.Filter): number {
    return this.engine.call("blast", { options: this.#write.blast }, options).number();
  }

  /** Copies the world. After `restore`, the same calls give the same bits, ids and events. */
  snapshot(): T.Snapshot {
    const memory = this.engine.save();
    const snapshot = { byteLength: memory.length };
    saved.set(snapshot, [memory, this.#timeStep]);
    return snapshot;
  }

  restore(snapshot: T.Snapshot): void {
    const [memory, timeStep] =
      saved.get(snapshot) ?? refuse("snapshot", snapshot, "one that this entry's snapshot() made");
    this.engine.restore(memory);
    this.#timeStep = timeStep;
  }

  /** All of the world but its `timeStep` and `maxSteps`, to keep or to send. Rust reads and writes the same bytes. */
  toBytes(options: T.SaveOptions = {}): Uint8Array {
    const { engine } = this;
    const bytes = engine.bytesAt(engine.call("to_bytes", { options: this.#write.saving }, options));
    const copy = bytes.slice();
    engine.call("forget_bytes");
    return copy;
  }

  /** Becomes the world that some bytes hold, ids and settings included. They may come from anywhere. */
  loadBytes(bytes: Uint8Array | ArrayBuffer): T.Loaded {
    const { engine } = this;
    const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!(view instanceof Uint8Array)) refuse("bytes", bytes, "a Uint8Array or an ArrayBuffer");
    engine.bytesAt(engine.call("make_room_for_bytes", { length: count }, view.length)).set(view);
    return { exact: engine.call("load_bytes").boolean() };
  }

  /** 16 hex digits that are the same on every platform for worlds that agree. */
  stateHash(): string {
    const halves = this.engine.call("state_hash").pair();
    return halves.map((half) => half.toString(16).padStart(8, "0")).join("");
  }

  /** Removes all bodies and joints. Settings and geometry are kept, and old ids stay invalid. */
  clear(): void {
    this.engine.call("clear");
  }

  /** Lets go of the world's memory. Any later call but this one throws. */
  dispose(): void {
    this.engine.dispose();
  }
}
