// The plate on its stem, and the look of a mandarin.
import * as three from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export const PLATE = { height: 1.5, radius: 1.25 };
export const FRUIT_RADIUS = 0.2;

/** It is also the plate's shape in the world. */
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
