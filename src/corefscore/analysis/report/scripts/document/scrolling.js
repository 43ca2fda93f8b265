// The reader's place in a text, between the bar at its head and the one at its foot.

import { numberParam } from "../core/address.js";

export function scrollingOf(pane, columns, look, head, foot) {
  const windowTop = () => Math.max(head.getBoundingClientRect().bottom, 0);
  const topWord = () => pane.rowBelow(windowTop())?.start ?? 0;

  // The mention or match if it is in the window. If not, the reader has scrolled on from it.
  function ifInView(item) {
    const box = item && pane.rowIfDrawn(item.first)?.getBoundingClientRect();
    return box && box.bottom > windowTop() && box.top < innerHeight ? item : null;
  }

  function reveal(word, position, selector) {
    const cell = pane.drawnRow(word).children[position];
    const box = (cell.querySelector(selector) ?? cell).getBoundingClientRect();
    const top = getComputedStyle(head).position === "sticky" ? head.offsetHeight : 0;
    scrollBy(0, box.top - (top + innerHeight - foot.offsetHeight) / 2);
  }

  function revealMention() {
    const position = columns.findIndex(({ side }) => side === look.mention.side);
    reveal(look.mention.first, position, ".chosen");
  }
  const revealMatch = () => reveal(look.match.first, 0, ".current-match");

  // The address has the first word in the window, which is the same place on any screen.
  function place() {
    const row = pane.rowBelow(windowTop());
    const isAtTheTop = scrollY === 0 && !look.mention && !look.match;
    if (!row || isAtTheTop) return { fields: { at: null }, offset: 0 };
    return { fields: { at: row.start }, offset: row.node.getBoundingClientRect().top };
  }

  // `offset` is how far down the window that word's row was, if this browser has been there.
  function returnTo(offset) {
    const word = numberParam("at");
    const row = pane.drawnRow(word ?? 0);
    if (row && word !== null) {
      const top = () => row.getBoundingClientRect().top;
      scrollBy(0, top() - (offset ?? 0));
      if (offset === undefined) scrollBy(0, top() - windowTop());
    } else if (look.mention) revealMention();
    else if (look.match) revealMatch();
    else scrollTo(0, 0);
  }

  return { topWord, ifInView, revealMention, revealMatch, place, returnTo };
}
