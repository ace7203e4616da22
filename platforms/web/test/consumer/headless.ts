// Uses every entry that needs no page.
import { createWorld, halfSpace } from "ishigaki/3d";
import { addBodyFor, Followers } from "ishigaki/three";
import { Mesh, SphereGeometry } from "three";
import { dropBalls } from "./engines.js";

/** As `dropBalls`, and a mesh of three.js too. */
export async function dropHeadless() {
  const world = await createWorld();
  const followers = new Followers(world);
  const mesh = new Mesh(new SphereGeometry(2)).translateY(5);
  world.addBody({ kind: "fixed", shape: halfSpace({ x: 0, y: 1, z: 0 }) });
  followers.add(mesh, addBodyFor(world, mesh));
  while (!world.asleep) world.step();
  followers.update();
  return { ...(await dropBalls()), three: mesh.position.y };
}
