// The world is in pixels with y down, and its floor is at y = 0. It keeps the width that it starts
// with: in a window of another size the SVG scales it, so nothing is ever left outside.
import { createWorld, halfSpace, type Vec2 } from "ishigaki/2d";
import { find, loop, reducedMotion, scatter } from "../shared/page.js";
import { beginGesture, type Gesture } from "./gestures.js";
import { createHeap } from "./heap.js";
import { followKeys, followPointers } from "./input.js";
import { sampleStroke } from "./samples.js";

const svg = document.querySelector("svg")!;
const width = Math.max(svg.clientWidth, 320);
svg.setAttribute("viewBox", `0 -1 ${width} 1`);

const world = await createWorld({ lengthUnit: 100, gravity: [0, 1200] });
world.addBody({ kind: "fixed", shape: halfSpace([0, -1]) });
world.addBody({ kind: "fixed", shape: halfSpace([1, 0]) });
world.addBody({ kind: "fixed", shape: halfSpace([-1, 0]), position: [width, 0] });
const heap = createHeap(world);

const wake = loop((seconds) => {
  // With reduced motion, shapes are seen only at rest, unless one is being dragged.
  const skips = reducedMotion.matches && !world.joints().length;
  if (skips) for (let step = 0; step < 1200 && !world.asleep; step++) world.step();
  heap.draw(skips ? 1 : world.advance(seconds).fraction);
  return !skips && !world.asleep;
});

function begin(point: Vec2): Gesture {
  const { move, end } = beginGesture(world, heap, point);
  wake();
  return {
    move,
    end(completed) {
      end(completed);
      wake();
    },
  };
}
followPointers(svg, begin);
followKeys(svg, begin);

let samples = 0;
function addSample() {
  const size = Math.min(20 + width / 16, svg.clientHeight / 8);
  const centre = { x: width * (0.22 + 0.56 * scatter(samples + 4)), y: -5 * size };
  heap.add(sampleStroke(samples++, centre, size));
  wake();
}
while (samples < 7) addSample();

find("#add").addEventListener("click", addSample);
find("#clear").addEventListener("click", heap.clear);
