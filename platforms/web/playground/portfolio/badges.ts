// A list's items as bodies. The stage drags and throws them, follows resizes, and idles.
import { createStage } from "ishigaki/dom";
import { createWorld } from "ishigaki/lite";
import { scatter } from "../shared/page.js";

export async function dropBadges(list: HTMLElement) {
  const stage = await createStage(createWorld, list);
  list.querySelectorAll("li").forEach((badge, index) => {
    // They start above the list, one over another, and so rain in.
    const position = { x: list.clientWidth * (0.16 + 0.68 * scatter(index)), y: -40 - 70 * index };
    stage.add(badge, { position, rotation: 0.6 * scatter(index, 0.4142) - 0.3 });
  });
  list.classList.add("ready");
}
