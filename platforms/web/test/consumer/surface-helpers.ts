// Uses all of ishigaki/three and ishigaki/dom in release 0.2. Later releases must compile it and pass
// it UNEDITED. It runs in a browser.
import * as solid from "ishigaki/3d";
import * as dom from "ishigaki/dom";
import * as lite from "ishigaki/lite";
import * as glue from "ishigaki/three";
import * as three from "three";

let checks = 0;
function near(what: string, actual: number, expected: number, tolerance = 0.05) {
  if (!(Math.abs(actual - expected) <= tolerance)) {
    throw Error(`failed: ${what} is ${actual}, not ${expected}`);
  }
  checks++;
}

function addElement(parent: Element, style: string) {
  const element = parent.appendChild(document.createElement("div"));
  element.style.cssText = style;
  return element;
}

async function meshes() {
  const world = await solid.createWorld();
  const asMesh: glue.ShapeOfOptions = { scale: { x: 9, y: 1, z: 9 }, otherwise: "mesh" };
  world.addBody({ kind: "fixed", ...glue.shapeOf(world, new three.BoxGeometry(), asMesh) });
  const crate = new three.Mesh(new three.BoxGeometry());
  crate.position.y = 2;
  const heavy: glue.BodyForOptions = { mass: 3 };
  const body = glue.addBodyFor(world, crate, heavy);
  near("mass", world.body(body).mass, 3);

  const followers = new glue.Followers(world);
  const copies = new three.InstancedMesh(crate.geometry, crate.material, 1);
  followers.add(crate, body);
  followers.addInstances(copies, [body], [{ x: 2, y: 2, z: 2 }]);
  for (let step = 0; step < 120; step++) world.step();
  followers.update(1);
  followers.remove(crate);
  near("crate", crate.position.y, 1);
  near("copy", copies.instanceMatrix.array[13], 1);

  const lines = new glue.DebugLines(world);
  lines.update();
  lines.raycast();
  near("lines", +(lines.geometry.getAttribute("position").count >= 48), 1);
  lines.dispose();

  const controls = { enabled: true };
  const options: glue.DragOptions = {
    controls,
    filter: { dynamic: true },
    maxAcceleration: 50,
    onChange: (held: solid.BodyId | null) => near("held", +(held === null), 1),
  };
  const view = addElement(document.body, "width: 100px; height: 100px");
  const dragging: glue.Dragging = glue.dragBodies(
    world,
    new three.PerspectiveCamera(),
    view,
    options,
  );
  dragging.dispose();
  near("controls", +controls.enabled, 1);
}

async function elements() {
  const container = addElement(document.body, "width: 300px; height: 200px");
  const badge = addElement(container, "width: 40px; height: 20px");
  const create = (options: dom.PixelOptions) => lite.createWorld(options);
  const stage: dom.Stage<lite.World> = await dom.createStage(create, container);
  const options: dom.ElementOptions = {
    kind: "dynamic",
    position: { x: 150, y: 100 },
    rotation: 0,
    velocity: [0, 10],
    angularVelocity: 0,
    mass: 2,
    friction: 0.5,
    restitution: 0,
    damping: { linear: 0, angular: 1 },
  };
  stage.add(badge, options);
  stage.wake();
  const world: dom.StageWorld = stage.world;
  do await new Promise(requestAnimationFrame);
  while (!world.asleep);
  near("badge", world.body(stage.bodyOf(badge)!).position.y, 190, 1);
  stage.remove(badge);
  near("removed", +(stage.bodyOf(badge) === undefined), 1);
  stage.dispose();
  const refusal = await dom.createStage(create, null).catch((error: unknown) => error);
  near("refusal", +(refusal instanceof dom.PhysicsError), 1);
}

await meshes();
await elements();
console.log(`passed ${checks} checks`);
