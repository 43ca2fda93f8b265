// Which view an address names.

import { linkTo, param, remember } from "./core/address.js";
import { DATA, TEXTS, textWithAddress } from "./core/data.js";
import { card, cards, h, isolated } from "./core/dom.js";
import { start } from "./core/router.js";
import { textView } from "./document/viewer.js";
import { entitiesView } from "./entities/list.js";
import { listView } from "./list.js";
import { searchView } from "./search.js";

// Across documents, a document's id leads to its place in its pool.
function textOfAddress() {
  const id = param("document");
  if (textWithAddress(id)) return textWithAddress(id);
  for (const text of TEXTS) {
    const part = text.parts.find((each) => each.id === id);
    if (part) {
      remember({ document: text.address, at: part.start });
      return text;
    }
  }
  return null;
}

function unknownDocumentView() {
  const list = h("a", { href: linkTo({ documents: "" }) }, `list of ${DATA.unit}s`);
  const id = isolated(param("document"));
  const message = h("p", {}, "This page has no document “", id, "”. See the ", list, ".");
  const title = "No such document";
  return { node: cards(card(title, message)), title, tab: "documents" };
}

export function startWith(overview) {
  start(() => {
    if (param("document") !== null) {
      const text = textOfAddress();
      if (!text) return unknownDocumentView();
      return param("view") === "entities" ? entitiesView(text) : textView(text);
    }
    if (param("documents") !== null) return listView();
    if (param("search") !== null) return searchView();
    return { node: overview(), tab: "overview" };
  });
}
