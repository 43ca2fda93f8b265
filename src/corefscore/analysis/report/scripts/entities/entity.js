// One entity: as a row of the list, and on a page of its own with each of its pieces.

import { linkTo } from "../core/address.js";
import { DATA, KEY } from "../core/data.js";
import { card, h, joined, note, soft } from "../core/dom.js";
import { legend, letter, shownName } from "../core/labels.js";
import { mentionAddress } from "../core/model.js";
import { counted, number } from "../core/numbers.js";
import { mentionWords, plainWords, quoted } from "../core/quotations.js";
import { linkWithPlace, shownSystems } from "../document/frame.js";
import { densityStrip, stripLegend, treatmentStrip } from "./strip.js";
import {
  division,
  mergers,
  pieceName,
  strangersIn,
  termsFor,
  times,
  treatmentWords,
} from "./treatment.js";
import { weightCard } from "./weight.js";

const MOST_PIECES_DRAWN = 12;
const MOST_FORMS = 6;

const intoText = (text, mention) =>
  linkTo({ document: text.address, mention: mentionAddress(mention) });

function stripRow(label, strip, words) {
  return h(
    "div",
    { class: "strip-row" },
    h("span", {}, label),
    strip,
    h("span", { class: "says" }, words),
  );
}

// Its most frequent wordings, with their counts.
function formsOf(words, mentions) {
  const forms = new Map();
  for (const mention of mentions) {
    const form = plainWords(words, mention).toLowerCase();
    if (!forms.has(form)) forms.set(form, []);
    forms.get(form).push(mention);
  }
  const frequent = [...forms.values()].sort((one, other) => other.length - one.length);
  const shown = frequent
    .slice(0, MOST_FORMS)
    .map((same) => [mentionWords(words, same[0]), times(same)]);
  return soft(joined(shown, ", "), frequent.length > MOST_FORMS && ", …");
}

function entityStrips(text, entity, own, others) {
  const axis = { text, start: 0, length: text.words.length };
  const rows = others.map((other) => {
    const divided = division(entity.mentions, other);
    const strangers = divided.pieces.length ? strangersIn(divided.pieces[0], entity, own) : [];
    const strip = treatmentStrip(axis, entity, divided, strangers);
    return stripRow(letter(other.side), strip, treatmentWords(text.words, entity, own, other));
  });
  const whole = densityStrip(axis, entity.mentions, "own");
  return [stripRow(letter(own.side), whole, formsOf(text.words, entity.mentions)), rows];
}

export function entityRow(text, entity, own, others) {
  const fields = { view: "entities", of: own.side.letter, entity: entity.number };
  const more = DATA.weights && own.side === KEY ? "pieces and weight" : "pieces";
  const title = h(
    "div",
    { class: "entity-title" },
    h(
      "a",
      { href: intoText(text, entity.mentions[0]), class: "entity-name" },
      mentionWords(text.words, entity.name),
    ),
    soft(counted(entity.mentions.length, "mention")),
    linkWithPlace(text, fields, { class: "soft more" }, more),
  );
  return h("div", { class: "entity" }, title, entityStrips(text, entity, own, others));
}

function pieceRows(axis, entity, own, other) {
  const { text } = axis;
  const { pieces, lacking } = division(entity.mentions, other);
  function row(mentions, kind, words, strangers = []) {
    return stripRow(number(mentions.length), densityStrip(axis, mentions, kind, strangers), words);
  }
  const rows = pieces.slice(0, MOST_PIECES_DRAWN).map((piece, at) => {
    const href = intoText(text, other.byId.get(piece.mentions[0].id));
    const name = [`chain ${piece.chain.number}, `, quoted(text.words, pieceName(piece, entity))];
    const strangers = strangersIn(piece, entity, own);
    const clauses = [h("a", { href }, name), ...mergers(text.words, strangers, own)];
    return row(piece.mentions, at ? "apart" : "kept", joined(clauses, " · "), strangers);
  });
  const smaller = pieces.slice(MOST_PIECES_DRAWN).map(({ mentions }) => mentions);
  if (smaller.length) {
    const mentions = smaller.flat().sort((one, later) => one.first - later.first);
    rows.push(row(mentions, "apart", counted(smaller.length, "further piece")));
  }
  if (lacking.length) {
    const words = [termsFor(own).lacking, ": ", formsOf(text.words, lacking)];
    rows.push(row(lacking, "lacking", words));
  }
  return h("div", { class: "entity" }, h("h3", {}, shownName(other.side)), rows);
}

// In a book, most entities are in a small part. So these strips cover only that.
function piecesCard(text, entity, own, others) {
  const [start, last] = [entity.mentions[0].first, entity.mentions.at(-1).first];
  const axis = { text, start, length: last + 1 - start };
  return card(
    "Pieces",
    note("These strips run from the entity's first mention to its last."),
    others.map((other) => pieceRows(axis, entity, own, other)),
  );
}

export function entityCards(text, entity, own, others) {
  return [
    card(
      mentionWords(text.words, entity.name),
      note(
        `Chain ${entity.number}, with ${counted(entity.mentions.length, "mention")}. `,
        h("a", { href: intoText(text, entity.mentions[0]) }, "Read it in the text"),
      ),
      legend(shownName, shownSystems()),
      stripLegend(own),
      h("div", { class: "entity" }, entityStrips(text, entity, own, others)),
    ),
    DATA.weights && own.side === KEY && weightCard(text.words, entity, others),
    piecesCard(text, entity, own, others),
  ];
}
