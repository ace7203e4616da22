import type * as M from "../masonry.js";
import { checkStoneOptions, checkUnplaced, layBricks, layStones, readCuts } from "../masonry.js";
import { type Finding, type Load, readFinding, readLoads } from "../statics.js";
import type { AnyStructure, Structure } from "../structures.js";
import type * as T from "../types.js";
import { id, ifDefined } from "../writers.js";
import { Characters } from "./characters.js";

/** Structures, mortar and loads. */
export class Masonry<S extends T.Space> extends Characters<S> {
  /**
   * Builds a structure of boxes, and returns its bricks from the bottom up. A `shape`, `position` or
   * `rotation` among the options is ignored: the structure decides those.
   */
  addMasonry(structure: Structure<T.Input<S>>, options: M.StoneInput<S> = {}): M.Brick<S>[] {
    return layBricks(this, this.setOut(structure, options), options);
  }

  /** Builds any structure, of boxes or of cut stones, and adds the hulls that those need. */
  addStonework(structure: AnyStructure<T.Input<S>>, options: M.StoneInput<S> = {}): M.Stonework<S> {
    checkUnplaced(options);
    return layStones(this, this.setOut(structure, options), options);
  }

  /** @internal */
  private setOut(structure: unknown, options: unknown) {
    checkStoneOptions(options, this.write.body);
    const results = this.engine().call("set_out", { structure: this.write.structure }, structure);
    return readCuts<S>(results, this.read);
  }

  /** Lays mortar between all bodies that lie face to face, and returns the number of bonds. */
  bondTouching(mortar: T.Mortar | T.MortarPreset): number {
    return this.engine().call("bond_touching", { mortar: this.write.mortar }, mortar).number();
  }

  /** Lays mortar between two bodies, which must lie face to face. */
  bond(bodyA: T.BodyId, bodyB: T.BodyId, mortar: T.Mortar | T.MortarPreset): void {
    const parameters = { bodyA: id, bodyB: id, mortar: this.write.mortar };
    this.engine().call("bond", parameters, bodyA, bodyB, mortar);
  }

  /** The number of bonds that have not broken. */
  get bondCount(): number {
    return this.engine().call("bond_count").number();
  }

  /**
   * Solves the loads on all bodies that are at rest, without moving any, so that a structure neither
   * dips at the start nor lurches when it is first hit. It takes as long as 30 steps.
   */
  settle(): void {
    this.engine().call("settle");
  }

  /** As `settle`, and then puts to sleep all that would stay where it is. */
  settleAsleep(): void {
    this.engine().call("settle_asleep");
  }

  /**
   * Each contact that bears a load or is bonded, once, asleep or not. Given a `body`, only those on it,
   * and it is the first body of each.
   */
  loads(body?: T.BodyId): Load<S>[] {
    return readLoads<S>(this.engine().call("loads", { body: ifDefined(id) }, body), this.read);
  }

  /** The shapes that overlap, and the dynamic bodies that rest on nothing. It changes nothing. */
  preflight(): Finding[] {
    return this.engine().call("preflight").rest(readFinding);
  }
}
