// Links and mentions by type, and where one response is right and another wrong.

import { linkTo } from "../core/address.js";
import { SYSTEMS } from "../core/data.js";
import { card, groupHeading, h, note, table } from "../core/dom.js";
import { legend, letter, shownName } from "../core/labels.js";
import { number, share, sum } from "../core/numbers.js";

function typeGroup(title, header, cellsOf) {
  const rows = SYSTEMS.map((system) => [letter(system), ...cellsOf(system.byType)]);
  return [groupHeading(header.length, title), ...rows];
}

function linkCells({ key, found, found_weaker: weaker, spurious }) {
  const shares = [found, weaker, key - found - weaker].map((part) => share(part, key));
  return [number(key), ...shares, number(spurious)];
}

export function linksCard() {
  const header = ["", "in the key", "found", "found weaker", "missed", "spurious"];
  const groups = Object.keys(SYSTEMS[0].byType.links).map((type) =>
    typeGroup(type, header, ({ links }) => linkCells(links[type])),
  );
  const singletons = typeGroup("singleton", header, ({ singletons: { key, found, response } }) =>
    linkCells({ key, found, found_weaker: 0, spurious: response - found }),
  );
  return card(
    "Links by type",
    note(
      "A key link has the best type of its chain. MUC counts one that is found weaker in full; ",
      "LMUC pays only the weight of the link that was made.",
    ),
    table(header, [...groups, singletons]),
  );
}

export function mentionsCard() {
  const header = ["", "in the key", "in the response", "recall", "precision"];
  const groups = Object.keys(SYSTEMS[0].byType.mentions).map((type) =>
    typeGroup(type, header, ({ mentions }) => {
      const { key, response, found } = mentions[type];
      return [number(key), number(response), share(found, key), share(found, response)];
    }),
  );
  const pronouns = SYSTEMS.map((system) => {
    const { right, wrong, none } = system.byType.pronouns;
    const all = right + wrong + none;
    return [letter(system), number(all), ...[right, wrong, none].map((part) => share(part, all))];
  });
  return card(
    "Mentions by type",
    note("How well mentions are found, whatever their chains."),
    table(header, groups),
    h("h3", {}, "Pronouns whose key chain has a name or a nominal"),
    table(["", "pronouns", "tied to a right one", "only to wrong ones", "to none"], [pronouns]),
  );
}

export function contrastCard() {
  if (SYSTEMS.length < 2) return null;
  function cell(wrong, right) {
    if (wrong === right) return "";
    const href = linkTo({
      documents: "",
      sort: "-contrast",
      errors: wrong.letter,
      right: right.letter,
    });
    return h("a", { href }, number(wrong.rightInErrors[right.position]));
  }
  const rows = SYSTEMS.map((wrong) => [
    letter(wrong),
    number(sum(Object.values(wrong.errors).map(({ count }) => count))),
    ...SYSTEMS.map((right) => cell(wrong, right)),
  ]);
  return card(
    "Wrong in one, right in another",
    note(
      "Each row has one response's errors, and in how many of them each other response is right. ",
      "Each number leads to the documents that have most of them.",
    ),
    legend(shownName),
    table(["errors of", "all", ...SYSTEMS.map(letter)], [rows], { class: "contrast" }),
  );
}
