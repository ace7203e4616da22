// Beads on a canvas, from the 4 kB module.
import { createParticles } from "ishigaki/particles";
import { scatter } from "../shared/page.js";

const COUNT = 320;
const COLOURS = ["#ecc3ae", "#f3dfa9", "#bccbe0", "#d3dfc8"];

export async function createBeads(canvas: HTMLCanvasElement) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = canvas.getContext("2d")!;
  const box = await createParticles({ width, height, friction: 0.4 });
  const size = Math.min(Math.sqrt(width) / 3.6, 11);
  const radii = Array.from(
    { length: COUNT },
    (_, index) => size * (0.6 + 0.7 * scatter(index, 0.4142)),
  );
  radii.forEach((radius, index) => {
    const [x, y] = [width * scatter(index, 0.7549), height * 0.8 * scatter(index, 0.5698)];
    box.add({ x, y, radius, restitution: 0.4 });
  });
  let thrown = 0;

  return {
    stir: (x: number, y: number) => box.push(x, y, 80, 220),

    /** Borrows a few beads from the pile, and throws them out from a point. */
    burst(x: number, y: number) {
      for (let spoke = 0; spoke < 6; spoke++) {
        const [dx, dy] = [Math.cos(thrown * 1.05), Math.sin(thrown * 1.05)];
        box.set(thrown++ % COUNT, {
          x: x + 3 * size * dx,
          y: y + 3 * size * dy,
          vx: 320 * dx,
          vy: 320 * dy - 200,
        });
      }
    },

    resize(newWidth: number, newHeight: number) {
      box.configure({ width: newWidth, height: newHeight });
      for (let index = 0; index < COUNT; index++) {
        const { x, y } = box.get(index);
        if (x < newWidth && y < newHeight) continue;
        box.set(index, { x: x % newWidth, y: newHeight * 0.8 * scatter(index, 0.5698) });
      }
      // More pixels than this cost more than they show.
      const density = Math.min(Math.max(devicePixelRatio, 1), 2);
      canvas.width = newWidth * density;
      canvas.height = newHeight * density;
      context.scale(density, density);
    },

    /** Returns whether anything still moves. */
    advance: (seconds: number) => box.advance(seconds),

    draw() {
      const { positions } = box;
      context.clearRect(0, 0, canvas.width, canvas.height);
      radii.forEach((radius, index) => {
        context.fillStyle = COLOURS[index % COLOURS.length];
        context.beginPath();
        context.arc(positions[2 * index], positions[2 * index + 1], radius, 0, 2 * Math.PI);
        context.fill();
      });
    },
  };
}
