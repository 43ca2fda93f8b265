// A document's entities, and how each other side treats them.

import { numberParam, oneOf, param, remember } from "../core/address.js";
import { KEY } from "../core/data.js";
import { button, card, cards, choice, controls, h, note, refill } from "../core/dom.js";
import { chainsMatching, matchesIn, patternOf } from "../core/finding.js";
import { legend, shownName } from "../core/labels.js";
import { modelOf } from "../core/model.js";
import { counted } from "../core/numbers.js";
import { change } from "../core/router.js";
import { documentHeader, shownSides, shownSystems } from "../document/frame.js";
import { entityCards, entityRow } from "./entity.js";
import { stripLegend } from "./strip.js";
import { division } from "./treatment.js";

const ENTITIES_AT_ONCE = 30;

// Each order has an id, a label, and a value that is largest for the first entity.
function entityOrders(others) {
  function outsideLargestPiece(entity, column) {
    const [largest] = division(entity.mentions, column).pieces;
    return entity.mentions.length - (largest?.mentions.length ?? 0);
  }
  return [
    { id: "size", label: "size", value: (entity) => entity.mentions.length },
    { id: "first", label: "first mention", value: (entity) => -entity.number },
    ...others.map((column) => ({
      id: column.side.letter,
      label: `mentions outside ${column.side === KEY ? "the key" : column.side.letter}'s largest piece`,
      value: (entity) => outsideLargestPiece(entity, column),
    })),
  ];
}

function entityRows(text, own, others, order) {
  const pattern = patternOf(param("name") ?? "", false);
  const matching = pattern && chainsMatching(own.chains, matchesIn(text, pattern));
  const entities = (matching?.map(({ chain }) => chain) ?? own.chains)
    .map((entity) => ({ entity, value: order.value(entity) }))
    .sort((one, other) => other.value - one.value);
  const shown = numberParam("rows") ?? ENTITIES_AT_ONCE;
  return [
    h("p", { class: "soft", role: "status" }, counted(entities.length, "entity", "entities")),
    entities.slice(0, shown).map(({ entity }) => entityRow(text, entity, own, others)),
    shown < entities.length && button("Show more", () => change({ rows: 2 * shown })),
  ];
}

function entitiesCard(text, own, others) {
  const orders = entityOrders(others);
  const orderId = oneOf(
    "order",
    orders.map(({ id }) => id),
  );
  const order = orders.find(({ id }) => id === orderId);
  const list = h("div", {}, entityRows(text, own, others, order));
  function type(event) {
    remember({ name: event.target.value || null, rows: null });
    refill(list, entityRows(text, own, others, order));
  }
  const sides = shownSides().map((side) => [side.letter, side === KEY ? "the key" : side.letter]);
  const field = { type: "search", dir: "auto", value: param("name"), placeholder: "Name or word" };
  return card(
    "Entities",
    param("entity") !== null &&
      h("p", {}, `There is no entity ${param("entity")} here. These are all.`),
    note(
      "Each strip runs from the first word to the last. Choose a name, or a place on a strip, to read it. ",
      "Numbers in brackets count mentions.",
    ),
    legend(shownName, shownSystems()),
    stripLegend(own),
    controls(
      h("input", { ...field, "aria-label": "Name or word", input: type }),
      choice("Entities of", sides, own.side.letter, (of) =>
        change({ of, rows: null, entity: null }),
      ),
      choice(
        "Sort by",
        orders.map(({ id, label }) => [id, label]),
        orderId,
        (id) => change({ order: id }),
      ),
    ),
    list,
  );
}

export function entitiesView(text) {
  const model = modelOf(text);
  const shown = shownSides().map(({ side }) => model.columns[side]);
  const own = model.columns.find(({ side }) => side.letter === param("of")) ?? shown[0];
  const others = shown.filter((column) => column !== own);
  const entity = own.chains[numberParam("entity") - 1];
  const content = entity ? entityCards(text, entity, own, others) : entitiesCard(text, own, others);
  const node = h("div", {}, h("div", { class: "bar plain" }, documentHeader(text)), cards(content));
  return { node, title: `Entities of ${text.id}`, tab: "documents" };
}
