// Which errors are shown: of which kinds, of which response, and where which other is right.

import { param } from "../core/address.js";
import { HAS_KEY, SYSTEMS } from "../core/data.js";
import { choice, h, soft, toggle } from "../core/dom.js";
import { badge, KINDS } from "../core/labels.js";
import { number } from "../core/numbers.js";
import { change } from "../core/router.js";
import { shownSystems } from "./frame.js";

export function errorFilter() {
  const systemIn = (name) => SYSTEMS.find((system) => system.letter === param(name));
  const wrong = systemIn("errors");
  const right = wrong && systemIn("right");
  const systems = wrong ? [wrong] : shownSystems();
  const codes = param("kinds")?.split(",") ?? [];
  const kinds = KINDS.filter(({ code }) => codes.includes(code));

  function isInScope(error) {
    if (!HAS_KEY) return error.mentions.some(({ side }) => systems.includes(side));
    return systems.includes(error.side) && (!right || error.isRightIn(right));
  }
  const shows = (error) => isInScope(error) && (!kinds.length || kinds.includes(error.kind));
  return { wrong, right, kinds, isInScope, shows };
}

function scopeSelect({ wrong, right }) {
  const letters = shownSystems().map(({ letter }) => letter);
  const options = [["", letters.length < SYSTEMS.length ? "all that are shown" : "all responses"]];
  for (const one of letters) {
    options.push([one, `${one} only`]);
    for (const other of letters.filter((each) => each !== one)) {
      options.push([`${one} ${other}`, `${one}, where ${other} is right`]);
    }
  }
  const selected = [wrong?.letter, right?.letter].join(" ").trim();
  return choice("Errors of", options, selected, (scope) => {
    const [errors, other] = scope.split(" ");
    change({ errors: errors || null, right: other });
  });
}

// While all kinds are shown, a click shows one alone. Further clicks add kinds, or take them away.
export function filterControls(filter, errors) {
  const inScope = errors.filter(filter.isInScope);
  function flip(kind) {
    const kept = KINDS.filter((each) => filter.kinds.includes(each) !== (each === kind));
    change({ kinds: kept.map(({ code }) => code).join() || null });
  }
  const chips = KINDS.map((kind) => {
    const count = inScope.filter((error) => error.kind === kind).length;
    const label = [badge(kind), ` ${kind.name} `, soft(number(count))];
    return toggle(filter.kinds.includes(kind), () => flip(kind), label);
  });
  return h(
    "div",
    { class: "controls filters" },
    HAS_KEY && SYSTEMS.length > 1 && scopeSelect(filter),
    toggle(!filter.kinds.length, () => change({ kinds: null }), "all kinds"),
    chips,
  );
}
