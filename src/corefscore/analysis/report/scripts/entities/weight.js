// Why an entity's aware score differs from its standard one, in the links of MUC and LMUC.

import { DATA } from "../core/data.js";
import { card, h, note, soft, table } from "../core/dom.js";
import { letter } from "../core/labels.js";
import { counted, decimal, number, share, sum } from "../core/numbers.js";
import { quoted } from "../core/quotations.js";
import { bestType, division, pieceName } from "./treatment.js";

const weightOf = (type) => DATA.weights[type.toLowerCase()];

// A link weighs as much as its better end, so a set's links all weigh as its best mention does.
const treeWeight = (mentions) => (mentions.length - 1) * weightOf(bestType(mentions));

function linksRow(entity, column) {
  const { pieces } = division(entity.mentions, column);
  const [links, type] = [entity.mentions.length - 1, bestType(entity.mentions)];
  const linksIn = (some) => sum(some.map(({ mentions }) => mentions.length - 1));
  const made = linksIn(pieces);
  const found = linksIn(pieces.filter(({ mentions }) => bestType(mentions) === type));
  const earned = sum(pieces.map(({ mentions }) => treeWeight(mentions)));
  return [
    letter(column.side),
    ...[found, made - found, links - made].map(number),
    decimal(earned),
    share(made, links),
    h("b", {}, share(earned, treeWeight(entity.mentions))),
  ];
}

// Of the pieces that lack the entity's best type, the one whose missing link costs most.
function costliestLink(words, entity, column) {
  const type = bestType(entity.mentions);
  const costs = division(entity.mentions, column)
    .pieces.filter(({ mentions }) => bestType(mentions) !== type)
    .map(({ mentions }) => ({
      mentions,
      cost: mentions.length * weightOf(type) - treeWeight(mentions),
    }));
  const [worst] = costs.sort((one, other) => other.cost - one.cost);
  if (!worst) return null;
  const [links, weight] = [entity.mentions.length - 1, treeWeight(entity.mentions)];
  const { mentions, cost } = worst;
  return h(
    "li",
    {},
    letter(column.side),
    "does not link the piece ",
    quoted(words, pieceName(worst, entity)),
    ` (${counted(mentions.length, "mention")}) to a ${type.toLowerCase()} of this entity. `,
    `That one missing link costs `,
    h("b", {}, share(1, links)),
    ` of the entity's MUC recall (1 link of ${number(links)}), and `,
    h("b", {}, share(cost, weight)),
    ` of its LMUC recall (${decimal(cost)} of ${decimal(weight)}).`,
  );
}

function singletonWeight(entity, columns) {
  const isAlone = ({ byId }) => byId.get(entity.name.id)?.chain.mentions.length === 1;
  const weight = decimal(DATA.weights.singleton);
  const rows = columns.map((column) => [letter(column.side), isAlone(column) ? weight : "0"]);
  return [
    h(
      "p",
      {},
      `A singleton has no link, so MUC leaves it out. In LMUC it weighs ${weight}. `,
      "A response earns that if it has the mention in a chain of its own.",
    ),
    table(["", "weight earned"], [rows], { class: "weight" }),
  ];
}

function chainWeight(words, entity, columns) {
  const [links, type] = [entity.mentions.length - 1, bestType(entity.mentions)];
  const header = [
    "",
    "found",
    "found weaker",
    "missed",
    "weight earned",
    "MUC recall",
    "LMUC recall",
  ];
  return [
    h(
      "p",
      {},
      `${counted(links + 1, "mention")} need ${counted(links, "link")}. `,
      `The best mention is a ${type}, so each link weighs ${decimal(weightOf(type))}, `,
      ["and the entity weighs ", h("b", {}, decimal(treeWeight(entity.mentions))), ". "],
    ),
    table(header, [columns.map((column) => linksRow(entity, column))], { class: "weight" }),
    note(
      `A link is found weaker if it is in a piece that has no ${type.toLowerCase()} of this entity. `,
      "MUC counts it in full. LMUC pays only the weight of the piece's best mention: ",
      soft(
        DATA.types
          .toReversed()
          .map((each) => `${each} ${decimal(weightOf(each))}`)
          .join(", "),
      ),
      ".",
    ),
    h(
      "ul",
      { class: "costs" },
      columns.map((column) => costliestLink(words, entity, column)),
    ),
  ];
}

// For an entity of the key, and the columns of the responses.
export function weightCard(words, entity, columns) {
  const isSingleton = entity.mentions.length === 1;
  return card(
    "Why the aware score differs",
    isSingleton ? singletonWeight(entity, columns) : chainWeight(words, entity, columns),
  );
}
