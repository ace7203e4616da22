// One stick and one button, worked by the keyboard or on the screen.
import { Vector2 } from "three";
import { find } from "../shared/page.js";

/** By `code`, so that they lie in the same place on any layout. */
const KEYS = {
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  action: ["Space"],
};

export class Pad {
  readonly #keys = new Set<string>();
  readonly #thumb = new Vector2();
  #isTouched = false;
  /** A press that is over before the next step still counts. */
  #wasPressed = false;

  /** `onChange` is called as anything is pressed or moved. */
  constructor(onChange: () => void) {
    addEventListener("keydown", (event) => {
      const { code, target, ctrlKey, metaKey, altKey } = event;
      if (ctrlKey || metaKey || altKey || !Object.values(KEYS).flat().includes(code)) return;
      // The space bar must still work the page's own controls.
      if (code === "Space" && (target as Element).closest("aside, header")) return;
      event.preventDefault();
      this.#keys.add(code);
      this.#wasPressed ||= code === "Space";
      onChange();
    });
    addEventListener("keyup", ({ code }) => this.#keys.delete(code));
    addEventListener("blur", () => this.#keys.clear());

    const [stick, knob, button] = ["#stick", "#stick div", "#action"].map((each) => find(each));
    const moveThumb = (x: number, y: number) => {
      this.#thumb.set(x, y).clampLength(0, 1);
      knob.style.translate = `${70 * this.#thumb.x}% ${-70 * this.#thumb.y}%`;
      onChange();
    };
    const follow = ({ x, y, pointerId, type }: PointerEvent) => {
      if (type === "pointerdown") stick.setPointerCapture(pointerId);
      if (!stick.hasPointerCapture(pointerId)) return;
      const { left, top, width } = stick.getBoundingClientRect();
      moveThumb((3 * (x - left)) / width - 1.5, 1.5 - (3 * (y - top)) / width);
    };
    stick.addEventListener("pointerdown", follow);
    stick.addEventListener("pointermove", follow);
    stick.addEventListener("lostpointercapture", () => moveThumb(0, 0));

    button.addEventListener("pointerdown", ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.#isTouched = this.#wasPressed = true;
      onChange();
    });
    button.addEventListener("lostpointercapture", () => (this.#isTouched = false));
    // Enter, or a screen reader, clicks with no pointer.
    button.addEventListener("click", ({ detail }) => {
      this.#wasPressed ||= detail === 0;
      onChange();
    });
  }

  /** Each from −1 to 1: x is to the right, and y is ahead. */
  stick() {
    const { up, down, left, right } = KEYS;
    const keys = new Vector2(
      this.#held(right) - this.#held(left),
      this.#held(up) - this.#held(down),
    );
    return keys.add(this.#thumb).clampScalar(-1, 1);
  }

  /** Whether the button is down, or has been since the last call. */
  takeAction() {
    const isDown = this.#wasPressed || this.#isTouched || this.#held(KEYS.action) > 0;
    this.#wasPressed = false;
    return isDown;
  }

  #held(codes: string[]) {
    return Number(codes.some((code) => this.#keys.has(code)));
  }
}
