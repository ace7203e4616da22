// A three.js scene with sun and shadows that shows a world, and is orbited by mouse, touch or keys.
import type { World } from "ishigaki/3d";
import { DebugLines, Followers } from "ishigaki/three";
import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { solid } from "./meshes.js";
import { find } from "./page.js";

const SKY = 0xe4e9e6;
const TO_SUN = new three.Vector3(-2.2, 3.6, 2.8);
/** A press that has ever strayed this many pixels is a drag, and no tap. */
const TAP_SLOP = 8;
const ORBIT_KEYS: Record<string, [turn: number, tilt: number, zoom: number]> = {
  ArrowLeft: [-0.15, 0, 1],
  ArrowRight: [0.15, 0, 1],
  ArrowUp: [0, -0.1, 1],
  ArrowDown: [0, 0.1, 1],
  "+": [0, 0, 0.9],
  "=": [0, 0, 0.9],
  "-": [0, 0, 1.1],
};

export class Stage {
  readonly canvas = find<HTMLCanvasElement>("canvas");
  readonly scene = new three.Scene();
  readonly camera = new three.PerspectiveCamera(35, 1, 0.1, 400);
  readonly controls = new OrbitControls(this.camera, this.canvas);
  readonly followers: Followers;
  readonly lines: DebugLines;
  readonly #renderer = new three.WebGLRenderer({ canvas: this.canvas, antialias: true });
  readonly #sun = new three.DirectionalLight(0xfff1dc, 2.4);
  #radius = 1;

  /** In a view narrower than this aspect ratio, the camera backs off. */
  narrowest = 1.15;

  /** `redraw` is called when the view changes, or any of the page's inputs. */
  constructor(world: World, redraw: () => void) {
    const { canvas, camera, controls, scene } = this;
    this.followers = new Followers(world);
    this.lines = new DebugLines(world);
    this.#renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.normalBias = 0.02;
    this.#sun.shadow.radius = 2;
    this.#sun.shadow.intensity = 0.75;
    scene.background = new three.Color(SKY);
    scene.add(this.lines, this.#sun, this.#sun.target);
    scene.add(new three.HemisphereLight(0xeaf1ff, 0xb59f80, 1.5));

    controls.maxPolarAngle = 1.5;
    controls.enablePan = false;
    controls.addEventListener("change", redraw);
    find("aside").addEventListener("input", redraw);
    // Shadows need be no finer than the screen.
    const pixels = Math.max(innerWidth, innerHeight) * devicePixelRatio;
    this.#sun.shadow.mapSize.setScalar(Math.min(three.MathUtils.ceilPowerOfTwo(pixels), 2048));
    new ResizeObserver(() => {
      this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.#renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
      camera.aspect = canvas.clientWidth / canvas.clientHeight;
      camera.zoom = Math.min(1, camera.aspect / this.narrowest);
      camera.updateProjectionMatrix();
      redraw();
    }).observe(canvas);
  }

  addGround(colour: number) {
    const ground = solid(new three.CircleGeometry(300).rotateX(-Math.PI / 2), colour);
    ground.castShadow = false;
    this.scene.add(ground);
  }

  /** Fits the view, the shadows and the haze to a sphere on the y axis. */
  frame(height: number, radius: number, { tilt = 1.17, turn = 0.45 } = {}) {
    this.#radius = radius;
    this.controls.target.set(0, height, 0);
    this.controls.minDistance = radius;
    this.controls.maxDistance = 7 * radius;
    this.camera.position.setFromSphericalCoords(3.3 * radius, tilt, turn).y += height;
    this.controls.update();
    this.scene.fog = new three.Fog(SKY, 4 * radius, 12 * radius);
    const reach = 1.9 * radius;
    const sides = { left: -reach, right: reach, bottom: -reach, top: reach, far: 10 * radius };
    Object.assign(this.#sun.shadow.camera, sides).updateProjectionMatrix();
  }

  /** Calls `tap` with the line of sight of a click or a tap, and with none for Enter or the space bar. */
  onTap(tap: (ray?: three.Ray) => void) {
    const { canvas } = this;
    let pressed: PointerEvent | undefined;
    // A second finger makes it a pinch.
    canvas.addEventListener("pointerdown", (event) => {
      pressed = event.isPrimary && event.button === 0 ? event : undefined;
    });
    canvas.addEventListener("pointermove", ({ x, y }) => {
      if (pressed && Math.hypot(x - pressed.x, y - pressed.y) > TAP_SLOP) pressed = undefined;
    });
    canvas.addEventListener("pointerup", (event) => {
      if (pressed) tap(this.#rayAt(event));
      pressed = undefined;
    });
    this.#onKeys(["Enter", " "], () => tap());
  }

  /** Lets the arrow keys orbit, and + and − zoom. */
  orbitByKeys() {
    const { position } = this.camera;
    this.#onKeys(Object.keys(ORBIT_KEYS), (key) => {
      const [turn, tilt, zoom] = ORBIT_KEYS[key];
      position.sub(this.controls.target);
      const { radius, phi, theta } = new three.Spherical().setFromVector3(position);
      position.setFromSphericalCoords(radius * zoom, Math.max(phi + tilt, 0.1), theta + turn);
      position.add(this.controls.target);
      this.controls.update();
    });
  }

  render() {
    const { position, target } = this.#sun;
    target.position.copy(this.controls.target);
    position.copy(target.position).addScaledVector(TO_SUN, this.#radius);
    this.lines.visible = find<HTMLInputElement>("#outlines").checked;
    this.lines.update();
    this.#renderer.render(this.scene, this.camera);
    find(".loading").hidden = true;
  }

  #onKeys(keys: string[], act: (key: string) => void) {
    this.canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !keys.includes(event.key)) return;
      event.preventDefault();
      act(event.key);
    });
  }

  #rayAt({ offsetX, offsetY }: PointerEvent) {
    const [x, y] = [offsetX / this.canvas.clientWidth, offsetY / this.canvas.clientHeight];
    const caster = new three.Raycaster();
    caster.setFromCamera(new three.Vector2(2 * x - 1, 1 - 2 * y), this.camera);
    return caster.ray;
  }
}
