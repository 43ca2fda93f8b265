// Draws the map of the weights: a triangle of cells, each of which can be read by tap or keyboard.

import { numberParam, remember } from "../core/address.js";
import { DATA } from "../core/data.js";
import { h, joined, refill, svg } from "../core/dom.js";
import { letter } from "../core/labels.js";
import { decimal, percent } from "../core/numbers.js";

const MAP_SIZE = 340;
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const WHY_BLANK = [
  "This half is blank, since a link",
  "between pronouns may not weigh",
  "more than a link to a nominal.",
];

const mapX = (nominal) => 10 + MAP_SIZE * nominal;
const mapY = (pronoun) => 10 + MAP_SIZE * (1 - pronoun);
const opacityOf = (depth) => 0.12 + 0.43 * depth;

function corners([nominal, pronoun]) {
  const { steps } = DATA.map;
  const [column, row] = [Math.floor(nominal * steps), Math.floor(pronoun * steps)];
  const point = (across, up) => `${mapX((column + across) / steps)},${mapY((row + up) / steps)}`;
  const isLower = nominal * steps - column > 0.5;
  return [point(0, 0), isLower ? point(1, 0) : point(0, 1), point(1, 1)].join(" ");
}

function nearestCell(nominal, pronoun, isAllowed = () => true) {
  const distances = DATA.map.cells.map((cell) =>
    isAllowed(cell) ? Math.hypot(cell[0] - nominal, cell[1] - pronoun) : Infinity,
  );
  const least = Math.min(...distances);
  return least === Infinity ? null : distances.indexOf(least);
}

function neighbourCell(from, [across, up]) {
  const [nominal, pronoun] = DATA.map.cells[from];
  const isThatWay = (cell) => (cell[0] - nominal) * across + (cell[1] - pronoun) * up > 1e-9;
  return nearestCell(nominal, pronoun, isThatWay) ?? from;
}

function mapAxes() {
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((at) => [
    svg("text", { x: mapX(at), y: mapY(0) + 16 }, at),
    svg("text", { x: mapX(1) + 18, y: mapY(at) + 4 }, at),
  ]);
  const turned = `translate(${mapX(1) + 50} ${mapY(0.5)}) rotate(-90)`;
  return [
    ticks,
    svg("text", { x: mapX(0.5), y: mapY(0) + 35 }, "weight of a nominal link"),
    svg("text", { transform: turned }, "weight of a pronoun link"),
    WHY_BLANK.map((text, at) => svg("text", { class: "aside", x: 10, y: 100 + 15 * at }, text)),
  ];
}

function colourScale({ title, colour }, least, most) {
  const shades = [0, 0.25, 0.5, 0.75, 1].map((depth, at) =>
    svg("rect", { x: 10 + 28 * at, y: 28, width: 28, height: 12, opacity: opacityOf(depth) }),
  );
  return svg(
    "g",
    { class: "scale", fill: colour },
    svg("text", { class: "aside", x: 10, y: 20 }, title),
    shades,
    svg("text", { class: "aside", x: 10, y: 55 }, percent(least)),
    svg("text", { class: "aside end", x: 150, y: 55 }, percent(most)),
  );
}

// For each cell, `marks` has a label, a colour, the value that gives its depth, and a ranking.
export function mapFigure(marks, scale) {
  const { cells, own } = DATA.map;
  const values = marks.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const readout = h("p", { class: "readout", role: "status" });
  const outline = svg("polygon", { class: "outline" });
  let current = numberParam("cell");

  function read(cell) {
    current = cell;
    outline.setAttribute("points", corners(cells[cell]));
    const [nominal, pronoun] = cells[cell].map(decimal);
    const score = ({ system, f1 }) => h("span", {}, letter(system), percent(f1));
    refill(
      readout,
      `Nominal ${nominal}, pronoun ${pronoun}: `,
      joined(marks[cell].ranking.map(score), " "),
    );
  }
  function chooseCell(cell) {
    read(cell);
    remember({ cell });
  }
  function move(event) {
    if (!(event.key in ARROW_STEPS)) return;
    event.preventDefault();
    chooseCell(neighbourCell(current, ARROW_STEPS[event.key]));
  }

  const triangles = marks.map(({ colour, value, label }, cell) => [
    svg("polygon", {
      class: "cell",
      points: corners(cells[cell]),
      style: `fill: ${colour}; fill-opacity: ${opacityOf((value - least) / (most - least) || 0)}`,
      click: () => chooseCell(cell),
    }),
    svg("text", { class: "holder", x: mapX(cells[cell][0]), y: mapY(cells[cell][1]) + 4 }, label),
  ]);
  read(cells[current] ? current : nearestCell(own.nominal, own.pronoun));
  const attributes = { class: "map", viewBox: "0 0 410 392", tabindex: 0, role: "application" };
  const figure = svg(
    "svg",
    { ...attributes, "aria-label": "Map of the weights; the arrow keys move", keydown: move },
    triangles,
    mapAxes(),
    most > least && colourScale(scale, least, most),
    outline,
    svg("circle", { cx: mapX(own.nominal), cy: mapY(own.pronoun), r: 5 }),
  );
  return [figure, readout];
}
