// Finds words in a text, whatever their case and accents, and however they were tokenised.

import { countWhile } from "./numbers.js";

// Scripts without spaces are tokenised anywhere, so each of their characters is a piece.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const PIECE = new RegExp(`(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+|\\S`, "gu");
// Accents, and the vowel points of Hebrew and Arabic.
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|\u05c1|\u05c2|[\u064b-\u0652]/g;

function folded(text) {
  const plain = text.normalize("NFD").replace(ACCENTS, "").normalize("NFC");
  return plain.toLowerCase().replaceAll("’", "'").replaceAll("ς", "σ");
}

// The places where a tokeniser may have cut a word. Treebanks make "do" and "n't" of "don't".
function wordPattern(word) {
  const pieces = word.split(/(?=n't$)/).flatMap((part) => part.match(PIECE));
  return pieces.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/, "\\$&")).join(" ?");
}

// A full stop, as in "Mr. Lee", need not be typed.
// What is matched against folded words with a space between them; null for an empty query.
export function patternOf(query, wholeWords) {
  const source = folded(query).split(/\s+/).filter(Boolean).map(wordPattern).join("(?: ?\\.)? ");
  if (!source) return null;
  return new RegExp(wholeWords ? `(?<![^ ])${source}(?![^ ])` : source, "gu");
}

const INDEXES = new Map();
const FOLDED_WORDS = new Map();

function indexOfText(text) {
  if (!INDEXES.has(text)) {
    const starts = new Int32Array(text.words.length);
    let length = 0;
    const words = text.words.map((word, at) => {
      if (!FOLDED_WORDS.has(word)) FOLDED_WORDS.set(word, folded(word));
      starts[at] = length;
      length += FOLDED_WORDS.get(word).length + 1;
      return FOLDED_WORDS.get(word);
    });
    INDEXES.set(text, { starts, content: words.join(" ") });
  }
  return INDEXES.get(text);
}

// The first and the last word of each match, and whether it has the whole of both.
export function matchesIn(text, pattern) {
  const { starts, content } = indexOfText(text);
  const wordAt = (offset) => countWhile(starts, (start) => start <= offset) - 1;
  const matches = [];
  for (const found of content.matchAll(pattern)) {
    const first = wordAt(found.index);
    if (matches.at(-1)?.first !== first) {
      const end = found.index + found[0].length;
      const isWhole = starts[first] === found.index && (content[end] ?? " ") === " ";
      matches.push({ first, last: wordAt(end - 1), isWhole });
    }
  }
  return matches;
}

// The chains that have a mention with a match in it, each with that mention: its name if it can be.
export function chainsMatching(chains, matches) {
  function hasMatch(mention) {
    const next = matches[countWhile(matches, ({ first }) => first < mention.first)];
    return !mention.zero && next !== undefined && next.last <= mention.last;
  }
  return chains
    .map((chain) => ({ chain, mention: [chain.name, ...chain.mentions].find(hasMatch) }))
    .filter(({ mention }) => mention);
}
