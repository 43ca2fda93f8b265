// What fixing each kind of error would gain.

import { oneOf } from "../core/address.js";
import { bar, tick, track } from "../core/charts.js";
import { SYSTEMS } from "../core/data.js";
import { card, choice, controls, groupHeading, h, note, soft, table } from "../core/dom.js";
import { badge, KINDS, shownName } from "../core/labels.js";
import { number, signed, sum } from "../core/numbers.js";
import { change } from "../core/router.js";
import { twinned, twinOptions } from "./metrics.js";

function gainsTable(metrics) {
  const gainsOf = (kind, metric) => SYSTEMS.map(({ errors }) => errors[kind.id].gain[metric]);
  const all = KINDS.flatMap((kind) => metrics.flatMap((metric) => gainsOf(kind, metric)));
  const [least, most] = [Math.min(...all, 0), Math.max(...all, 1e-9)];
  const place = (gain) => (gain - least) / (most - least);

  function gainCell(system, gain) {
    const marks = [tick(place(0), "axis"), bar(place(0), place(gain), gain < 0 ? "pale" : "solid")];
    return h(
      "div",
      { class: "gain" },
      h("span", {}, signed(gain)),
      track(system, signed(gain), marks),
    );
  }

  const total = (kind) => sum(gainsOf(kind, metrics[0]));
  const groups = KINDS.toSorted((one, other) => total(other) - total(one)).map((kind) => [
    groupHeading(2 + metrics.length, badge(kind), ` ${kind.name}`, soft(`: ${kind.definition}`)),
    ...SYSTEMS.map((system) => [
      h("td", { class: "name" }, shownName(system)),
      number(system.errors[kind.id].count),
      ...metrics.map((metric) => gainCell(system, system.errors[kind.id].gain[metric])),
    ]),
  ]);
  const titles = metrics.map((metric) => h("th", { class: "plot" }, metric));
  const header = ["response", h("th", { class: "count" }, "errors"), ...titles];
  return table(header, groups, { class: "gains" });
}

// Null where no metric has gains.
export function gainsCard() {
  const rows = twinned(Object.keys(SYSTEMS[0].errors[KINDS[0].id].gain));
  if (!rows.length) return null;
  const firstNames = rows.map(({ names }) => names[0]);
  const chosen = oneOf("gain", firstNames);
  return card(
    "What to fix first",
    note("Points of F1 gained by fixing one kind alone. Gains do not add up."),
    rows.length > 1 &&
      controls(choice("Gain in", twinOptions(rows), chosen, (gain) => change({ gain }))),
    gainsTable(rows[firstNames.indexOf(chosen)].names),
  );
}
