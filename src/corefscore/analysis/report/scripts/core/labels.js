// How the sides and the kinds of error are named.

import { DATA, HAS_KEY, KEY, SYSTEMS } from "./data.js";
import { h, isolated } from "./dom.js";

// For each: its badge, its colour and its definition.
const KNOWN_KINDS = {
  span_error: ["SE", "span", "the mention is found, with other bounds"],
  conflated_entities: ["CE", "extra", "mentions of different entities share a chain"],
  extra_mention: ["XM", "extra", "a chain has a mention that the key lacks"],
  extra_entity: ["XE", "extra", "a chain is no entity of the key"],
  divided_entity: ["DE", "missing", "one entity's mentions are in different chains"],
  missing_mention: ["MM", "missing", "a mention of an entity is not found"],
  missing_entity: ["ME", "missing", "no mention of an entity is found, or only pronouns"],
  link: ["L", "merged", "some link these mentions to others, and some do not"],
  mention: ["M", "missing", "some mark these mentions, and some do not"],
  span: ["S", "span", "the mention is marked with different bounds"],
};

export const KINDS = DATA.kinds.map((id) => {
  const [code, tone, definition] = KNOWN_KINDS[id];
  return { id, code, tone, definition, name: id.replaceAll("_", " ") };
});

// Among annotators, the page's errors are disagreements.
export const ERROR_NOUN = HAS_KEY ? "error" : "disagreement";

export const coloured = (side) => `--colour: ${side.colour}`;

export function letter(side) {
  if (side === KEY) return h("span", { class: "letter plain" }, "Key");
  return h("span", { class: "letter", style: coloured(side), title: side.name }, side.letter);
}

export function sideName(side) {
  return side === KEY ? "Key" : [letter(side), isolated(side.name)];
}

// Errors, entities and texts are those of a system's first run.
export function shownName(side) {
  return [sideName(side), side.runs?.length > 0 && [", run ", isolated(side.runs[0].name)]];
}

export function legend(nameOf = sideName, systems = SYSTEMS) {
  const names = systems.map((system) => h("span", {}, nameOf(system)));
  return h("div", { class: "legend" }, names);
}

export function badge(kind) {
  const style = `--colour: var(--${kind.tone})`;
  return h("span", { class: "badge", style, title: `${kind.name}: ${kind.definition}` }, kind.code);
}
