// The findings and warnings with which the overview opens, and the signature at its end.

import { DATA, SYSTEMS } from "../core/data.js";
import { card, h, isolated, note, soft } from "../core/dom.js";
import { sideName } from "../core/labels.js";

// These say where an official scorer would differ, and change no score here.
const ABOUT_OTHER_SCORERS = /^(perl|corefud)-/;
// These change the scores most, so they come first.
const GRAVEST = ["missing-documents", "unreadable-documents", "no-mentions", "no-matches"];
const MOST_WARNINGS_OPEN = 8;

function warningList(warnings) {
  const item = ({ text, code }) => h("li", {}, isolated(text), " ", soft(`[${code}]`));
  return h("ul", { class: "warnings" }, warnings.map(item));
}

function warningsOnScores() {
  const warnings = DATA.warnings.filter(({ code }) => !ABOUT_OTHER_SCORERS.test(code));
  if (!warnings.length) return null;
  const isGrave = ({ code }) => GRAVEST.includes(code);
  const sorted = [...warnings.filter(isGrave), ...warnings.filter((each) => !isGrave(each))];
  const rest = sorted.length - MOST_WARNINGS_OPEN;
  return h(
    "div",
    { class: "caution" },
    h("h3", {}, "Read the scores with these warnings in mind"),
    warningList(sorted.slice(0, MOST_WARNINGS_OPEN)),
    rest > 0 && soft(`The end of this page has ${rest} more.`),
  );
}

export function findingsCard() {
  const part = (each) => (typeof each === "number" ? sideName(SYSTEMS[each]) : each);
  const sentences = DATA.findings.map((parts) => h("li", {}, parts.map(part)));
  return card("Findings", h("ul", { class: "findings" }, sentences), warningsOnScores());
}

export function signatureCard() {
  return card(
    "Signature and warnings",
    h("p", {}, h("code", {}, DATA.signature)),
    DATA.warnings.length ? warningList(DATA.warnings) : note("No warnings."),
  );
}
