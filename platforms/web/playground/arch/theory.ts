// Limit analysis of a semicircular arch on a slope. It knows nothing of the engine.
//
// By Heyman's safe theorem, an arch stands if some line of thrust lies within its stones. The
// reaction at one foot fixes that line, so a linear program over the reaction finds the steepest
// slope. Lengths are in radii of the centre line, and forces in the weight of one stone.
import { type Constraint, greaterEq, solve } from "yalps";

export interface Arch {
  /** Over the radius of the centre line. */
  thickness: number;
  stones: number;
  friction: number;
}

/** A force, with its anticlockwise moment about the centre of the arch. */
type Wrench = [x: number, y: number, moment: number];

/** Each of the four is at least 0 if the joint at `angle` can pass on a wrench from its right. */
function margins({ thickness, friction }: Arch, angle: number, [x, y, moment]: Wrench) {
  const pressure = y * Math.cos(angle) - x * Math.sin(angle);
  const shear = x * Math.cos(angle) + y * Math.sin(angle);
  // The thrust crosses the joint at the radius moment / pressure.
  return [
    moment - pressure * (1 - thickness / 2),
    pressure * (1 + thickness / 2) - moment,
    friction * pressure - shear,
    friction * pressure + shear,
  ];
}

/** The tilt at which the arch falls, in radians, or `null` if it cannot stand even on the level. */
export function limitingTilt(arch: Arch) {
  const wedge = Math.PI / arch.stones;
  // How far out the centroid of a straight-sided stone lies.
  const reach = (1 + arch.thickness ** 2 / 12) * Math.cos(wedge / 2);
  const weight: Wrench = [0, 0, 0];
  // What one unit of each unknown adds to the thrust. None may be negative, hence both ways along x.
  const unknowns: Record<string, Wrench> = {
    outwards: [1, 0, 0],
    inwards: [-1, 0, 0],
    upwards: [0, 1, 0],
    moment: [0, 0, 1],
    slope: [0, 0, 0],
  };

  const constraints: Record<string, Constraint> = {};
  const variables: Record<string, Record<string, number>> = { slope: { steepness: 1 } };
  for (let joint = 0; joint <= arch.stones; joint++) {
    const angle = joint * wedge;
    for (const [way, margin] of margins(arch, angle, weight).entries()) {
      constraints[`${joint} ${way}`] = greaterEq(-margin);
      for (const [name, wrench] of Object.entries(unknowns)) {
        (variables[name] ??= {})[`${joint} ${way}`] = margins(arch, angle, wrench)[way];
      }
    }
    // The next stone adds its weight, and `slope` times as much towards +x.
    weight[1] -= 1;
    weight[2] -= reach * Math.cos(angle + wedge / 2);
    unknowns.slope[0] += 1;
    unknowns.slope[2] -= reach * Math.sin(angle + wedge / 2);
  }
  const { status, result } = solve({ objective: "steepness", constraints, variables });
  return status === "optimal" ? Math.atan(result) : null;
}
