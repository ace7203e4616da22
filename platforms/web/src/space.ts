import { dimension } from "./dimension.js";

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Quat extends Vec3 {
  w: number;
}

export interface Space3 {
  vector: Vec3;
  rotation: Quat;
  angular: Vec3;
}

/** @internal */
export const space = dimension<Space3>("xyz", "xyzw", "xyz");
