// The sortable list of documents, worst first.

import { linkTo, numberParam, oneOf, param } from "./core/address.js";
import { DATA, HAS_KEY, SYSTEMS, TEXTS } from "./core/data.js";
import { button, card, cards, choice, controls, h, isolated, note, table } from "./core/dom.js";
import { legend, letter, shownName } from "./core/labels.js";
import { isRightIn } from "./core/model.js";
import { number, percent } from "./core/numbers.js";
import { change } from "./core/router.js";

const TEXTS_AT_ONCE = 500;
const MOST_WITH_ALL_MEASURES = 3;
const BY_NAME = new Intl.Collator("en", { numeric: true });

const mentionCount = (text, side) => text.sides[side].id.length;

// The star is that of the scores: a mean with a term that is 0/0.
export function textScore(system, metric, { position }) {
  const f1 = system.texts[metric][position];
  if (f1 === null) return "undefined";
  return percent(f1) + (system.starred[metric].includes(position) ? "*" : "");
}

function measureColumn(system, measure) {
  const column = { id: `${system.letter}.${measure}`, title: [letter(system), measure] };
  const mark = (text) => (system.lacks.includes(text.position) ? "†" : "");
  if (measure === "errors") {
    return {
      ...column,
      value: (text) => text.sides[system.side].errors.kind.length,
      show: (count, text) => number(count) + mark(text),
    };
  }
  return {
    ...column,
    value: (text) => system.texts[measure][text.position],
    show: (_, text) => textScore(system, measure, text) + mark(text),
  };
}

// "main" is the headline metrics and the errors. With many responses, there is room for one only.
function measureChoices() {
  const single = [...new Set([...DATA.headline, "errors", ...DATA.metrics])];
  return SYSTEMS.length > MOST_WITH_ALL_MEASURES ? single : ["main", ...single];
}

// While the texts are narrowed to one response's errors where another is right, their count.
function contrastColumns() {
  const systemIn = (name) => SYSTEMS.find((system) => system.letter === param(name));
  const [wrong, right] = [systemIn("errors"), systemIn("right")];
  if (!wrong || !right) return [];
  function value(text) {
    const { errors } = text.sides[wrong.side];
    return errors.kind.filter((_, error) => isRightIn(errors, error, right)).length;
  }
  return [{ id: "contrast", title: `${wrong.letter}, where ${right.letter} is right`, value }];
}

function responseColumns() {
  const measure = oneOf("measure", measureChoices());
  const measures = measure === "main" ? [...DATA.headline, "errors"] : [measure];
  return [
    { id: "mentions", title: "key mentions", value: (text) => mentionCount(text, 0) },
    ...SYSTEMS.flatMap((system) => measures.map((each) => measureColumn(system, each))),
    ...contrastColumns(),
  ];
}

function annotatorColumns() {
  const mentionsOf = (system) => ({
    id: `${system.letter}.mentions`,
    title: [letter(system), "mentions"],
    value: (text) => (text.sides[system.side].isAbsent ? null : mentionCount(text, system.side)),
  });
  return [
    { id: "disagreements", title: "disagreements", value: (text) => text.disagreements.length },
    { id: "alpha", title: "alpha", value: (text) => text.alpha, show: (alpha) => alpha.toFixed(3) },
    ...SYSTEMS.map(mentionsOf),
  ];
}

function listColumns() {
  const link = (id, text) => h("a", { href: linkTo({ document: text.address }) }, isolated(id));
  return [
    { id: "id", title: DATA.unit, value: (text) => text.id, show: link },
    { id: "words", title: "words", value: (text) => text.length },
    ...(HAS_KEY ? responseColumns() : annotatorColumns()),
  ];
}

// The address has a column's id, with a minus before it for the descending order.
function listOrder(columns) {
  const asked = param("sort") ?? "";
  const column = columns.find(({ id }) => id === asked.replace(/^-/, ""));
  if (column) return { column, descending: asked.startsWith("-") };
  const start = HAS_KEY ? `${SYSTEMS[0].letter}.` : "alpha";
  const worstFirst = columns.find(({ id }) => id.startsWith(start));
  return { column: worstFirst, descending: worstFirst.id.endsWith(".errors") };
}

// Texts without a value come last in either order.
export function textsInOrder() {
  const { column, descending } = listOrder(listColumns());
  const compare = column.id === "id" ? BY_NAME.compare : (one, other) => one - other;
  const known = TEXTS.filter((text) => column.value(text) !== null);
  known.sort(
    (one, other) => (descending ? -1 : 1) * compare(column.value(one), column.value(other)),
  );
  return [...known, ...TEXTS.filter((text) => column.value(text) === null)];
}

function sortingHeader(column, order) {
  const isSorted = column === order.column;
  const sort = isSorted && !order.descending ? `-${column.id}` : column.id;
  const [direction, arrow] = order.descending
    ? ["descending", "\u00a0▼"]
    : ["ascending", "\u00a0▲"];
  const sorter = button([column.title, isSorted && arrow], () => change({ sort, rows: null }));
  return h("th", { "aria-sort": isSorted && direction }, sorter);
}

function listCell(column, text) {
  const value = column.value(text);
  if (value === null) return HAS_KEY ? "undefined" : "–";
  return column.show ? column.show(value, text) : number(value);
}

function measureChoice() {
  const measures = measureChoices();
  const label = (name) => (name === "main" ? `${DATA.headline.join(", ")} and errors` : name);
  const options = measures.map((name) => [name, label(name)]);
  // A list that is sorted by a response stays so.
  function choose(measure) {
    const sort = param("sort")?.replace(
      /\..*/,
      `.${measure === "main" ? DATA.headline[0] : measure}`,
    );
    change({ measure, sort });
  }
  return choice("Show", options, oneOf("measure", measures), choose);
}

function filterNote() {
  const [wrong, right] = [param("errors"), param("right")];
  if (!HAS_KEY || !wrong) return null;
  const errors = `the errors of ${wrong}${right ? ` where ${right} is right` : ""}`;
  const clear = button("Show all errors", () => change({ errors: null, right: null }));
  return h("span", {}, `The texts show only ${errors}. `, clear);
}

function marksNote(shown) {
  const has = (mark) =>
    shown.flat().some((cell) => typeof cell === "string" && cell.includes(mark));
  return note(
    has("†") && "† The response lacks this document, so it is scored as empty. ",
    has("*") && "* marks a mean that includes a 0/0, which counts as 0.",
  );
}

export function listView() {
  const columns = listColumns();
  const order = listOrder(columns);
  const shown = numberParam("rows") ?? TEXTS_AT_ONCE;
  const rows = textsInOrder()
    .slice(0, shown)
    .map((text) => columns.map((column) => listCell(column, text)));
  const title = DATA.unit === "topic" ? "Topics" : "Documents";
  const content = card(
    title,
    legend(shownName),
    HAS_KEY && controls(measureChoice(), filterNote()),
    marksNote(rows),
    table(
      columns.map((column) => sortingHeader(column, order)),
      [rows],
      { class: "list" },
    ),
    shown < TEXTS.length && button("Show more", () => change({ rows: shown + TEXTS_AT_ONCE })),
  );
  // On a phone, the column that the list is sorted by may lie beyond the edge.
  function returnTo(offset) {
    const [box, sorted] = [".scroll", "th[aria-sort]"].map((part) => content.querySelector(part));
    box.scrollLeft = sorted.offsetLeft + sorted.offsetWidth - box.clientWidth;
    scrollTo(0, offset ?? 0);
  }
  return { node: cards(content), title, tab: "documents", returnTo };
}
