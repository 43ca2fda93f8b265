// A document's text, with a column for each side.

import { numberParam } from "../core/address.js";
import { DATA, HAS_KEY, KEY } from "../core/data.js";
import { h, note, refill } from "../core/dom.js";
import { shownName } from "../core/labels.js";
import { modelOf } from "../core/model.js";
import { change } from "../core/router.js";
import { textScore } from "../list.js";
import { errorFilter, filterControls } from "./filter.js";
import { documentHeader, shownSides } from "./frame.js";
import { inspection } from "./inspector.js";
import { lookOf } from "./look.js";
import { textPane } from "./pane.js";
import { scrollingOf } from "./scrolling.js";
import { stepsOf } from "./steps.js";

const NARROWEST_COLUMN = 190;

function scoresOn(side, text) {
  if (side === KEY || !HAS_KEY) return [];
  if (side.lacks.includes(text.position)) return ["lacks this document"];
  return DATA.headline.map((metric) => `${metric} ${textScore(side, metric, text)}`);
}

function columnHeads(columns, text) {
  const heads = columns.map(({ side }) =>
    h(
      "div",
      {},
      h("b", {}, shownName(side)),
      " ",
      h("span", { class: "soft together" }, scoresOn(side, text).join(" · ")),
    ),
  );
  return h("div", { class: "row heads" }, heads);
}

export function textView(text) {
  const model = modelOf(text);
  const columns = shownSides().map(({ side }) => model.columns[side]);
  const filter = errorFilter();
  const look = lookOf(model, columns, filter, update);
  const pane = textPane(model, columns, look);

  const filters = filterControls(filter, model.errors);
  const head = h(
    "div",
    { class: "bar" },
    documentHeader(text),
    filters,
    columnHeads(columns, text),
  );
  const inspector = h("div", { class: "inspector", role: "status" });
  const foot = h("div", { class: "foot" }, inspector);
  const scrolling = scrollingOf(pane, columns, look, head, foot);
  const steps = stepsOf(model, columns, model.errors.filter(filter.shows), look, scrolling);
  foot.append(steps.node);
  const empty = !model.words.length && note("This document has no words and no mentions.");
  const style = `--sides: ${columns.length}`;
  const node = h("div", { class: "viewer", style }, head, empty, pane.node, foot);

  function update() {
    steps.update();
    refill(inspector, inspection(model, columns, look));
    pane.paint();
  }

  function clear() {
    look.choose(null);
    if (look.matches.length) change({ find: null, whole: null, word: null });
  }

  // Columns that would be too narrow to read are stacked.
  const fit = () =>
    node.classList.toggle("stacked", innerWidth < NARROWEST_COLUMN * columns.length);
  const listening = new AbortController();
  const { signal } = listening;
  let width = innerWidth;
  function onResize() {
    fit();
    // A phone's height changes as it scrolls, which moves no word.
    if (innerWidth !== width && numberParam("at") !== null) scrolling.returnTo();
    width = innerWidth;
  }
  addEventListener("resize", onResize, { signal });
  addEventListener("beforeprint", () => pane.drawForPrint(numberParam("at") ?? 0), { signal });
  fit();
  update();

  return {
    node,
    title: text.id,
    tab: "documents",
    place: scrolling.place,
    returnTo: scrolling.returnTo,
    keys: { ...steps.keys, Escape: clear },
    close() {
      pane.close();
      listening.abort();
    },
  };
}
