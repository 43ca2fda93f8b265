// Shows the view that the address names, and keeps the reader's place in it.
//
// A view has a `node`, a `title` and the `tab` that it is under. It may have `keys`, `close`, and
// `place` with `returnTo`, where a number of pixels cannot say how far it is scrolled.

import { linkTo, param, readAddress, remember } from "./address.js";
import { DATA } from "./data.js";
import { h, refill } from "./dom.js";

const PAGE_TITLE = document.title;
const TABS = {
  overview: "Overview",
  documents: DATA.unit === "topic" ? "Topics" : "Documents",
  search: "Search",
};
const SETTLING_MS = 120;

let viewOfAddress = null;
let view = null;
let settling = null;
let lastKeyTime = 0;

// A view is drawn from its address alone, so an element's position here is the same next time.
const focusable = () => [...document.querySelectorAll("a, button, select, input, [tabindex]")];
const scrollers = () => [...document.querySelectorAll(".scroll")];

function savePlace() {
  clearTimeout(settling);
  const { fields = {}, offset = scrollY } = view.place?.() ?? {};
  const sideways = scrollers().map((node) => node.scrollLeft);
  remember(fields, { offset, sideways, focus: focusable().indexOf(document.activeElement) });
}

function savePlaceOnceSettled() {
  clearTimeout(settling);
  settling = setTimeout(savePlace, SETTLING_MS);
}

function returnToPlace(place) {
  if (view.returnTo) view.returnTo(place?.offset);
  else scrollTo(0, place?.offset ?? 0);
  scrollers().forEach((node, at) => {
    if (place?.sideways[at]) node.scrollLeft = place.sideways[at];
  });
  const focused = place ? focusable()[place.focus] : view.node.querySelector(".first-focus");
  focused?.focus({ preventScroll: true });
}

function show() {
  clearTimeout(settling);
  readAddress();
  const place = history.state;
  view?.close?.();
  view = viewOfAddress();
  const tabs = Object.entries(TABS).map(([tab, text]) =>
    h("a", { href: linkTo({ [tab]: "" }), "aria-current": tab === view.tab && "page" }, text),
  );
  refill(document.getElementById("views"), tabs);
  refill(document.getElementById("view"), view.node);
  document.title = view.title ? `${view.title} · ${PAGE_TITLE}` : PAGE_TITLE;
  returnToPlace(place);
}

// Changes the address, and draws the view again without moving it.
export function change(fields) {
  savePlace();
  remember(fields);
  show();
}

function press(event) {
  const isTyping = event.target.matches("input");
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
  const search = () => location.assign(linkTo({ search: "", in: param("document") }));
  const action = { "/": search, ...view.keys }[event.key];
  if (!action) return;
  event.preventDefault();
  // A key that is held down would change the address faster than browsers allow.
  if (event.repeat && event.timeStamp - lastKeyTime < SETTLING_MS) return;
  lastKeyTime = event.timeStamp;
  if (action === search) savePlace();
  action();
}

export function start(viewOf) {
  viewOfAddress = viewOf;
  history.scrollRestoration = "manual";
  addEventListener("popstate", show);
  addEventListener("keydown", press);
  addEventListener("click", savePlace, { capture: true });
  addEventListener("scroll", savePlaceOnceSettled, { capture: true });
  show();
}
