// The plate, as a body and as a mesh, and the look of a mandarin.
import { capsule, cuboid, halfSpace, type World } from "ishigaki/3d";
import * as three from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export const PLATE = { height: 1.5, radius: 1.25 };
export const FRUIT_RADIUS = 0.2;
const SIDES = 16;
const UP = new three.Vector3(0, 1, 0);

/** A disc of crossed planks with a rim of capsules, on a stem. */
export function addPlate(world: World) {
  const { height, radius } = PLATE;
  const body = world.addBody({ kind: "fixed", shape: halfSpace(UP) });
  world.addShape(body, {
    shape: capsule(height / 2 - 0.15, 0.13),
    localPosition: { x: 0, y: height / 2, z: 0 },
  });
  const halfSide = radius * Math.tan(Math.PI / SIDES);
  for (let side = 0; side < SIDES; side++) {
    const turn = new three.Quaternion().setFromAxisAngle(UP, (2 * Math.PI * side) / SIDES);
    if (side < SIDES / 2) {
      const shape = cuboid({ x: halfSide, y: 0.04, z: radius });
      world.addShape(body, {
        shape,
        localPosition: { x: 0, y: height - 0.04, z: 0 },
        localRotation: turn,
      });
    }
    world.addShape(body, {
      shape: capsule(halfSide, 0.06),
      localPosition: new three.Vector3(0, height + 0.04, radius).applyQuaternion(turn),
      localRotation: turn.multiply(new three.Quaternion(0, 0, Math.SQRT1_2, Math.SQRT1_2)),
    });
  }
}

export function plateMesh() {
  const { height: y, radius: r } = PLATE;
  // prettier-ignore
  const profile = [
    [0.55, 0], [0.55, 0.03], [0.25, 0.08], [0.13, 0.22], [0.1, y / 2], [0.14, y - 0.3], [0.35, y - 0.12],
    [r - 0.05, y - 0.08], [r + 0.06, y + 0.02], [r + 0.04, y + 0.09], [r - 0.02, y + 0.09],
    [r - 0.1, y + 0.01], [r - 0.2, y], [0, y],
  ];
  const plate = new three.Mesh(
    new three.LatheGeometry(
      profile.map(([x, up]) => new three.Vector2(x, up)),
      48,
    ),
    new three.MeshPhongMaterial({ color: 0x35588f, shininess: 80 }),
  );
  plate.castShadow = plate.receiveShadow = true;
  return plate;
}

/** Slightly flat, with a dark stalk so that its turning shows. */
export function mandarinGeometry() {
  const peel = new three.SphereGeometry(1.03, 24, 16).scale(1, 0.93, 1);
  const stalk = new three.CylinderGeometry(0.05, 0.14, 0.1, 6).translate(0, 0.98, 0);
  for (const [part, shade] of [
    [peel, [1, 1, 1]],
    [stalk, [0.1, 0.45, 0.2]],
  ] as const) {
    const colours = Array.from({ length: part.attributes.position.count }, () => shade).flat();
    part.setAttribute("color", new three.Float32BufferAttribute(colours, 3));
  }
  return mergeGeometries([peel, stalk]);
}
