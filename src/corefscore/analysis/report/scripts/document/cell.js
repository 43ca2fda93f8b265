// One side's version of one row of text.
//
// It has brackets rather than nested elements, since mentions can cross and have gaps. Choosing a
// mention only paints the cell anew: drawing it again would undo a double click's selection.

import { directionOf } from "../core/direction.js";
import { h } from "../core/dom.js";
import { badge } from "../core/labels.js";
import { piecesOf } from "../core/model.js";
import { lineOf } from "./line.js";

// Makes the nodes whose looks depend on what is chosen, and paints them all when asked.
function painterOf(look) {
  const strokes = [];
  // A ghost is there only for the sake of an error, or of a choice.
  const isVisible = (mention) =>
    mention.chain || mention.errors.some(look.shows) || look.classOf(mention);

  function bracket(mention, ...text) {
    const node = h("span", { click: () => look.choose(mention) }, text);
    strokes.push(() => {
      node.className = `bracket ${mention.chain ? "" : "ghost"} ${look.classOf(mention)}`;
      node.hidden = !isVisible(mention);
    });
    return node;
  }

  function badges(mention) {
    return mention.errors.filter(look.shows).map((error) => {
      const node = badge(error.kind);
      node.addEventListener("click", () => look.choose(mention, error));
      strokes.push(() => node.classList.toggle("current", error === look.error));
      return node;
    });
  }

  // A word, or the space between two, inside those mentions. The innermost is the last.
  function stretch(text, inside, match) {
    if (!inside.length && !match) return text;
    const click = () => inside.some(isVisible) && look.choose(inside.findLast(isVisible));
    const node = h("span", { click }, text);
    strokes.push(() => {
      const visible = inside.filter(isVisible);
      node.className = [...new Set(visible.map(look.classOf))].join(" ");
      node.classList.toggle("in", visible.length > 0);
      if (match) node.classList.add("found", match === look.match ? "current-match" : "found");
    });
    return node;
  }

  function paint() {
    for (const stroke of strokes) stroke();
  }
  return { bracket, badges, stretch, paint };
}

// A line does not break between a bracket and its badges.
const tail = (...nodes) => h("span", { class: "tail" }, nodes);

// Adds a mention to the slots of a row that begins with the word `start`.
function addMention(slots, start, mention, { bracket, badges }) {
  const [left, right] = mention.chain ? "[]" : "{}";
  const label = (suffix) => h("sub", {}, `${mention.chain?.number ?? ""}${suffix}`);
  if (mention.zero) {
    const nodes = tail(bracket(mention, left, "∅", right, label("")), badges(mention));
    slots[mention.first - start].zeros.push({ order: mention.zero, nodes });
  }
  const pieces = piecesOf(mention).map((bounds) => bounds.map((word) => word - start));
  pieces.forEach(([first, last], at) => {
    const closing = label(pieces.length > 1 ? ` ${at + 1}/${pieces.length}` : "");
    slots[first]?.opening.push({ first, last, nodes: bracket(mention, left) });
    slots[last]?.closing.unshift({
      first,
      last,
      nodes: tail(bracket(mention, right, closing), at === pieces.length - 1 && badges(mention)),
    });
    for (const slot of slots.slice(Math.max(first, 0), Math.max(last + 1, 0))) {
      slot.inside.push(mention);
    }
  });
}

export function textCell(words, start, mentions, look) {
  const painter = painterOf(look);
  const slots = words.map(() => ({ opening: [], closing: [], zeros: [], inside: [] }));
  const length = (mention) => mention.last - mention.first;
  for (const mention of mentions.toSorted((one, other) => length(other) - length(one))) {
    addMention(slots, start, mention, painter);
  }
  slots.forEach((slot, at) => {
    const inNext = new Set(slots[at + 1]?.inside);
    const inBoth = slot.inside.filter((mention) => inNext.has(mention));
    slot.node = painter.stretch(words[at], slot.inside, look.matchOfWord.get(start + at));
    slot.space = painter.stretch(" ", inBoth);
  });
  painter.paint();
  const direction = directionOf(words);
  return {
    node: h("div", { dir: direction }, lineOf(slots, words, direction)),
    paint: painter.paint,
  };
}
