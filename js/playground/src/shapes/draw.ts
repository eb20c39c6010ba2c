// The pictures of the shapes demo.
import type { Contact, Shape, Vec } from "abut";

import { ZERO, across, plus, scaled } from "../vec.js";
import { INK, shapePath } from "../view.js";
import type { View } from "../view.js";
import type { Axis } from "./axes.js";

export const SHAPE_INKS = [INK.blue, INK.amber] as const;
/** Axes are drawn as tangents of a circle of this radius, which leaves its inside to the shapes. */
export const RING = 215;

function onAxis({ direction }: Axis, along: number, outwards = 0): Vec {
  return plus(scaled(direction, along), scaled(across(direction), RING + outwards));
}

/** Draws the axes and the projections. It highlights the deciding axis: that with the widest gap,
 * or else the least overlap. */
export function drawAxes(view: View, axes: Axis[]): void {
  const least = Math.min(...axes.map(({ overlap }) => overlap));
  const deciding = axes.find(({ overlap }) => overlap === least);
  for (const axis of axes) {
    const isApart = axis.overlap <= 0;
    const verdictInk = isApart ? INK.green : INK.red;
    view.pen.globalAlpha = axis === deciding ? 1 : 0.65;
    view.line(onAxis(axis, -4 * RING), onAxis(axis, 4 * RING), axis === deciding ? INK.quiet : INK.edge);
    axis.projections.forEach(({ min, max }, i) => {
      const side = (i === 0 ? -6 : 6) / view.scale;
      view.line(onAxis(axis, min, side), onAxis(axis, max, side), SHAPE_INKS[i] ?? INK.white, 4);
    });
    const ends = [Math.max(...axis.projections.map(({ min }) => min)), Math.min(...axis.projections.map(({ max }) => max))] as const;
    view.line(onAxis(axis, ends[0]), onAxis(axis, ends[1]), verdictInk, 5);
    if (axis === deciding) {
      for (const end of ends) view.line(onAxis(axis, end), onAxis(axis, end, -1.7 * RING), verdictInk, 1, true);
    }
  }
  view.pen.globalAlpha = 1;
}

/** Draws the Minkowski difference. The view stays centred on it, so the origin appears to move. */
export function drawDifference(view: View, difference: Shape, contact: Contact | null): void {
  const { center, radius } = difference.boundingCircle();
  const span = 2.5 * Math.max(radius, Math.hypot(center.x, center.y));
  view.begin(center, view.scaleToFit({ x: span, y: span }));
  view.grid(40);
  const { min, max } = view.bounds;
  view.line({ x: min.x, y: 0 }, { x: max.x, y: 0 }, INK.edge);
  view.line({ x: 0, y: min.y }, { x: 0, y: max.y }, INK.edge);
  view.figure(shapePath(difference), contact ? INK.red : INK.violet);
  // The push moves the difference so that the arrow's tail lands on the origin.
  if (contact) view.arrow(scaled(contact.push, -1), ZERO, INK.white);
  view.dot(ZERO, INK.white);
  const awayFromArrow = contact && contact.push.y < 0 ? -1 : 1;
  view.text("origin", { x: 0, y: (16 * awayFromArrow) / view.scale }, INK.white, 12);
}
