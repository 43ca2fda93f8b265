// Bars and ranges. They are drawn, since a printer leaves backgrounds out.

import { svg } from "./dom.js";
import { coloured } from "./labels.js";

const along = (fraction) => `${100 * fraction}%`;

// Positions along a track run from 0 to 1.
export function track(side, label, ...marks) {
  const attributes = { class: "track", style: coloured(side), role: "img" };
  return svg("svg", attributes, svg("title", {}, label), marks);
}

export function bar(from, to, kind) {
  const [x, width] = [along(Math.min(from, to)), along(Math.abs(to - from))];
  return svg("rect", { class: kind, x, width, y: 2, height: 10 });
}

export function line(from, to, kind) {
  return svg("line", { class: kind, x1: along(from), x2: along(to), y1: 7, y2: 7 });
}

export function tick(at, kind) {
  return svg("line", { class: kind, x1: along(at), x2: along(at), y1: 0, y2: 14 });
}

export const dot = (at) => svg("circle", { cx: along(at), cy: 7, r: 4 });

// For a legend: a small square in the manner of the marks with that class.
export function swatch(kind) {
  const square = svg("rect", { class: kind, width: 12, height: 12, rx: 2 });
  return svg("svg", { class: "swatch", "aria-hidden": "true" }, square);
}
