// Uses the finer settings and readings of release 0.2. Later releases must compile it and pass it
// UNEDITED. It runs in node and in a browser.
import * as solid from "ishigaki/3d";

let checks = 0;
function near(what: string, actual: number | undefined, expected: number) {
  if (actual === undefined || !(Math.abs(actual - expected) <= 0.05)) {
    throw Error(`failed: ${what} is ${actual}, not ${expected}`);
  }
  checks++;
}

export async function report() {
  const world = await solid.createWorld({ gravity: [0, -10, 0], refinementCap: 0 });
  world.addBody({ kind: "fixed", shape: solid.cuboid([9, 1, 9]), position: [0, -1, 0] });
  const cube = solid.cuboid([0.5, 0.5, 0.5]);
  world.addBody({ shape: cube, mass: 1, position: [0, 0.5, 0] });
  const weight = world.addBody({ shape: cube, mass: 100, position: [0, 1.5, 0] });
  const { refinementWork, heldBack } = world.step();
  near("no refinement", refinementWork + +heldBack, 1);
  world.setRefinementCap("automatic");
  near("refinement", +(world.step().refinementWork > 0), 1);
  for (let step = 0; step < 60; step++) world.step();

  const [{ area, centerOfPressure, cracking }] = world.loads(weight);
  near("area", area, 1);
  near("centre of pressure", centerOfPressure?.y, 1);
  near("cracking", cracking, 0);

  const ball = { shape: solid.ball(1), mass: 5, position: [5, 5, 0], angularVelocity: [0, 3, 0] };
  const bodyB = world.addBody(ball);
  const { angularMomentum, setAside } = world.bodyDetails(bodyB);
  near("angular momentum", angularMomentum.y + +setAside, 6);
  const axes = { axis: [0, 1, 0], axle: [0, 0, 1] };
  const wheel = world.addJoint({ kind: "wheel", bodyB, anchor: [5, 5, 0], ...axes });
  world.updateJoint(wheel, { localAxle: [1, 0, 0] });
  near("axle", world.jointDetails(wheel).localAxle?.x, 1);

  const curve: solid.ArchCurve = { kind: "segmental", radius: 2, embrace: 2 };
  const arch = { kind: "arch", curve, thickness: 0.4, stones: 5, depth: 1 } as const;
  near(
    "stones",
    world.addStonework(arch).stones.filter(({ part }) => part === "voussoir").length,
    5,
  );
  return `passed ${checks} checks; hashes ${world.stateHash()}`;
}
