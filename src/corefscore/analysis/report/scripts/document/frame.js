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

export function documentHeader(text) {
  const view = param("view") === "entities" ? "entities" : null;
  const order = textsInOrder();
  function neighbour(offset, label) {
    const other = order[order.indexOf(text) + offset];
    return other && h("a", { href: linkTo({ document: other.address, view }) }, label);
  }
  const tab = (label, fields, isCurrent) =>
    h("a", { href: linkTo(fields), "aria-current": isCurrent && "page" }, label);
  return h(
    "div",
    { class: "controls title" },
    h("h1", {}, isolated(text.id)),
    h(
      "nav",
      { class: "tabs" },
      tab("Text", { document: text.address }, !view),
      tab("Entities", { document: text.address, view: "entities" }, Boolean(view)),
      tab("Find", { search: "", in: text.address }, false),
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
