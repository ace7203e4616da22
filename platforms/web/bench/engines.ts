// Each engine, with its default solver settings. Rapier is its SIMD build, the fastest on npm.
import rapier2 from "@dimforge/rapier2d-simd-compat";
import rapier3 from "@dimforge/rapier3d-simd-compat";
import * as cannon from "cannon-es";
import * as flat from "ishigaki/2d";
import * as solid from "ishigaki/3d";
import Matter from "matter-js";
import { DT, type Engine, FRICTION, GRAVITY, type Item } from "./scenes.js";

await Promise.all([rapier2.init(), rapier3.init()]);
const DOWN = { x: 0, y: -GRAVITY, z: 0 };

const options = ({ fixed, size, position, velocity, density }: Item) => ({
  kind: fixed ? ("fixed" as const) : ("dynamic" as const),
  shape: typeof size === "number" ? solid.ball(size) : solid.cuboid(size),
  friction: FRICTION,
  position,
  velocity,
  density,
});

/** With no `refinementCap`, the default one. */
export function ishigaki2d(refinementCap?: number): Engine {
  return async (items) => {
    const world = await flat.createWorld({ sleeping: false, refinementCap });
    const bodies = items.map((item) => world.addBody(options(item)));
    return {
      step: () => world.step(),
      heights: () => bodies.map((id) => world.body(id).position.y),
      free: () => world.dispose(),
    };
  };
}

export function ishigaki3d(refinementCap?: number): Engine {
  return async (items) => {
    const world = await solid.createWorld({ sleeping: false, refinementCap });
    const add = (item: Item) => world.addBody({ ...options(item), rotation: item.rotation });
    const bodies = items.map(add);
    return {
      step: () => world.step(),
      heights: () => bodies.map((id) => world.body(id).position.y),
      free: () => world.dispose(),
    };
  };
}

export const rapier2d: Engine = (items) => {
  const { World, RigidBodyDesc, ColliderDesc } = rapier2;
  const world = new World(DOWN);
  const bodies = items.map(({ fixed, size, position: { x, y }, density }) => {
    const kind = fixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic();
    const body = world.createRigidBody(kind.setTranslation(x, y).setCanSleep(false));
    const shape =
      typeof size === "number" ? ColliderDesc.ball(size) : ColliderDesc.cuboid(size.x, size.y);
    world.createCollider(shape.setDensity(density).setFriction(FRICTION), body);
    return body;
  });
  return {
    step: () => world.step(),
    heights: () => bodies.map((body) => body.translation().y),
    free: () => world.free(),
  };
};

export const rapier3d: Engine = (items) => {
  const { World, RigidBodyDesc, ColliderDesc } = rapier3;
  const world = new World(DOWN);
  const bodies = items.map(
    ({ fixed, size, position: { x, y, z }, rotation, velocity, density }) => {
      const kind = fixed ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic();
      if (rotation) kind.setRotation(rotation);
      if (velocity) kind.setLinvel(velocity.x, velocity.y, velocity.z);
      const body = world.createRigidBody(kind.setTranslation(x, y, z).setCanSleep(false));
      const shape =
        typeof size === "number"
          ? ColliderDesc.ball(size)
          : ColliderDesc.cuboid(size.x, size.y, size.z);
      world.createCollider(shape.setDensity(density).setFriction(FRICTION), body);
      return body;
    },
  );
  return {
    step: () => world.step(),
    heights: () => bodies.map((body) => body.translation().y),
    free: () => world.free(),
  };
};

/** Matter.js is tuned for pixels and milliseconds, with y down. */
export const matter: Engine = (items) => {
  const PIXELS = 50;
  const engine = Matter.Engine.create({ gravity: { x: 0, y: GRAVITY * PIXELS, scale: 1e-6 } });
  const bodies = items.map(({ fixed = false, size, position }) => {
    const [x, y] = [position.x * PIXELS, -position.y * PIXELS];
    const settings = { isStatic: fixed, friction: FRICTION, frictionAir: 0 };
    return typeof size === "number"
      ? Matter.Bodies.circle(x, y, size * PIXELS, settings)
      : Matter.Bodies.rectangle(x, y, 2 * size.x * PIXELS, 2 * size.y * PIXELS, settings);
  });
  Matter.Composite.add(engine.world, bodies);
  return {
    step: () => Matter.Engine.update(engine, 1000 * DT),
    heights: () => bodies.map((body) => -body.position.y / PIXELS),
  };
};

/** With sweep and prune, since its default broadphase tries every pair. */
export const cannonEs: Engine = (items) => {
  const vector = ({ x, y, z }: solid.Vec3) => new cannon.Vec3(x, y, z);
  const world = new cannon.World({ gravity: vector(DOWN) });
  world.broadphase = new cannon.SAPBroadphase(world);
  world.defaultContactMaterial.friction = FRICTION;
  const bodies = items.map(({ fixed, size, position, rotation, velocity, density }) => {
    const shape = typeof size === "number" ? new cannon.Sphere(size) : new cannon.Box(vector(size));
    const body = new cannon.Body({
      shape,
      mass: fixed ? 0 : density * shape.volume(),
      position: vector(position),
      velocity: velocity && vector(velocity),
      quaternion: rotation && new cannon.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w),
    });
    world.addBody(body);
    return body;
  });
  return { step: () => world.step(DT), heights: () => bodies.map((body) => body.position.y) };
};
