// How another side treats an entity: whole, in which pieces, and merged with whom.

import { DATA, KEY } from "../core/data.js";
import { h, joined, soft } from "../core/dom.js";
import { counterpart } from "../core/model.js";
import { number } from "../core/numbers.js";
import { quoted } from "../core/quotations.js";

const MOST_CHAINS_NAMED = 2;

// Only beside the key's entities is a difference a fault.
export function termsFor({ side }) {
  if (side === KEY) {
    const lacking = DATA.dropsSingletons ? "missed or left alone" : "missed";
    return {
      whole: "whole",
      apart: "divided into",
      merged: "merged with",
      lacking,
      extra: "extra",
    };
  }
  return {
    whole: "all in one chain",
    apart: "spread over",
    merged: "together with",
    lacking: DATA.dropsSingletons ? "not marked or alone" : "not marked",
    extra: `not in ${side.letter}`,
  };
}

// The mentions by their chain, the largest piece first, and those that have none.
function piecesBy(mentions, chainOf) {
  const byChain = new Map();
  const lacking = [];
  for (const mention of mentions) {
    const chain = chainOf(mention);
    if (!chain) lacking.push(mention);
    else if (byChain.has(chain)) byChain.get(chain).push(mention);
    else byChain.set(chain, [mention]);
  }
  const pieces = [...byChain].map(([chain, its]) => ({ chain, mentions: its }));
  pieces.sort((one, other) => other.mentions.length - one.mentions.length);
  return { pieces, lacking };
}

// As in the scores, a mention that the column has with a wrong span is lacking.
export function division(mentions, column) {
  return piecesBy(mentions, ({ id }) => column.byId.get(id)?.chain);
}

// What else is in a piece's chain. `own` is the column that the entity is from.
export function strangersIn(piece, entity, own) {
  return piece.chain.mentions.filter((mention) => counterpart(mention, own)?.chain !== entity);
}

// A piece goes by a mention of its own: the entity's name, or else the first of its best type.
export function pieceName({ mentions }, entity) {
  if (mentions.includes(entity.name)) return entity.name;
  const type = bestType(mentions);
  return mentions.find((mention) => mention.type === type);
}

export function bestType(mentions) {
  return DATA.types?.findLast((type) => mentions.some((mention) => mention.type === type));
}

export const times = (mentions) => soft(`\u00a0(${number(mentions.length)})`);

function namedPieces(words, pieces, nameOf) {
  const named = pieces
    .slice(0, MOST_CHAINS_NAMED)
    .map((piece) => [quoted(words, nameOf(piece)), times(piece.mentions)]);
  const rest = pieces.length - named.length;
  return [joined(named, ", "), rest > 0 && ` and\u00a0${number(rest)}\u00a0more`];
}

// Clauses on whose those mentions are; none if there are none. A wrong span counts for its entity.
export function mergers(words, strangers, own) {
  const { pieces, lacking } = piecesBy(strangers, (mention) => counterpart(mention, own)?.chain);
  const terms = termsFor(own);
  const others = namedPieces(words, pieces, ({ chain }) => chain.name);
  return [
    pieces.length > 0 && [h("b", { class: "merged" }, terms.merged), " ", others],
    lacking.length > 0 && `${number(lacking.length)}\u00a0${terms.extra}`,
  ].filter(Boolean);
}

export function treatmentWords(words, entity, own, other) {
  const { pieces, lacking } = division(entity.mentions, other);
  const terms = termsFor(own);
  const missed = h("b", { class: "lacking" }, terms.lacking);
  if (!pieces.length) return missed;

  const clauses = [];
  if (pieces.length > 1) {
    const names = namedPieces(words, pieces, (piece) => pieceName(piece, entity));
    clauses.push([h("b", { class: "apart" }, terms.apart), ` ${number(pieces.length)}: `, names]);
  } else if (lacking.length) clauses.push(`${number(pieces[0].mentions.length)} in one chain`);
  else clauses.push(h("b", {}, terms.whole));
  if (lacking.length) clauses.push([`${number(lacking.length)}\u00a0`, missed]);
  const strangers = pieces.flatMap((piece) => strangersIn(piece, entity, own));
  return joined([...clauses, ...mergers(words, strangers, own)], " · ");
}
