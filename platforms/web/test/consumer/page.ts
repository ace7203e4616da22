// Uses every entry in a page.
import { createStage } from "ishigaki/dom";
import { createWorld } from "ishigaki/lite";
import { dropHeadless } from "./headless.js";

async function dropElement() {
  const box = document.body.appendChild(document.createElement("div"));
  const ball = box.appendChild(document.createElement("div"));
  box.style.height = "20px";
  ball.style.cssText = "width: 4px; height: 4px; border-radius: 50%";
  const stage = await createStage(createWorld, box);
  stage.add(ball);
  while (!stage.world.asleep) await new Promise(requestAnimationFrame);
  const { y, height } = ball.getBoundingClientRect();
  return box.getBoundingClientRect().bottom - (y + height / 2);
}

/** Shows in an `<output>` where the balls came to rest in the page, and in a worker of worker.ts. */
export async function showHeights(worker: Worker) {
  const inWorker = await new Promise((resolve, reject) => {
    worker.addEventListener("message", ({ data }) => resolve(data));
    worker.addEventListener("error", ({ message }) => reject(Error(`in the worker: ${message}`)));
  });
  const inPage = { ...(await dropHeadless()), dom: await dropElement() };
  const output = document.body.appendChild(document.createElement("output"));
  output.textContent = JSON.stringify({ inPage, inWorker });
}
