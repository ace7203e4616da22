// The styles and attributes that a moving element needs, and taking them off again.

const FOCUSABLE =
  "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";

/** Sets inline styles, and returns how to put back what they were. */
function override({ style }: HTMLElement, values: Record<string, string | false>) {
  const undoes = Object.entries(values).map(([name, value]) => {
    if (!value) return;
    const old = [name, style.getPropertyValue(name), style.getPropertyPriority(name)] as const;
    style.setProperty(name, value);
    return () => style.setProperty(...old);
  });
  return () => undoes.forEach((undo) => undo?.());
}

/** The element's transitions, with none for its pose: that would lag behind the body. */
function transitionsWithoutPose(style: CSSStyleDeclaration): Record<string, string> {
  const has = /[1-9]/.test(style.transitionDuration + style.transitionDelay);
  if (!has || style.transitionProperty === "none") return {};
  const count = style.transitionProperty.split(",").length;
  // CSS repeats a list that is shorter than that of the properties.
  const thenInstant = (list: string) => {
    const times = list.split(",");
    return `${Array.from({ length: count }, (_, index) => times[index % times.length])}, 0s, 0s`;
  };
  return {
    "transition-property": `${style.transitionProperty}, translate, rotate`,
    "transition-duration": thenInstant(style.transitionDuration),
    "transition-delay": thenInstant(style.transitionDelay),
  };
}

/** Readies an element to be posed and dragged. Returns how to undo that. */
export function dress(element: HTMLElement) {
  const computed = getComputedStyle(element);
  const hadStyle = element.hasAttribute("style");
  const needsTabStop = !element.matches(FOCUSABLE) && !element.querySelector(FOCUSABLE);
  if (needsTabStop) element.tabIndex = 0;

  const restoreTransitions = override(element, transitionsWithoutPose(computed));
  const restoreRest = override(element, {
    // An inline box cannot be transformed.
    display: computed.display === "inline" && "inline-block",
    cursor: computed.cursor === "auto" && "grab",
    "touch-action": "none",
    "will-change": "translate, rotate",
    "transform-origin": "center",
    translate: "0px",
    rotate: "0rad",
  });

  return () => {
    restoreRest();
    // Measuring applies the old pose now, before a transition can slow its return.
    element.getBoundingClientRect();
    restoreTransitions();
    if (needsTabStop) element.removeAttribute("tabindex");
    if (!hadStyle && !element.getAttribute("style")) element.removeAttribute("style");
  };
}
