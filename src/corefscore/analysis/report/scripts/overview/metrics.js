// Standard metrics beside their aware twins.

import { DATA } from "../core/data.js";

// Rows of { standard, aware }, of which one may be missing. The headline comes first.
export function twinned(metrics) {
  const scored = (name) => (metrics.includes(name) ? name : undefined);
  const twins = Object.entries(DATA.twins);
  const pairs = twins.map(([standard, aware]) => ({
    standard: scored(standard),
    aware: scored(aware),
  }));
  const others = metrics.filter((name) => !twins.flat().includes(name));
  const rows = [...pairs, ...others.map((standard) => ({ standard }))]
    .map((row) => ({ ...row, names: [row.standard, row.aware].filter(Boolean) }))
    .filter(({ names }) => names.length);
  const isHeadline = ({ names }) => names.includes(DATA.headline[0]);
  return [...rows.filter(isHeadline), ...rows.filter((row) => !isHeadline(row))];
}

export const twinOptions = (rows) => rows.map(({ names }) => [names[0], names.join(" and ")]);
