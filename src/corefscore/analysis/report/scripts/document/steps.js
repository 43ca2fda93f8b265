// Stepping through a text: by error, by mention of the chosen chain, and by match of a search.

import { button, h } from "../core/dom.js";
import { ERROR_NOUN } from "../core/labels.js";
import { counterpart } from "../core/model.js";
import { counted, countWhile, number } from "../core/numbers.js";
import { entityOf } from "./inspector.js";

// The item after or before the current one or, without one, after or before a word. It wraps around.
function stepped(items, direction, current, word, startOf = ({ first }) => first) {
  if (items.includes(current)) return items.at((items.indexOf(current) + direction) % items.length);
  const before = countWhile(items, (item) => startOf(item) < word);
  return items.at(direction > 0 ? before % items.length : before - 1);
}

// Two buttons, and where among the items the reader is.
function stepper(noun, plural, step) {
  const position = h("span", { class: "soft", id: `${noun}-position` });
  const arrow = (sign, direction, label) =>
    button(sign, () => step(direction), { "aria-label": label, title: label });
  const buttons = [arrow("‹", -1, `Previous ${noun}`), arrow("›", 1, `Next ${noun}`)];
  const node = h("div", { class: "stepper" }, position, buttons);
  function update(items, current) {
    const at = items.indexOf(current);
    const place = `${noun} ${number(at + 1)} of ${number(items.length)}`;
    position.textContent = at < 0 ? counted(items.length, noun, plural) : place;
    node.hidden = !items.length && noun !== ERROR_NOUN;
  }
  return { node, update };
}

export function stepsOf(model, columns, errors, look, scrolling) {
  const { ifInView, topWord } = scrolling;

  // The chain that the mention keys follow. A ghost has none, so they follow its entity's.
  function followed() {
    const chain = look.mention && (look.mention.chain ?? entityOf(columns, look.mention));
    if (!chain) return { mentions: [] };
    const current = counterpart(look.mention, model.columns[chain.side.side]);
    return { mentions: chain.mentions, current };
  }

  function stepError(direction) {
    const from = ifInView(look.mention);
    const shownMention = (error) =>
      error.mentions.find((mention) => columns.some(({ side }) => side === mention.side));
    const isAtItsStart = look.error && from?.first === shownMention(look.error).first;
    const startOf = (error) => error.mentions[0].first;
    const word = from?.first ?? topWord();
    const error = stepped(errors, direction, isAtItsStart && look.error, word, startOf);
    if (!error) return;
    look.choose(shownMention(error), error);
    scrolling.revealMention();
  }

  function stepMention(direction) {
    const { mentions, current } = followed();
    const mention = stepped(mentions, direction, ifInView(current), topWord());
    if (!mention) return;
    look.choose(mention);
    scrolling.revealMention();
  }

  function stepMatch(direction) {
    const match = stepped(look.matches, direction, ifInView(look.match), topWord());
    if (!match) return;
    look.chooseMatch(match);
    scrolling.revealMatch();
  }

  const byMatch = stepper("match", "matches", stepMatch);
  const byMention = stepper("mention", "mentions", stepMention);
  const byError = stepper(ERROR_NOUN, `${ERROR_NOUN}s`, stepError);
  return {
    node: h("div", { class: "steppers" }, byMatch.node, byMention.node, byError.node),
    keys: {
      n: () => stepError(1),
      j: () => stepError(1),
      p: () => stepError(-1),
      k: () => stepError(-1),
      m: () => stepMention(1),
      M: () => stepMention(-1),
      f: () => stepMatch(1),
      F: () => stepMatch(-1),
    },
    update() {
      const { mentions, current } = followed();
      byError.update(errors, look.error);
      byMention.update(mentions, current);
      byMatch.update(look.matches, look.match);
    },
  };
}
