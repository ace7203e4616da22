import type { Vec2 } from "ishigaki/2d";

export function addSvg(parent: Element, tag: string, attributes: Record<string, string | number>) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return parent.appendChild(element);
}

/** The `points` of a polygon or a polyline. */
export const listOf = (points: Vec2[]) => points.map(({ x, y }) => `${x},${y}`).join(" ");
