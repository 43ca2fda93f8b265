// Puts a row's words, brackets and zeros in order.
//
// A slot has the `node` of its word and the `space` after it, its `zeros`, and the brackets that
// are `opening` before it and `closing` after it. A bracket has its mention's first and last slot.

import { runsAgainst } from "../core/direction.js";
import { h } from "../core/dom.js";

const nodesOf = (marks) => marks.map(({ nodes }) => nodes);

function zerosOf(slot) {
  const zeros = slot.zeros.toSorted((one, other) => one.order - other.order);
  return {
    before: zeros.filter(({ order }) => order < 0).map(({ nodes }) => [nodes, " "]),
    after: zeros.filter(({ order }) => order > 0).map(({ nodes }) => [" ", nodes]),
  };
}

function token(slot) {
  const { before, after } = zerosOf(slot);
  return [before, nodesOf(slot.opening), slot.node, nodesOf(slot.closing), after];
}

// Words that run against the line, such as a Latin name in Hebrew, are set as one, with the
// brackets among them. Otherwise each bracket would part them, and turn their order around.
function runNodes(slots, { first, last, direction }) {
  const isInside = (mark) => mark.first >= first && mark.last <= last;
  const isOutside = (mark) => !isInside(mark);
  const run = slots.slice(first, last + 1).map((slot) => ({ ...slot }));
  run[0].opening = run[0].opening.filter(isInside);
  Object.assign(run.at(-1), { closing: run.at(-1).closing.filter(isInside), space: null });
  const tokens = run.map((slot) => [token(slot), slot.space]);
  return [
    nodesOf(slots[first].opening.filter(isOutside)),
    h("bdi", { dir: direction }, tokens),
    nodesOf(slots[last].closing.filter(isOutside)),
  ];
}

export function lineOf(slots, words, direction) {
  const runs = runsAgainst(direction, words);
  const nodes = [];
  let at = 0;
  while (at < slots.length) {
    const run = runs[0]?.first === at ? runs.shift() : null;
    const last = run?.last ?? at;
    nodes.push(run ? runNodes(slots, run) : token(slots[at]), slots[last].space);
    at = last + 1;
  }
  return nodes;
}
