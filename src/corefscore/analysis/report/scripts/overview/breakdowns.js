// Which anaphors are resolved: a chart for each way of sorting them.

import { oneOf } from "../core/address.js";
import { bar, line, swatch, track } from "../core/charts.js";
import { DATA, SYSTEMS } from "../core/data.js";
import { card, choice, controls, h, isolated, note, soft } from "../core/dom.js";
import { legend, letter } from "../core/labels.js";
import { number, percent, share } from "../core/numbers.js";
import { change } from "../core/router.js";

const MOST_WITH_ALL_CHARTS = 4;

function outcomeBar(system, { anaphors, right, wrong, unlinked, ci }) {
  const shares = Object.entries({ right, wrong, unlinked }).map(
    ([outcome, count]) => `${share(count, anaphors)} ${outcome}`,
  );
  const range = ci ? `; right in ${percent(ci[0], 1)}% to ${percent(ci[1], 1)}%` : "";
  const [rightEnd, wrongEnd] = [right, right + wrong].map((count) => count / anaphors || 0);
  const marks = [
    bar(0, 1, "frame"),
    bar(0, rightEnd, "solid"),
    bar(rightEnd, wrongEnd, "pale"),
    ci && line(...ci, "whisker"),
  ];
  return [
    letter(system),
    track(system, shares.join(", ") + range, marks),
    h("span", { class: "value" }, share(right, anaphors)),
  ];
}

function breakdownChart({ heading, rows, leftOut }) {
  const groups = rows.map((row) =>
    h(
      "div",
      { class: "outcomes" },
      h("div", { class: "label" }, isolated(row[0].label), " ", soft(number(row[0].anaphors))),
      h(
        "div",
        { class: "bars" },
        SYSTEMS.map((system) => outcomeBar(system, row[system.position])),
      ),
    ),
  );
  const rest = leftOut > 0 && note(`${number(leftOut)} more are left out.`);
  return h("figure", { class: "breakdown" }, h("h3", {}, `By ${heading}`), groups, rest);
}

export function breakdownsCard() {
  if (!DATA.breakdowns) return null;
  const { charts, method } = DATA.breakdowns;
  const options = [["all", "everything"], ...charts.map(({ by, heading }) => [by, heading])];
  const values = options.map(([value]) => value);
  const chosen = oneOf("by", values, values[SYSTEMS.length > MOST_WITH_ALL_CHARTS ? 1 : 0]);
  const shown = charts.filter(({ by }) => chosen === "all" || by === chosen);
  const meanings = { solid: "right", pale: "wrong", frame: "unlinked" };
  const key = Object.entries(meanings).map(([kind, text]) => h("span", {}, swatch(kind), text));
  return card(
    "Which anaphors are resolved",
    note(
      "An anaphor is a key mention that is not first in its chain. It is right if the mention ",
      "before it in the response's chain is of the same entity. Each label has its number of anaphors.",
    ),
    controls(choice("By", options, chosen, (by) => change({ by }))),
    legend(),
    h("div", { class: "legend soft" }, key),
    h("div", { class: shown.length > 1 && "breakdowns" }, shown.map(breakdownChart)),
    note("The thin lines are ", method),
  );
}
