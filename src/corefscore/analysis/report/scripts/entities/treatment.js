// How another side treats an entity: whole, in which pieces, and merged with whom.

import { HAS_KEY, KEY } from "../core/data.js";
import { h, joined, soft } from "../core/dom.js";
import { number } from "../core/numbers.js";
import { quoted } from "../core/quotations.js";

const MOST_CHAINS_NAMED = 2;

// The mentions by the chain that a column has them in, largest first, and those that it lacks.
// As in the scores, a wrong span is lacking.
export function division(mentions, column) {
  const byChain = new Map();
  const lacking = [];
  for (const mention of mentions) {
    const chain = column.byId.get(mention.id)?.chain;
    if (!chain) lacking.push(mention);
    else if (byChain.has(chain)) byChain.get(chain).push(mention);
    else byChain.set(chain, [mention]);
  }
  const pieces = [...byChain].map(([chain, its]) => ({ chain, mentions: its }));
  return {
    pieces: pieces.sort((one, other) => other.mentions.length - one.mentions.length),
    lacking,
  };
}

// What else is in a piece's chain. `own` is the column that the entity is from.
export function strangersIn(piece, entity, own) {
  return piece.chain.mentions.filter(({ id }) => own.byId.get(id)?.chain !== entity);
}

export const times = (mentions) => soft(`\u00a0(${number(mentions.length)})`);

function namedPieces(words, pieces) {
  const named = pieces
    .slice(0, MOST_CHAINS_NAMED)
    .map(({ chain, mentions }) => [quoted(words, chain.name), times(mentions)]);
  const rest = pieces.length - named.length;
  return [joined(named, ", "), rest > 0 && ` and\u00a0${number(rest)}\u00a0more`];
}

export const lackingWord = (side) => (HAS_KEY && side !== KEY ? "missed" : "not marked");

// Clauses on what else is in the piece's chain; none if nothing is.
export function mergers(words, piece, entity, own) {
  const { pieces, lacking } = division(strangersIn(piece, entity, own), own);
  const extra = own.side === KEY ? "extra" : `not in ${own.side.letter}`;
  return [
    pieces.length > 0 && [
      h("b", { class: "merged" }, "merged"),
      " with ",
      namedPieces(words, pieces),
    ],
    lacking.length > 0 && `${number(lacking.length)}\u00a0${extra}`,
  ].filter(Boolean);
}

export function treatmentWords(words, entity, own, other) {
  const { pieces, lacking } = division(entity.mentions, other);
  const missed = lackingWord(other.side);
  if (!pieces.length) return h("b", { class: "lacking" }, missed);
  let extent = [
    h("b", { class: "apart" }, "divided"),
    ` into ${pieces.length}: `,
    namedPieces(words, pieces),
  ];
  if (pieces.length === 1) {
    extent = lacking.length
      ? `${number(pieces[0].mentions.length)} in one chain`
      : h("b", {}, "whole");
  }
  const clauses = [
    extent,
    lacking.length > 0 && [`${number(lacking.length)}\u00a0`, h("b", { class: "lacking" }, missed)],
    ...mergers(words, pieces[0], entity, own),
  ];
  return joined(clauses.filter(Boolean), " · ");
}
