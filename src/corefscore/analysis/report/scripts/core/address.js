// The address holds the whole state, so Back, a reload and a mailed link all return to it.

// These outlast a view, so that one can look for the same thing in the next document.
const LASTING = [
  ...["sort", "measure", "columns", "errors", "right", "kinds"],
  ...["scores", "gain", "map", "singleton", "place", "by"],
];

let params = new URLSearchParams();

export function readAddress() {
  params = new URLSearchParams(location.hash.slice(1));
}

export const param = (name) => params.get(name);

// The parameter as a whole number; null if it is none.
export function numberParam(name) {
  return /^\d+$/.test(param(name) ?? "") ? Number(param(name)) : null;
}

// The parameter if it is one of the values, and else the fallback.
export function oneOf(name, values, fallback = values[0]) {
  return values.find((value) => String(value) === param(name)) ?? fallback;
}

function asHash(fields) {
  const encoded = (text) => encodeURIComponent(text.toWellFormed?.() ?? text);
  const parts = Object.entries(fields)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => (value === "" ? name : `${name}=${encoded(String(value))}`));
  return `#${parts.join("&").replaceAll("%2C", ",")}`;
}

// The address of another view, which takes the lasting parameters along.
export function linkTo(fields) {
  const lasting = LASTING.filter((name) => !(name in fields)).map((name) => [name, param(name)]);
  return asHash({ ...fields, ...Object.fromEntries(lasting) });
}

// Changes this entry of the history. A field that is null is taken out.
export function remember(fields, place = history.state) {
  const hash = asHash({ ...Object.fromEntries(params), ...fields });
  params = new URLSearchParams(hash.slice(1));
  try {
    history.replaceState(place, "", hash);
  } catch {
    // Browsers refuse changes that come too fast. The next one writes the whole state again.
  }
}
