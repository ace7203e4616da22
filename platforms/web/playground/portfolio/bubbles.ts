// A sheet of buttons that pop under a press, a sliding finger or the space bar.
import { find, show } from "../shared/page.js";

const COLUMNS = 8;
const ROWS = 4;
const MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -COLUMNS,
  ArrowDown: COLUMNS,
};

export function createBubbles(onPop: (bubble: DOMRect) => void) {
  const sheet = find("#bubbles");
  const bubbles = Array.from({ length: COLUMNS * ROWS }, (_, index) => {
    const bubble = sheet.appendChild(document.createElement("button"));
    return Object.assign(bubble, {
      ariaLabel: `Bubble ${index + 1}`,
      ariaPressed: "false",
      tabIndex: index ? -1 : 0,
    });
  });

  function pop(target: EventTarget | null) {
    const bubble = bubbles.find((each) => each === target);
    if (bubble?.ariaPressed !== "false") return;
    bubble.ariaPressed = "true";
    show({ popped: bubbles.filter((each) => each.ariaPressed === "true").length });
    onPop(bubble.getBoundingClientRect());
  }

  // A touch keeps the target that it began on, so the bubble is looked up by position.
  const press = ({ buttons, x, y }: PointerEvent) =>
    buttons && pop(document.elementFromPoint(x, y));
  sheet.addEventListener("pointerdown", press);
  sheet.addEventListener("pointermove", press);
  sheet.addEventListener("click", ({ target }) => pop(target));
  sheet.addEventListener("keydown", (event) => {
    const next = bubbles[bubbles.findIndex((each) => each === event.target) + MOVES[event.key]];
    // A short window hides the lower rows.
    if (!next?.offsetParent) return;
    for (const bubble of bubbles) bubble.tabIndex = bubble === next ? 0 : -1;
    next.focus();
    event.preventDefault();
  });
  find("#fresh").addEventListener("click", () => {
    for (const bubble of bubbles) bubble.ariaPressed = "false";
    show({ popped: 0 });
  });
}
