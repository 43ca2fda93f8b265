// What is chosen in a text, and so how each mention and word looks.

import { numberParam, param, remember } from "../core/address.js";
import { HAS_KEY } from "../core/data.js";
import { matchesIn, patternOf } from "../core/finding.js";
import { counterpart, mentionAddress, mentionWithAddress } from "../core/model.js";

function searchMatches(text) {
  const pattern = patternOf(param("find") ?? "", param("whole") !== null);
  const matches = pattern ? matchesIn(text, pattern) : [];
  const matchOfWord = new Map();
  for (const match of matches) {
    for (let word = match.first; word <= match.last; word++) matchOfWord.set(word, match);
  }
  return { matches, matchOfWord, match: matchOfWord.get(numberParam("word")) };
}

export function lookOf(model, columns, filter, onChange) {
  let litChains = new Set();
  let litIds = new Set();

  const look = {
    mention: null,
    error: null,
    ...searchMatches(model.text),
    shows: filter.shows,
    classOf(mention) {
      if (!look.mention) return "";
      const emphasis = mention.standsFor === look.mention.standsFor ? " chosen" : "";
      if (mention.chain && litChains.has(mention.chain)) return `lit${emphasis}`;
      return litIds.has(mention.standsFor) || emphasis ? `stray${emphasis}` : "";
    },
    choose(mention, error = null) {
      light(mention, error);
      remember({ mention: mention && mentionAddress(mention), error: error?.id });
      onChange();
    },
    chooseMatch(match) {
      look.match = match;
      remember({ word: match.first });
      onChange();
    },
  };

  function light(mention, error) {
    Object.assign(look, { mention, error });
    const chainIn = (column) => mention && counterpart(mention, column)?.chain;
    litChains = new Set(columns.map(chainIn));
    // The key's chain too, so that a response's column shows where the rest of it went.
    const chains = HAS_KEY ? [mention?.chain, chainIn(model.columns[0])] : [...litChains];
    const mentions = chains.flatMap((chain) => chain?.mentions ?? []);
    litIds = new Set(mentions.map(({ standsFor }) => standsFor));
  }

  // A choice goes when its error is no longer shown.
  const error = model.errorById[numberParam("error")] ?? null;
  const isInAColumn = (each) => columns.some(({ side }) => side === each.side);
  const mention = mentionWithAddress(model, param("mention")) ?? error?.mentions.find(isInAColumn);
  if (mention && (!error || filter.shows(error))) light(mention, error);
  else remember({ mention: null, error: null });
  return look;
}
