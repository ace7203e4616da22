// A level green among hills, as one height field, with a ramp and some trees.
import type { World } from "ishigaki/3d";
import { addBodyFor } from "ishigaki/three";
import * as three from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { facetsOf, solid } from "../shared/meshes.js";
import { scatter } from "../shared/page.js";

const COLUMNS = 57;
const SPACING = 2.5;
const HALF_WIDTH = ((COLUMNS - 1) * SPACING) / 2;
const { smoothstep } = three.MathUtils;

export function heightAt(x: number, z: number) {
  const out = Math.hypot(x, z);
  const hills = 2.2 * Math.sin(x / 8 + 1) * Math.cos(z / 9) + 0.6 * Math.sin(x / 3.7 - z / 4.3);
  const rim = (13 + 3 * hills) * smoothstep(out, 42, 78);
  return (hills + 1.2) * smoothstep(out, 15, 28) + rim;
}

function addGround(world: World) {
  const along = (index: number) => index * SPACING - HALF_WIDTH;
  const heights = Array.from({ length: COLUMNS ** 2 }, (_, at) =>
    heightAt(along(at % COLUMNS), along(Math.floor(at / COLUMNS))),
  );
  const spacing: [number, number] = [SPACING, SPACING];
  const shape = world.addGeometry({ kind: "heightField", heights, columns: COLUMNS, spacing });
  const ground = solid(facetsOf(world, shape), 0xffffff);
  ground.position.set(-HALF_WIDTH, 0, -HALF_WIDTH);
  world.addBody({ kind: "fixed", shape, position: ground.position, friction: 1 });

  // Each triangle has a shade of its own, so that speed shows on level ground.
  const { position } = ground.geometry.attributes;
  const colours = Array.from({ length: position.count }, (_, corner) => {
    const hue = 0.24 - 0.1 * smoothstep(position.getY(corner), 0, 14);
    const lightness = 0.54 + 0.035 * scatter(Math.floor(corner / 3) ** 2);
    return new three.Color().setHSL(hue, 0.3, lightness, three.SRGBColorSpace).toArray();
  });
  ground.geometry.setAttribute("color", new three.Float32BufferAttribute(colours.flat(), 3));
  ground.material.vertexColors = true;
  ground.castShadow = false;
  return ground;
}

function addWood(world: World) {
  const cones = Array.from({ length: 44 }, (_, index) => {
    const foot = new three.Vector3().setFromCylindricalCoords(22 + 0.8 * index, index * 2.4, 0);
    const height = 3.5 + 2.5 * scatter(index, 0.4142);
    const middle = heightAt(foot.x, foot.z) + 0.42 * height;
    return new three.ConeGeometry(0.27 * height, height, 7).translate(foot.x, middle, foot.z);
  });
  const wood = solid(mergeGeometries(cones), 0x4c7a55);
  wood.material.flatShading = true;
  addBodyFor(world, wood, { kind: "fixed" });
  return wood;
}

function addRamp(world: World) {
  const ramp = solid(new three.BoxGeometry(6, 1.6, 4), 0xcdb48c);
  ramp.position.set(7, -0.2, -7.5);
  ramp.rotation.z = 0.22;
  addBodyFor(world, ramp, { kind: "fixed", friction: 1 });
  return ramp;
}

export const addTerrain = (world: World) =>
  new three.Group().add(addGround(world), addWood(world), addRamp(world));
