// The words at the foot of a text: the chosen mention, its chains and its errors.

import { DATA, HAS_KEY, KEY } from "../core/data.js";
import { h, isolated, joined, soft } from "../core/dom.js";
import { badge, ERROR_NOUN, letter } from "../core/labels.js";
import { counterpart, documentAt } from "../core/model.js";
import { counted } from "../core/numbers.js";
import { plainWords, quoted } from "../core/quotations.js";
import { linkWithPlace } from "./frame.js";

// Singletons that are dropped are gone before the page is made.
const NO_CHAIN = DATA.dropsSingletons ? "no such mention, or a singleton" : "no such mention";
const OR_ALONE = DATA.dropsSingletons ? ", or left as a singleton" : "";

// Two spans can read the same, as "very" does on either side of another "very".
function spanQuotation(words, mention, other) {
  if (plainWords(words, mention) !== plainWords(words, other)) return quoted(words, mention);
  const isSamePlace = mention.first === other.first && mention.last === other.last;
  const place = `words ${mention.first} to ${mention.last}`;
  const owner = mention.side === KEY ? "the key's" : "other";
  return [
    quoted(words, mention),
    ` (${isSamePlace ? `with ${owner} head or empty nodes` : place})`,
  ];
}

function errorSentence(words, { kind, sentence, mentions, host }, chosen) {
  const shown = mentions.find(({ standsFor }) => standsFor === chosen.standsFor) ?? mentions[0];
  const more = mentions.length > 1 && ` (${counted(mentions.length, "mention")})`;
  const slots =
    kind.id === "span_error"
      ? { mentions: spanQuotation(words, shown, host), host: spanQuotation(words, host, shown) }
      : { mentions: [quoted(words, shown), more], host: quoted(words, host) };
  return sentence.split(/[{}]/).map((part, at) => (at % 2 ? slots[part] : part));
}

function errorLine(words, error, chosen) {
  const title = [
    HAS_KEY && letter(error.side),
    badge(error.kind),
    " ",
    h("b", {}, error.kind.name),
  ];
  const sentence = HAS_KEY ? errorSentence(words, error, chosen) : error.sentence;
  return h("div", { class: "error" }, title, ": ", h("span", { class: "sentence" }, sentence), ".");
}

// A key mention has no errors of its own, so it lists those of every response.
function errorsAt(columns, { mention, error, shows }) {
  if (error) return [error];
  const mentions =
    mention.side === KEY ? columns.map((each) => counterpart(mention, each)) : [mention];
  return mentions.flatMap((each) => each?.errors ?? []).filter(shows);
}

// The key's chain of the mention if there is one, and else its own, or any side's.
export function entityOf(columns, mention) {
  const chains = columns.map((column) => counterpart(mention, column)?.chain);
  return (HAS_KEY && chains[0]) || mention.chain || chains.find(Boolean);
}

function entityLink(model, entity) {
  const fields = { view: "entities", of: entity.side.letter, entity: entity.number };

  const label = DATA.weights && entity.side === KEY ? "Pieces and weight of " : "Pieces of ";
  return linkWithPlace(model.text, fields, {}, label, quoted(model.words, entity.name));
}

function choiceLine(model, columns, mention) {
  const chains = columns.map((column) => {
    const chain = counterpart(mention, column)?.chain;
    const size = chain && `chain ${chain.number}, ${counted(chain.mentions.length, "mention")}`;
    return h("span", { class: "together" }, letter(column.side), size || NO_CHAIN);
  });
  const entity = entityOf(columns, mention);
  const what = [quoted(model.words, mention), mention.type && [" is a ", h("b", {}, mention.type)]];
  const where = model.text.parts.length > 0 && [
    "in ",
    isolated(documentAt(model.text, mention.first)),
  ];
  const parts = [what, where, ...chains, entity && entityLink(model, entity)];
  return h("div", {}, joined(parts.filter(Boolean), " · "));
}

function help() {
  const key = (name) => h("kbd", {}, name);
  return soft(
    "Choose a mention to light up its chain on every side. ",
    `{Braces} show what ${HAS_KEY ? "a response missed" : "an annotator did not mark"}${OR_ALONE}. `,
    h(
      "span",
      { class: "keys" },
      [key("n"), " ", key("p"), ` next and previous ${ERROR_NOUN}, `],
      [key("m"), " ", key("M"), " mention, ", key("/"), " search, ", key("Esc"), " clear."],
    ),
  );
}

export function inspection(model, columns, look) {
  if (!look.mention) return help();
  const errors = errorsAt(columns, look).map((error) =>
    errorLine(model.words, error, look.mention),
  );
  return [errors, choiceLine(model, columns, look.mention)];
}
