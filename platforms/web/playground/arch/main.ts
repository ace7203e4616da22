import { createWorld } from "ishigaki/3d";
import * as three from "three";
import { amount, chosen, onClick, showAmounts } from "../shared/inputs.js";
import { empty, facetsOf, solid } from "../shared/meshes.js";
import { find, loop, scatter, show } from "../shared/page.js";
import { Stage } from "../shared/stage.js";
import { TABLE_HEIGHT, TiltTable, TOP } from "./table.js";
import { ThrustLine } from "./thrust.js";

/** Rough enough that the arch fails by hinges, and does not slide. */
const FRICTION = 1;

const world = await createWorld();
const wake = loop(frame);
const stage = new Stage(world, wake);
const slider = find<HTMLInputElement>("#tilt");
const stones = new three.Group();
const thrust = new ThrustLine();
const top = new three.BoxGeometry(2 * TOP.x, 2 * TOP.y, 2 * TOP.z).translate(0, -TOP.y, 0);
/** All that turns with the table. */
const tilting = new three.Group().add(solid(top, 0x8a5f3c), stones, thrust, stage.lines);
let table: TiltTable;

const inDegrees = (angle: number | null) =>
  angle === null ? "–" : `${three.MathUtils.radToDeg(angle).toFixed(1)}°`;

function tiltTo(degrees: string) {
  slider.value = degrees;
  showAmounts();
  wake();
}

function build() {
  const arch = { thickness: amount("thickness") / 100, stones: Number(chosen("stones")) };
  table = new TiltTable(world, { ...arch, friction: FRICTION });
  empty(stones);
  for (const [index, { body, hull }] of table.stones.entries()) {
    const lightness = 0.68 + 0.14 * scatter(index);
    const colour = new three.Color().setHSL(0.1, 0.35, lightness, three.SRGBColorSpace);
    const mesh = solid(facetsOf(world, hull!), colour);
    stones.add(mesh);
    stage.followers.add(mesh, body);
  }
  tiltTo("0");
}

function verdict({ limit, fellAt }: TiltTable) {
  if (limit === null) return "Too thin: no line of thrust fits, even on the level.";
  if (fellAt === null) return `It stands. Theory says that it will up to ${inDegrees(limit)}.`;
  return `It gave way at ${inDegrees(fellAt)}. Theory says ${inDegrees(limit)}.`;
}

function frame(seconds: number) {
  const target = three.MathUtils.degToRad(amount("tilt"));
  const { fraction } = world.advance(seconds, () => table.turnTowards(target));

  // The world is in the table's frame, so the stones are placed first and the table is turned after.
  tilting.position.y = tilting.rotation.z = 0;
  stage.followers.update(fraction);
  tilting.position.y = TABLE_HEIGHT;
  tilting.rotation.z = -table.tilt;

  thrust.visible = table.fellAt === null;
  if (thrust.visible) show({ hinges: thrust.trace(world.loads()) });
  stage.render();
  show({ tilted: inDegrees(table.tilt), limit: inDegrees(table.limit) });
  show({ fell: inDegrees(table.fellAt), status: verdict(table) });
  return !world.asleep || (table.fellAt === null && table.tilt !== target);
}

function trestle() {
  const outline = [
    [-0.7, 0],
    [0.7, 0],
    [0, TABLE_HEIGHT - 2 * TOP.y],
  ];
  const side = new three.Shape(outline.map(([x, y]) => new three.Vector2(x, y)));
  const prism = new three.ExtrudeGeometry(side, { depth: TOP.z, bevelEnabled: false });
  return solid(prism.translate(0, 0, -TOP.z / 2), 0x4a4640);
}

onClick("topple", () => {
  if (table.fellAt !== null) build();
  tiltTo(slider.max);
});
onClick("reset", build);
find("#thickness").addEventListener("input", build);
find("#stones").addEventListener("change", build);
stage.orbitByKeys();
stage.addGround(0xc9c3b2);
stage.scene.add(tilting, trestle());
stage.narrowest = 1.25;
stage.frame(2, 2.95, { tilt: 1.42, turn: 0.2 });
build();
