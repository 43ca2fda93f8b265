// The scores across the weights: who holds a place under each, or one response's F1.

import { oneOf } from "../core/address.js";
import { DATA, SYSTEMS } from "../core/data.js";
import { card, choice, controls, h, note } from "../core/dom.js";
import { legend } from "../core/labels.js";
import { counted, decimal, percent } from "../core/numbers.js";
import { change } from "../core/router.js";
import { mapFigure } from "./map-figure.js";

const MOST_SWAPS_NAMED = 6;
const HOW_TO_READ =
  "A link to a name weighs 1, and the ring marks this report's weights. " +
  "Tap a cell, or use the arrow keys, for its scores.";

const labelled = (values, label) => values.map((value) => [value, label(value)]);

// For each cell, the systems with their F1, best first.
function rankings(metric, level) {
  const f1 = DATA.map.f1[metric].map((system) => system[DATA.map.levels.indexOf(level)]);
  return DATA.map.cells.map((_, cell) => {
    const scores = SYSTEMS.map((system) => ({ system, f1: f1[system.position][cell] }));
    return scores.sort((one, other) => other.f1 - one.f1);
  });
}

// Who holds the place, and by how much it leads the next.
function holderOf(ranking, place) {
  const { system, f1 } = ranking[place - 1];
  const isTie = ranking.filter((each) => each.f1 === f1).length > 1;
  if (isTie) return { ranking, label: "=", colour: "var(--soft)", value: 0 };
  return { ranking, label: system.letter, colour: system.colour, value: f1 - ranking[place].f1 };
}

function swapsSentence(metric) {
  const swaps = DATA.map.swaps[metric];
  if (!swaps.length)
    return `In ${metric}, the order is the same under all weights that were tried.`;
  const pairs = swaps.map(([one, other]) => `${SYSTEMS[one].letter} and ${SYSTEMS[other].letter}`);
  const named =
    swaps.length > MOST_SWAPS_NAMED ? counted(swaps.length, "pair") : pairs.join(", of ");
  return `In ${metric}, the order of ${named} depends on the weights.`;
}

// The map opens at the best place that changes hands on it.
function contestCard(metric, ranked, choices) {
  // The last place follows from the others.
  const places = SYSTEMS.slice(0, -1).map(({ position }) => position + 1);
  const holders = (at) => ranked.map((ranking) => holderOf(ranking, at));
  const contested = places.find((at) => new Set(holders(at).map(({ label }) => label)).size > 1);
  const place = oneOf("place", places, contested ?? 1);
  const isBeyondTheMap = DATA.map.swaps[metric].length > 0 && !contested;
  const placeChoice = choice("Place", labelled(places, String), place, (at) =>
    change({ place: at }),
  );
  return card(
    "Who leads, across the weights",
    h(
      "p",
      {},
      swapsSentence(metric),
      isBeyondTheMap && " It changes at the map's very edge, or under another singleton weight.",
    ),
    controls(choices, places.length > 1 && placeChoice),
    legend(),
    mapFigure(holders(place), {
      title: "lead over the next, in points of F1",
      colour: "var(--ink)",
    }),
    note(`Each cell names the response in place ${place}. `, HOW_TO_READ),
  );
}

function singleCard(ranked, choices) {
  const { colour } = SYSTEMS[0];
  const marks = ranked.map((ranking) => {
    const value = ranking[0].f1;
    return { ranking, label: percent(value, 0), colour, value };
  });
  const figure = mapFigure(marks, { title: "F1, in percent", colour });
  return card("F1 across the weights", controls(choices), figure, note(HOW_TO_READ));
}

export function mapCard() {
  const { levels, own, f1 } = DATA.map;
  const metrics = Object.keys(f1);
  const metric = oneOf("map", metrics, metrics.at(-1));
  const level = oneOf("singleton", levels, own.singleton);
  const choices = [
    choice("Metric", labelled(metrics, String), metric, (map) => change({ map, place: null })),
    choice("Singleton weight", labelled(levels, decimal), level, (singleton) =>
      change({ singleton }),
    ),
  ];
  const ranked = rankings(metric, level);
  return SYSTEMS.length > 1 ? contestCard(metric, ranked, choices) : singleCard(ranked, choices);
}
