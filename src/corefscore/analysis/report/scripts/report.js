// The report on responses.

import { DATA } from "./core/data.js";
import { cards, h } from "./core/dom.js";
import { breakdownsCard } from "./overview/breakdowns.js";
import { contrastCard, linksCard, mentionsCard } from "./overview/by-type.js";
import { findingsCard, signatureCard } from "./overview/findings.js";
import { gainsCard } from "./overview/gains.js";
import { mapCard } from "./overview/map.js";
import { groupsCard, runsCard, scoresCard } from "./overview/scores.js";
import { startWith } from "./views.js";

// Side by side, where there is room.
const pair = (...both) => both.some(Boolean) && h("div", { class: "pair" }, both);

startWith(() =>
  cards(
    findingsCard(),
    scoresCard(),
    runsCard(),
    groupsCard(),
    pair(gainsCard(), DATA.map && mapCard()),
    breakdownsCard(),
    DATA.types && pair(linksCard(), mentionsCard()),
    contrastCard(),
    signatureCard(),
  ),
);
