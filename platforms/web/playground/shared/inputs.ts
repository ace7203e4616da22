// Reading the controls beside a 3D view.
import { find } from "./page.js";

/** The value of the radio button that is checked in a group. */
export const chosen = (name: string) => find<HTMLInputElement>(`[name=${name}]:checked`).value;

export const isOn = (id: string) => find<HTMLInputElement>(`#${id}`).checked;

export const amount = (id: string) => find<HTMLInputElement>(`#${id}`).valueAsNumber;

export const onClick = (id: string, act: (event: MouseEvent) => void) =>
  find(`#${id}`).addEventListener("click", act);

/** Writes the value of each slider in the `<output>` that is for it. */
export function showAmounts() {
  for (const output of document.querySelectorAll<HTMLOutputElement>("output[for]")) {
    output.value = String(amount(output.htmlFor.value));
  }
}

addEventListener("input", showAmounts);
showAmounts();
