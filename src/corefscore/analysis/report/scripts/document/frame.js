// What a document's text and its entities have in common: the title, the tabs and the columns.

import { linkTo, param } from "../core/address.js";
import { DATA, HAS_KEY, KEY, SYSTEMS, textWithAddress } from "../core/data.js";
import { h, isolated, toggle } from "../core/dom.js";
import { letter } from "../core/labels.js";
import { change } from "../core/router.js";
import { textsInOrder } from "../list.js";

const SYSTEMS_AT_FIRST = HAS_KEY ? 3 : 4;

// An annotator may have left this document out.
function presentSystems() {
  const { sides } = textWithAddress(param("document"));
  return SYSTEMS.filter(({ side }) => !sides[side].isAbsent);
}

// The responses or annotators that have a column. Those that the address needs always do.
export function shownSystems() {
  const needed = [param("errors"), param("right"), param("mention")?.split(".")[0]];
  const letters = param("columns")?.split(",") ?? [];
  const present = presentSystems();
  const asked = present.filter((each) => letters.includes(each.letter));
  const chosen = asked.length ? asked : present.slice(0, SYSTEMS_AT_FIRST);
  return present.filter((system) => chosen.includes(system) || needed.includes(system.letter));
}

export const shownSides = () => (HAS_KEY ? [KEY, ...shownSystems()] : shownSystems());

function columnToggles() {
  const shown = shownSystems();
  function flip(system) {
    const kept = SYSTEMS.filter((each) => shown.includes(each) !== (each === system));
    const fields = { columns: kept.map((each) => each.letter).join() };
    if ([param("errors"), param("right")].includes(system.letter)) {
      Object.assign(fields, { errors: null, right: null });
    }
    if (param("mention")?.startsWith(`${system.letter}.`)) fields.mention = null;
    if (kept.length) change(fields);
  }
  const toggles = presentSystems().map((each) =>
    toggle(shown.includes(each), () => flip(each), letter(each)),
  );
  return h("span", { class: "chips", role: "group", "aria-label": "Columns" }, "Show", toggles);
}

// A link to another view of this text, from which one can come back to the same place in it.
export function linkWithPlace(text, fields, attributes, ...content) {
  function href() {
    const place = ["at", "mention", "error"].map((name) => [name, param(name)]);
    return linkTo({ document: text.address, ...fields, ...Object.fromEntries(place) });
  }
  const click = (event) => event.currentTarget.setAttribute("href", href());
  return h("a", { ...attributes, href: href(), click }, content);
}

export function documentHeader(text) {
  const view = param("view") === "entities" ? "entities" : null;
  const order = textsInOrder();
  function neighbour(offset, label) {
    const other = order[order.indexOf(text) + offset];
    return other && h("a", { href: linkTo({ document: other.address, view }) }, label);
  }
  const tab = (label, its) =>
    linkWithPlace(text, { view: its }, { "aria-current": its === view && "page" }, label);
  return h(
    "div",
    { class: "controls title" },
    h("h1", {}, isolated(text.id)),
    h(
      "nav",
      { class: "tabs" },
      tab("Text", null),
      tab("Entities", "entities"),
      h("a", { href: linkTo({ search: "", in: text.address }) }, "Find"),
    ),
    SYSTEMS.length > 1 && columnToggles(),
    h(
      "span",
      { class: "neighbours soft" },
      neighbour(-1, `‹ previous ${DATA.unit}`),
      neighbour(1, `next ${DATA.unit} ›`),
    ),
  );
}
