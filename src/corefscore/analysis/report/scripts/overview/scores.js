// The scores: of the whole corpus, of each run, and of each group.

import { oneOf } from "../core/address.js";
import { dot, line, tick, track } from "../core/charts.js";
import { DATA, SYSTEMS, TEXTS } from "../core/data.js";
import {
  card,
  choice,
  controls,
  groupHeading,
  h,
  isolated,
  note,
  soft,
  table,
} from "../core/dom.js";
import { legend, letter, sideName } from "../core/labels.js";
import { counted, percent, sum } from "../core/numbers.js";
import { change } from "../core/router.js";
import { twinned, twinOptions } from "./metrics.js";

const MOST_WITH_ALL_METRICS = 4;
const HAS_RUNS = SYSTEMS.some((system) => system.runs.length);
// Resampling one document gives that document again.
const IS_ONE_SAMPLE = TEXTS.length === 1 && DATA.unit === "document" && !HAS_RUNS;
const HAS_INTERVALS = !IS_ONE_SAMPLE && SYSTEMS[0].scores[DATA.metrics[0]].ci !== null;
const HAS_TESTS = HAS_INTERVALS && SYSTEMS.length > 1;

const halves = (tables) => h("div", { class: "halves" }, tables);
const interval = ({ ci }) =>
  HAS_INTERVALS && ci ? `${percent(ci[0], 1)}–${percent(ci[1], 1)}` : "";

function ratio(score, name) {
  if (score[name] === null) return "";
  return percent(score[name]) + (score.undefined.includes(name) ? "*" : "");
}

function f1Cell(score) {
  const spread = score.sd !== null && [" ", h("small", {}, `±${percent(score.sd)}`)];
  return [h("b", {}, ratio(score, "f1")), spread];
}

function scoreTrack(system, score) {
  const range = score.ci && line(...score.ci, "range");
  const label = `${percent(score.f1)} ${interval(score)}`;
  return track(system, label, line(0, 1, "axis"), range, dot(score.f1));
}

function scoreHeaders() {
  return ["F1", HAS_INTERVALS && "interval", h("th", { class: "plot optional" }, "0 to 100")];
}

function scoreCells(system, score) {
  const plot = h("td", { class: "plot optional" }, scoreTrack(system, score));
  return [f1Cell(score), HAS_INTERVALS && soft(interval(score)), plot];
}

function scoresTable(title, metrics) {
  // An average has only an F1.
  const hasRatios = metrics.some((metric) => SYSTEMS[0].scores[metric].recall !== null);
  const ratios = hasRatios ? ["recall", "precision"] : [];
  const header = [title, ...ratios, ...scoreHeaders(), HAS_TESTS && "beats"];
  function row(system, metric) {
    const score = system.scores[metric];
    const beaten = system.beats[metric].map((position) => SYSTEMS[position].letter);
    return [
      letter(system),
      ...ratios.map((name) => ratio(score, name)),
      ...scoreCells(system, score),
      HAS_TESTS && h("td", { class: "beaten" }, beaten.join(" ")),
    ];
  }
  const groups = metrics.map((metric) => [
    groupHeading(header.filter(Boolean).length, metric),
    ...SYSTEMS.map((system) => row(system, metric)),
  ]);
  return table(header, groups, { class: "scores" });
}

export function scoresCard() {
  const all = twinned(DATA.metrics);
  const options = [["all", "all metrics"], ...twinOptions(all)];
  const values = options.map(([value]) => value);
  const chosen = oneOf("scores", values, values[SYSTEMS.length > MOST_WITH_ALL_METRICS ? 1 : 0]);
  const rows = all.filter(({ names }) => chosen === "all" || names[0] === chosen);
  const tables = ["standard", "aware"].map((half) => {
    const metrics = rows.map((row) => row[half]).filter(Boolean);
    return metrics.length > 0 && scoresTable(half, metrics);
  });
  const scores = SYSTEMS.flatMap((system) => Object.values(system.scores));
  const documents = sum(TEXTS.map(({ parts }) => parts.length || 1));
  return card(
    "Scores",
    note(`On ${counted(documents, "document")} of `, isolated(DATA.key), "."),
    legend(),
    all.length > 1 &&
      controls(choice("Scores in", options, chosen, (name) => change({ scores: name }))),
    halves(tables),
    note(
      HAS_TESTS && "“Beats” names the responses that are significantly worse. ",
      HAS_RUNS && "A system with several runs has their mean, ± their standard deviation. ",
      IS_ONE_SAMPLE ? "One document gives no interval." : DATA.method,
      scores.some((score) => score.undefined.length) &&
        " * marks a 0/0 that counts as 0, or a mean that includes one.",
    ),
  );
}

function runsTable(metric) {
  const groups = SYSTEMS.filter(({ runs }) => runs.length).map((system) => {
    const score = system.scores[metric];
    const runs = system.runs.map(({ name, f1 }) => [
      h("td", { class: "name" }, isolated(name)),
      percent(f1[metric]),
      track(system, percent(f1[metric]), line(0, 1, "axis"), tick(f1[metric], "run")),
    ]);
    const name = h("th", { class: "name" }, sideName(system));
    return [[name, f1Cell(score), scoreTrack(system, score)], ...runs];
  });
  return table(["", metric, h("th", { class: "plot" }, "0 to 100")], groups, { class: "runs" });
}

export function runsCard() {
  if (!HAS_RUNS) return null;
  return card(
    "Runs",
    note(
      "The scores, the map and the breakdowns are means over a system's runs. ",
      "Errors, links, entities and texts are those of its first run.",
    ),
    halves(DATA.headline.map(runsTable)),
  );
}

function groupsTable(metric) {
  const groups = SYSTEMS[0].groups.map(({ name }, at) => [
    groupHeading(4, isolated(name)),
    ...SYSTEMS.map((each) => [letter(each), ...scoreCells(each, each.groups[at].scores[metric])]),
  ]);
  return table([metric, ...scoreHeaders()], groups, { class: "scores" });
}

// Topics are groups too, but they have a list of their own.
export function groupsCard() {
  if (!SYSTEMS[0].groups.length || DATA.unit === "topic") return null;
  return card("Scores by group", halves(DATA.headline.map(groupsTable)));
}
