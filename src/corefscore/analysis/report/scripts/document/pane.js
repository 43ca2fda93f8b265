// The text, side by side. Only the blocks near the window are drawn; the rest keep their height.

import { KEY } from "../core/data.js";
import { h, isolated, refill } from "../core/dom.js";
import { countWhile, number } from "../core/numbers.js";
import { textCell } from "./cell.js";

const LONGEST_ROW = 80;
const WORDS_PER_BLOCK = 200;
const MOST_BLOCKS_PRINTED = 50;

// Among rows or blocks, that of the one which has the word.
function positionOfWord(items, word) {
  return Math.max(countWhile(items, ({ start }) => start <= word) - 1, 0);
}

// A row is a sentence, or a part of a long one.
function rowsOf({ sentences, parts, words }) {
  const starts = new Set([0, ...sentences, ...parts.map(({ start }) => start), words.length]);
  const bounds = [...starts].sort((one, other) => one - other);
  const partAt = new Map(parts.map((part) => [part.start, part]));
  const rows = [];
  bounds.slice(1).forEach((end, at) => {
    for (let start = bounds[at]; start < end; start += LONGEST_ROW) {
      const stop = Math.min(start + LONGEST_ROW, end);
      rows.push({ start, stop, part: partAt.get(start), node: null });
    }
  });
  return rows;
}

function blocksOf(rows, columns) {
  const blocks = [];
  for (const row of rows) {
    if (!blocks.length || row.start - blocks.at(-1).start >= WORDS_PER_BLOCK) {
      blocks.push({ start: row.start, rows: [], mentions: [], cells: [] });
    }
    blocks.at(-1).rows.push(row);
  }
  for (const column of columns) {
    for (const mention of [...column.mentions, ...column.ghosts.values()]) {
      for (
        let at = positionOfWord(blocks, mention.first);
        blocks[at]?.start <= mention.last;
        at++
      ) {
        blocks[at].mentions.push(mention);
      }
    }
  }
  return blocks;
}

export function textPane(model, columns, look) {
  const rows = rowsOf(model.text);
  const blocks = blocksOf(rows, columns);
  const blockOfNode = new Map();
  const drawn = new Set();

  function drawRow(row, block) {
    const words = model.words.slice(row.start, row.stop);
    const inRow = block.mentions.filter(({ first, last }) => first < row.stop && last >= row.start);
    const cells = columns.map(({ side }) => {
      const mentions = inRow.filter((mention) => mention.side === side);
      const cell = textCell(words, row.start, mentions, look);
      block.cells.push(cell);
      cell.node.dataset.side = side === KEY ? "Key" : side.letter;
      cell.node.style.setProperty("--side", side.colour);
      return cell.node;
    });
    row.node = h("div", { class: "row" }, cells);
    return [row.part && h("h2", { class: "part" }, isolated(row.part.id)), row.node];
  }

  function draw(block) {
    if (drawn.has(block)) return;
    const nodes = block.rows.map((row) => drawRow(row, block));
    refill(block.node, nodes);
    block.node.style.height = "";
    drawn.add(block);
  }

  function erase(block) {
    if (!drawn.delete(block)) return;
    block.node.style.height = `${block.node.getBoundingClientRect().height}px`;
    block.node.replaceChildren();
    block.cells = [];
    for (const row of block.rows) row.node = null;
  }

  function onIntersection(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) draw(blockOfNode.get(target));
      else erase(blockOfNode.get(target));
    }
  }
  const observer = new IntersectionObserver(onIntersection, { rootMargin: "800px 0px" });
  for (const block of blocks) {
    block.node = h("div", { style: `height: ${700 + 30 * block.rows.length}px` });
    blockOfNode.set(block.node, block);
    observer.observe(block.node);
  }

  // Watching a block anew makes sure that it is erased once it is far from the window.
  function drawForNow(some) {
    for (const block of some) {
      draw(block);
      observer.unobserve(block.node);
      observer.observe(block.node);
    }
  }

  const rowIfDrawn = (word) => rows[positionOfWord(rows, word)]?.node;

  // Its neighbours are drawn too, so that their true heights do not move it afterwards.
  function drawnRow(word) {
    const at = positionOfWord(blocks, word);
    drawForNow(blocks.slice(Math.max(at - 2, 0), at + 2));
    return rowIfDrawn(word);
  }

  // The first row that reaches below that height in the window.
  function rowBelow(top) {
    const isAbove = ({ node }) => node.getBoundingClientRect().bottom <= top + 1;
    const block = blocks[countWhile(blocks, isAbove)] ?? blocks.at(-1);
    if (!block) return null;
    if (!drawn.has(block)) drawForNow([block]);
    return block.rows.find((row) => !isAbove(row)) ?? block.rows.at(-1);
  }

  // Paper has no window to be near to. Of a long text, the part from that word on is printed.
  const printNote = h("p", { class: "print-only" });
  function drawForPrint(word) {
    const isLong = blocks.length > MOST_BLOCKS_PRINTED;
    const first = isLong ? positionOfWord(blocks, word) : 0;
    const printed = blocks.slice(first, first + MOST_BLOCKS_PRINTED);
    drawForNow(printed);
    for (const block of blocks) block.node.classList.toggle("unprinted", !printed.includes(block));
    if (isLong) {
      const [from, to] = [printed[0].start + 1, printed.at(-1).rows.at(-1).stop].map(number);
      refill(printNote, `These are words ${from} to ${to} of ${number(model.words.length)}.`);
    }
  }

  function paint() {
    for (const cell of [...drawn].flatMap((block) => block.cells)) cell.paint();
  }

  const node = h("div", { class: "text" }, printNote, [...blockOfNode.keys()]);
  const close = () => observer.disconnect();
  return { node, drawnRow, rowIfDrawn, rowBelow, drawForPrint, paint, close };
}
