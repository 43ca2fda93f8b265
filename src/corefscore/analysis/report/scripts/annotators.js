// The page on annotators. No side is the key.

import { linkTo } from "./core/address.js";
import { DATA, TEXTS } from "./core/data.js";
import { card, cards, h, isolated, note, soft, table } from "./core/dom.js";
import { badge, KINDS, legend } from "./core/labels.js";
import { findingsCard, signatureCard } from "./overview/findings.js";
import { startWith } from "./views.js";

const DISAGREEMENTS_LISTED = 20;

function gridTable({ title, header, rows, labelColumns }) {
  const cells = (tag) => (row) =>
    row.map((text, at) => h(tag, { class: labelColumns.includes(at) && "name" }, isolated(text)));
  const content = table(cells("th")(header), [rows.map(cells("td"))], { class: "contrast" });
  return [h("h3", {}, title), content];
}

function largestDisagreementsCard() {
  const all = TEXTS.flatMap((text) =>
    text.disagreements.map((each, id) => ({ ...each, text, id })),
  );
  if (!all.length) return null;
  const largest = all.sort((one, other) => other.size - one.size).slice(0, DISAGREEMENTS_LISTED);
  const items = largest.map(({ text, id, kind, sentence }) => {
    const link = h("a", { href: linkTo({ document: text.address, error: id }) }, sentence);
    return h("li", {}, soft(isolated(text.id)), h("span", {}, badge(KINDS[kind]), " ", link));
  });
  return card(
    "The largest disagreements",
    note("Those that concern the most mentions. Each leads to its place in the text."),
    h("ul", { class: "results" }, items),
  );
}

startWith(() =>
  cards(
    findingsCard(),
    card("Agreement", legend(), DATA.grids.map(gridTable), note(DATA.notes.join(" "))),
    largestDisagreementsCard(),
    signatureCard(),
  ),
);
