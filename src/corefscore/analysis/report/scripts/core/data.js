// The page's data, and the sides whose chains it shows.

export const DATA = JSON.parse(document.getElementById("data").textContent);

// On the annotators' page there is no key, and no side is right.
export const HAS_KEY = DATA.key !== undefined;

const NAMED_COLOURS = 8;
const GOLDEN_ANGLE = 137.5;

function colourOf(position) {
  if (position < NAMED_COLOURS) return `var(--s${position})`;
  return `oklch(var(--lightness) 0.11 ${(position * GOLDEN_ANGLE) % 360})`;
}

// A to Z, and then AA, AB and so on.
function letterOf(position) {
  const last = String.fromCharCode(65 + (position % 26));
  return position < 26 ? last : letterOf(Math.floor(position / 26) - 1) + last;
}

// The responses, or the annotators. `side` is the position among a text's sides.
export const SYSTEMS = DATA.systems.map((system, position) => ({
  ...system,
  position,
  side: HAS_KEY ? position + 1 : position,
  letter: letterOf(position),
  colour: colourOf(position),
}));

export const KEY = HAS_KEY ? { side: 0, name: "Key", letter: "key", colour: "var(--soft)" } : null;
export const SIDES = HAS_KEY ? [KEY, ...SYSTEMS] : SYSTEMS;

// A text is a document or, where chains cross documents, all documents of a pool.
// Ids can coincide: part 1 of "a" has the id of a document named "a_1".
const TEXT_AT = new Map();
export const TEXTS = DATA.texts.map((text, position) => {
  let address = text.id.toWellFormed?.() ?? text.id;
  while (TEXT_AT.has(address)) address += "~";
  TEXT_AT.set(address, position);
  return { ...text, position, address };
});

export const textWithAddress = (address) => TEXTS[TEXT_AT.get(address)];
