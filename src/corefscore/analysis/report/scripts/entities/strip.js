// Mentions as a strip along the text. Its `axis` has the text, and the `start` and `length` in words
// of what the strip covers.

import { linkTo } from "../core/address.js";
import { swatch } from "../core/charts.js";

import { h, svg } from "../core/dom.js";
import { mentionAddress } from "../core/model.js";
import { countWhile, sum } from "../core/numbers.js";
import { termsFor } from "./treatment.js";

const BINS = 160;
const STRIP_HEIGHT = 14;
const UNDER_HEIGHT = 5;
const MOST_PARTS_MARKED = 80;

const alongAxis = ({ start, length }, word) => (BINS * (word - start)) / length;
const binMark = (bin, top, height) => `M${bin + 0.1} ${top}h0.8v${height}h-0.8z`;

function binCounts(axis, mentions) {
  const counts = new Array(BINS).fill(0);
  for (const { first } of mentions) {
    const bin = Math.floor(alongAxis(axis, first + 0.5));
    if (bin in counts) counts[bin]++;
  }

  return counts;
}

// A click leads into the text, at the nearest of the mentions.
function stripOf(axis, mentions, label, paths) {
  const { text } = axis;
  function open(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const word = axis.start + (axis.length * (event.clientX - box.left)) / box.width - 0.5;
    const after = countWhile(mentions, ({ first }) => first < word);
    const near = mentions.slice(Math.max(after - 1, 0), after + 1);
    near.sort((one, other) => Math.abs(one.first - word) - Math.abs(other.first - word));
    location.assign(linkTo({ document: text.address, mention: mentionAddress(near[0]) }));
  }
  const height = STRIP_HEIGHT + 1 + UNDER_HEIGHT;
  const parts = text.parts.length <= MOST_PARTS_MARKED ? text.parts.slice(1) : [];
  const borders = parts.map(({ start }) => `M${alongAxis(axis, start)} 0v${height}`);
  const shape = { viewBox: `0 0 ${BINS} ${height}`, preserveAspectRatio: "none" };
  return svg(
    "svg",
    { class: "strip", ...shape, role: "img", "aria-label": label, click: open },
    svg("path", { class: "axis", d: `M0 ${STRIP_HEIGHT}h${BINS}${borders.join("")}` }),
    Object.entries(paths).map(([kind, marks]) => svg("path", { class: kind, d: marks.join("") })),
  );
}

// Each mark is as deep as the strangers' share of the mentions in its stretch of text.
function underMarks(axis, strangers, own) {
  const ownCounts = binCounts(axis, own);
  return binCounts(axis, strangers).map((count, bin) => {
    const depth = UNDER_HEIGHT * (0.2 + (0.8 * count) / (count + ownCounts[bin]));
    return count ? binMark(bin, STRIP_HEIGHT + 1, depth) : "";
  });
}

// A bar's height shows how many mentions there are in its stretch of text.
export function densityStrip(axis, mentions, kind, strangers = []) {
  const counts = binCounts(axis, mentions);
  const most = Math.max(...counts);
  const marks = counts.map((count, bin) => {
    const height = STRIP_HEIGHT * (0.3 + (0.7 * count) / most);
    return count ? binMark(bin, STRIP_HEIGHT - height, height) : "";
  });
  const paths = { [kind]: marks, merged: underMarks(axis, strangers, mentions) };
  return stripOf(axis, mentions, "Where the mentions are", paths);
}

// Each bar is divided by what became of the mentions in its stretch of text.
export function treatmentStrip(axis, entity, { pieces, lacking }, strangers) {
  const [main, ...others] = pieces.map(({ mentions }) => mentions);
  const layers = { lacking, apart: others.flat(), kept: main ?? [] };
  const counts = Object.values(layers).map((mentions) => binCounts(axis, mentions));
  const paths = { merged: underMarks(axis, strangers, layers.kept) };
  Object.keys(layers).forEach((kind, layer) => {
    paths[kind] = counts[layer].map((count, bin) => {
      if (!count) return "";
      const stack = counts.map((each) => each[bin]);
      const unit = STRIP_HEIGHT / sum(stack);
      return binMark(bin, unit * sum(stack.slice(0, layer)), unit * count);
    });
  });
  return stripOf(axis, entity.mentions, "What became of the mentions", paths);
}

export function stripLegend(own) {
  const meanings = {
    kept: "in the largest piece",
    apart: "in another piece",
    lacking: `${termsFor(own).lacking}, or with another span`,
    merged: "below the line: other mentions in the largest piece's chain",
  };
  const items = Object.entries(meanings).map(([kind, text]) => h("span", {}, swatch(kind), text));
  return h("div", { class: "legend soft" }, items);
}
