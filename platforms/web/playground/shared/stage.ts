// A three.js scene with sun, shadows and ground, orbited by mouse, touch or keys.
import { type BodyId, indexOf, POSE_LENGTH } from "ishigaki/3d";
import * as three from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { find } from "./page.js";

const SKY = 0xe4e9e6;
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
  readonly #renderer = new three.WebGLRenderer({ canvas: this.canvas, antialias: true });
  readonly #sun = new three.DirectionalLight(0xfff1dc, 2.4);

  /** In a view narrower than this aspect ratio, the camera backs off. */
  narrowest = 1.15;

  /** `redraw` is called when the view changes, and `tap` with the line of sight of a click or Enter. */
  constructor(groundColour: number, redraw: () => void, tap: (ray: three.Ray) => void) {
    const { canvas, camera, controls, scene } = this;
    this.#renderer.shadowMap.enabled = true;
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(2048);
    this.#sun.shadow.normalBias = 0.02;
    this.#sun.shadow.radius = 2;
    this.#sun.shadow.intensity = 0.75;
    const ground = new three.Mesh(
      new three.CircleGeometry(300).rotateX(-Math.PI / 2),
      new three.MeshLambertMaterial({ color: groundColour }),
    );
    ground.receiveShadow = true;
    scene.background = new three.Color(SKY);
    scene.add(ground, this.#sun, new three.HemisphereLight(0xeaf1ff, 0xb59f80, 1.5));

    controls.maxPolarAngle = 1.5;
    controls.enablePan = false;
    controls.addEventListener("change", redraw);
    new ResizeObserver(() => {
      this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.#renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
      camera.aspect = canvas.clientWidth / canvas.clientHeight;
      camera.zoom = Math.min(1, camera.aspect / this.narrowest);
      camera.updateProjectionMatrix();
      redraw();
    }).observe(canvas);

    let pressed = new three.Vector2();
    canvas.addEventListener("pointerdown", ({ x, y }) => (pressed = new three.Vector2(x, y)));
    canvas.addEventListener("click", (event) => {
      if (pressed.distanceTo(new three.Vector2(event.x, event.y)) < 8) tap(this.rayAt(event));
    });
    canvas.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Enter" || event.key === " ") tap(this.#ray(0, 0));
      else if (event.key in ORBIT_KEYS) this.#orbit(...ORBIT_KEYS[event.key]);
      else return;
      event.preventDefault();
    });
  }

  /** Fits the view, the shadows and the haze to a sphere on the y axis. */
  frame(height: number, radius: number) {
    this.controls.target.set(0, height, 0);
    this.controls.minDistance = radius;
    this.controls.maxDistance = 7 * radius;
    this.camera.position.setFromSphericalCoords(3.3 * radius, 1.17, 0.45).y += height;
    this.controls.update();
    this.scene.fog = new three.Fog(SKY, 4 * radius, 12 * radius);
    this.#sun.position.set(-2.2, 3.6, 2.8).multiplyScalar(radius);
    const reach = 1.9 * radius;
    const sides = { left: -reach, right: reach, bottom: -reach, top: reach, far: 10 * radius };
    Object.assign(this.#sun.shadow.camera, sides).updateProjectionMatrix();
  }

  rayAt({ clientX, clientY }: MouseEvent) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return this.#ray((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }

  render() {
    this.#renderer.render(this.scene, this.camera);
  }

  #ray(x: number, y: number) {
    const caster = new three.Raycaster();
    caster.setFromCamera(new three.Vector2(x, y), this.camera);
    return caster.ray;
  }

  #orbit(turn: number, tilt: number, zoom: number) {
    const { position } = this.camera;
    const { radius, phi, theta } = new three.Spherical().setFromVector3(
      position.sub(this.controls.target),
    );
    position.setFromSphericalCoords(radius * zoom, Math.max(phi + tilt, 0.1), theta + turn);
    position.add(this.controls.target);
    this.controls.update();
  }
}

export interface Member {
  body: BodyId;
  scale: three.Vector3;
  colour: three.Color;
}

/** Any number of bodies that share a geometry, drawn in one call. */
export class Crowd<M extends Member = Member> {
  members: M[] = [];
  #mesh: three.InstancedMesh;
  readonly #scene: three.Scene;
  readonly #part = new three.Object3D();

  constructor(scene: three.Scene, geometry: three.BufferGeometry, material: three.Material) {
    this.#scene = scene;
    this.#mesh = new three.InstancedMesh(geometry, material, 0);
  }

  update(poses: Float32Array, colourOf = (member: M) => member.colour) {
    if (this.members.length > this.#mesh.instanceMatrix.count) this.#grow();
    const [mesh, part] = [this.#mesh, this.#part];
    this.members.forEach((member, slot) => {
      const at = indexOf(member.body) * POSE_LENGTH;
      part.position.fromArray(poses, at);
      part.quaternion.fromArray(poses, at + 3);
      mesh.setMatrixAt(slot, part.matrix.compose(part.position, part.quaternion, member.scale));
      mesh.setColorAt(slot, colourOf(member));
    });
    mesh.count = this.members.length;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  #grow() {
    const { geometry, material } = this.#mesh.removeFromParent();
    this.#mesh.dispose();
    this.#mesh = new three.InstancedMesh(geometry, material, 2 * this.members.length);
    this.#mesh.castShadow = this.#mesh.receiveShadow = true;
    this.#mesh.frustumCulled = false;
    this.#scene.add(this.#mesh);
  }
}
