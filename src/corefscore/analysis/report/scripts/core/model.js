// One text's columns of numbers, as mentions, chains and errors.

import { DATA, HAS_KEY, SIDES, SYSTEMS } from "./data.js";
import { KINDS } from "./labels.js";
import { countWhile } from "./numbers.js";

// Mentions with the same `id` are the same. `standsFor` differs from it for a wrong span, where it
// is the id of the key's mention. `zero` is a zero's place: before its word if negative, else after.
function mentionsOf(fields, side) {
  let first = 0;
  return fields.id.map((id, row) => {
    first += fields.step[row];
    return {
      side,
      id,
      standsFor: id,
      first,
      last: first + fields.more[row],
      bounds: fields.pieces?.[row],
      zero: fields.zeros?.[row],
      type: DATA.types?.[fields.type[row]],
      chain: null,
      errors: [],
    };
  });
}

// A side's mentions and chains, both in the order of the text.
export function columnOf(text, side) {
  const fields = text.sides[side.side];
  const mentions = mentionsOf(fields, side);
  const chains = fields.names.map((row, at) => ({
    side,
    number: at + 1,
    name: mentions[row],
    mentions: [],
  }));
  mentions.forEach((mention, row) => {
    mention.chain = chains[fields.chain[row] - 1];
    mention.chain.mentions.push(mention);
  });
  const byId = new Map(mentions.map((mention) => [mention.id, mention]));
  return { side, mentions, chains, byId, ghosts: new Map(), wrongSpans: new Map() };
}

// What a side lacks is drawn in its column too, as a ghost in no chain.
function ghostOf(mention, column) {
  if (!column.ghosts.has(mention.id)) {
    column.ghosts.set(mention.id, { ...mention, side: column.side, chain: null, errors: [] });
  }
  return column.ghosts.get(mention.id);
}

// Whether a system is right in one of another's errors. Each error has a flag for every system,
// in bytes that are written as two hex digits.
export function isRightIn(errorFields, error, { position }) {
  const bytesPerError = Math.ceil(SYSTEMS.length / 8);
  const at = 2 * (error * bytesPerError + Math.floor(position / 8));
  return (Number.parseInt(errorFields.right.slice(at, at + 2), 16) & (1 << (position % 8))) !== 0;
}

function errorsOf(fields, column, key) {
  const inKey = (reference) => key.mentions[-1 - reference];
  const resolve = (reference) => column.mentions[reference] ?? ghostOf(inKey(reference), column);

  let stop = 0;
  return fields.kind.map((code, at) => {
    stop += fields.size[at];
    const mentions = fields.mentions.slice(stop - fields.size[at], stop).map(resolve);
    const host = column.mentions[fields.host[at]] ?? inKey(fields.host[at]);
    if (KINDS[code].id === "span_error") {
      mentions[0].standsFor = host.id;
      column.wrongSpans.set(host.id, mentions[0]);
    }

    return {
      side: column.side,
      kind: KINDS[code],
      sentence: DATA.sentences[code],
      mentions,
      host,
      isRightIn: (system) => isRightIn(fields, at, system),
    };
  });
}

// A disagreement is nobody's error. It is marked in the column of everyone who has a view on it.
function disagreementsOf(text, columns) {
  const present = columns.filter(({ side }) => !text.sides[side.side].isAbsent);
  const marked = (id) => present.find(({ byId }) => byId.has(id)).byId.get(id);
  return text.disagreements.map(({ kind, ids, sentence }) => {
    function mentionsIn(column) {
      if (KINDS[kind].id !== "span") {
        return ids.map((id) => column.byId.get(id) ?? ghostOf(marked(id), column));
      }
      const own = ids.map((id) => column.byId.get(id)).find(Boolean);
      return own ?? ghostOf(marked(ids[0]), column);
    }
    const mentions = present.flatMap(mentionsIn).sort((one, other) => one.first - other.first);
    return { kind: KINDS[kind], sentence, mentions };
  });
}

function buildModel(text) {
  const columns = SIDES.map((side) => columnOf(text, side));
  const errors = HAS_KEY
    ? SYSTEMS.flatMap(({ side }) => errorsOf(text.sides[side].errors, columns[side], columns[0]))
    : disagreementsOf(text, columns);
  errors.forEach((error, id) => {
    error.id = id;
    for (const mention of error.mentions) mention.errors.push(error);
  });
  const errorById = [...errors];
  errors.sort((one, other) => one.mentions[0].first - other.mentions[0].first);
  return { text, words: text.words, columns, errors, errorById };
}

let lastModel = null;

export function modelOf(text) {
  if (lastModel?.text !== text) lastModel = buildModel(text);
  return lastModel;
}

// The mention of that column which is, or stands for, this one.
export function counterpart({ standsFor, id }, column) {
  return (
    column.byId.get(standsFor) ??
    column.wrongSpans.get(standsFor) ??
    column.ghosts.get(standsFor) ??
    column.byId.get(id)
  );
}

// The first and the last word of each piece. A zero has none.
export function piecesOf({ first, last, bounds, zero }) {
  if (zero) return [];
  if (!bounds) return [[first, last]];
  return Array.from({ length: bounds.length / 2 }, (_, at) => bounds.slice(2 * at, 2 * at + 2));
}

// The id of the document that has the word. In a pool, it is not the text's.
export function documentAt(text, word) {
  return text.parts[countWhile(text.parts, ({ start }) => start <= word) - 1]?.id ?? text.id;
}

export const mentionAddress = (mention) => `${mention.side.letter}.${mention.id}`;

export function mentionWithAddress(model, address) {
  const [letter, id] = (address ?? "").split(".");
  const column = model.columns.find(({ side }) => side.letter === letter);
  return column?.byId.get(Number(id)) ?? column?.ghosts.get(Number(id)) ?? null;
}
