// Mentions in their own words.

import { directionOf } from "./direction.js";
import { h } from "./dom.js";
import { piecesOf } from "./model.js";

const WORDS_AT_AN_END = 5;
const LONGEST_WORD = 80;

function allWords(words, mention) {
  const pieces = piecesOf(mention).map(([first, last]) => words.slice(first, last + 1));
  return pieces.length ? pieces.flatMap((piece, at) => (at ? ["…", ...piece] : piece)) : ["∅"];
}

export const plainWords = (words, mention) => allWords(words, mention).join(" ");

// A long mention keeps both ends, since a wrong span differs at one of them.
export function mentionWords(words, mention) {
  let shown = allWords(words, mention);
  if (shown.length > 2 * WORDS_AT_AN_END + 2) {
    shown = [...shown.slice(0, WORDS_AT_AN_END), "…", ...shown.slice(-WORDS_AT_AN_END)];
  }
  const cut = (word) => (word.length > LONGEST_WORD ? `${word.slice(0, LONGEST_WORD)}…` : word);
  return h("bdi", { dir: directionOf(shown) }, shown.map(cut).join(" "));
}

export const quoted = (words, mention) => ["“", mentionWords(words, mention), "”"];
