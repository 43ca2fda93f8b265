// Search for words and entities, in one text or in all. The browser's own misses undrawn text.

import { linkTo, numberParam, param, remember } from "./core/address.js";
import { DATA, HAS_KEY, KEY, SIDES, TEXTS, textWithAddress } from "./core/data.js";
import { directionOf } from "./core/direction.js";
import {
  button,
  card,
  cards,
  choice,
  controls,
  h,
  isolated,
  note,
  refill,
  soft,
  toggle,
} from "./core/dom.js";
import { chainsMatching, matchesIn, patternOf } from "./core/finding.js";
import { letter } from "./core/labels.js";
import { columnOf, documentAt, mentionAddress } from "./core/model.js";
import { counted, number } from "./core/numbers.js";
import { mentionWords, quoted } from "./core/quotations.js";
import { change } from "./core/router.js";

const MATCHES_AT_ONCE = 100;
const ENTITIES_FOUND_AT_ONCE = 8;
const WORDS_OF_CONTEXT = 8;

const SEARCHED_CHAINS = new Map();

function searchedChains(text) {
  if (!SEARCHED_CHAINS.has(text)) {
    const sides = HAS_KEY ? [KEY] : SIDES;
    SEARCHED_CHAINS.set(
      text,
      sides.flatMap((side) => columnOf(text, side).chains),
    );
  }
  return SEARCHED_CHAINS.get(text);
}

function entityItem({ text, chain, mention }) {
  const href = linkTo({ document: text.address, mention: mentionAddress(mention) });
  return h(
    "li",
    {},
    soft(isolated(text.id)),
    h(
      "span",
      {},
      !HAS_KEY && letter(chain.side),
      h("a", { href }, mentionWords(text.words, chain.name)),
      soft(" ", counted(chain.mentions.length, "mention")),
      mention !== chain.name && soft(", among them ", quoted(text.words, mention)),
    ),
  );
}

function matchItem({ text, first, last }) {
  const stretch = (start, stop) => text.words.slice(Math.max(start, 0), stop);
  const before = stretch(first - WORDS_OF_CONTEXT, first);
  const after = stretch(last + 1, last + 1 + WORDS_OF_CONTEXT);
  const found = stretch(first, last + 1);
  const fields = { find: param("search"), whole: param("whole"), word: first };
  const link = h("a", { href: linkTo({ document: text.address, ...fields }), class: "context" }, [
    before.join(" "),
    " ",
    h("mark", {}, found.join(" ")),
    " ",
    after.join(" "),
  ]);
  const dir = directionOf([...before, ...found, ...after]);
  return h("li", {}, soft(isolated(documentAt(text, first))), h("span", { dir }, link));
}

// A list whose length is in the address, under that name.
function growingList(name, items, atOnce, itemOf) {
  const shown = numberParam(name) ?? atOnce;
  return [
    h("ul", { class: `results ${name}` }, items.slice(0, shown).map(itemOf)),
    shown < items.length &&
      button(`Show more ${name}`, () => change({ [name]: shown + MATCHES_AT_ONCE })),
  ];
}

function searchResults(texts) {
  const pattern = patternOf(param("search"), param("whole") !== null);
  if (!pattern) return note("Type a word, a phrase or a name. Case and accents do not matter.");
  const found = texts
    .map((text) => ({ text, matches: matchesIn(text, pattern) }))
    .filter(({ matches }) => matches.length);
  if (!found.length) return h("p", { role: "status" }, "Nothing matches.");

  const matches = found.flatMap(({ text, matches }) => matches.map((each) => ({ text, ...each })));
  matches.sort((one, other) => Number(other.isWhole) - Number(one.isWhole));
  // Whoever looks for "he" does not mean "the". Parts of words count only if nothing else does.
  const counts = ({ isWhole }) => isWhole === matches[0].isWhole;
  const entities = found.flatMap(({ text, matches }) =>
    chainsMatching(searchedChains(text), matches.filter(counts)).map((each) => ({ text, ...each })),
  );
  const isNamedSo = ({ chain, mention }) => (mention === chain.name ? 1 : 0);
  const size = ({ chain }) => chain.mentions.length;
  entities.sort((one, other) => isNamedSo(other) - isNamedSo(one) || size(other) - size(one));
  const where = texts.length > 1 && ` in ${counted(found.length, DATA.unit)}`;
  return [
    h("h3", {}, counted(entities.length, "entity", "entities"), HAS_KEY && " of the key"),
    growingList("entities", entities, ENTITIES_FOUND_AT_ONCE, entityItem),
    h("h3", { role: "status" }, counted(matches.length, "match", "matches"), where),
    growingList("matches", matches, MATCHES_AT_ONCE, matchItem),
  ];
}

function scopeChoice(text) {
  const options = [
    ["", text.id],
    ["all", `all ${number(TEXTS.length)} ${DATA.unit}s`],
  ];
  const selected = param("everywhere") === null ? "" : "all";
  return choice("In", options, selected, (scope) => change({ everywhere: scope ? "" : null }));
}

export function searchView() {
  const text = textWithAddress(param("in"));
  const texts = text && param("everywhere") === null ? [text] : TEXTS;
  const results = h("div", {}, searchResults(texts));
  function type(event) {
    remember({ search: event.target.value, entities: null, matches: null });
    refill(results, searchResults(texts));
  }
  const isWhole = param("whole") !== null;
  const content = card(
    "Search",
    controls(
      h("input", {
        type: "search",
        class: "first-focus",
        dir: "auto",
        value: param("search"),
        "aria-label": "Search for",
        input: type,
      }),
      text && TEXTS.length > 1 && scopeChoice(text),
      toggle(isWhole, () => change({ whole: isWhole ? null : "" }), "whole words"),
    ),
    results,
  );
  return { node: cards(content), title: "Search", tab: "search" };
}
