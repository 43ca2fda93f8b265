// The sortable list of documents, worst first.

import { linkTo, numberParam, oneOf, param } from "./core/address.js";
import { DATA, HAS_KEY, SYSTEMS, TEXTS } from "./core/data.js";
import { button, card, cards, choice, controls, h, isolated, table } from "./core/dom.js";
import { legend, letter, shownName } from "./core/labels.js";
import { isRightIn } from "./core/model.js";
import { number, percent } from "./core/numbers.js";
import { change } from "./core/router.js";

const TEXTS_AT_ONCE = 500;
const MOST_WITH_ALL_MEASURES = 3;
const BY_NAME = new Intl.Collator("en", { numeric: true });

const mentionCount = (text, side) => text.sides[side].id.length;

function measureColumn(system, measure) {
  const column = { id: `${system.letter}.${measure}`, title: [letter(system), measure] };
  if (measure === "errors") {
    return { ...column, value: (text) => text.sides[system.side].errors.kind.length };
  }
  return { ...column, value: (text) => system.texts[measure][text.position], show: percent };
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
  // The first response's score or count of errors, or else the annotators' alpha.
  const worstFirst = columns[3];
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
  const [direction, arrow] = order.descending ? ["descending", " ▼"] : ["ascending", " ▲"];
  const sorter = button([column.title, isSorted && arrow], () => change({ sort, rows: null }));
  return h("th", { "aria-sort": isSorted && direction }, sorter);
}

function listCell(column, text) {
  const value = column.value(text);
  if (value === null) return HAS_KEY ? "undefined" : "–";
  return column.id === "id" ? column.show(value, text) : (column.show ?? number)(value);
}

function measureChoice() {
  const measures = measureChoices();
  const label = (name) => (name === "main" ? `${DATA.headline.join(", ")} and errors` : name);
  const options = measures.map((name) => [name, label(name)]);
  return choice("Show", options, oneOf("measure", measures), (measure) => change({ measure }));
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
    HAS_KEY && controls(measureChoice()),
    table(
      columns.map((column) => sortingHeader(column, order)),
      [rows],
      { class: "list" },
    ),
    shown < TEXTS.length && button("Show more", () => change({ rows: shown + TEXTS_AT_ONCE })),
  );
  return { node: cards(content), title, tab: "documents" };
}
