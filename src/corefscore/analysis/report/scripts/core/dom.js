// Building blocks. Strings become text nodes or attribute values, and never markup.

// These would turn the rest of a line around.
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

const isThere = (value) => value !== false && value !== null && value !== undefined;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (isThere(value)) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (typeof child === "string") node.append(child.replace(DIRECTION_CONTROLS, ""));
    else if (isThere(child)) node.append(child);
  }
  return node;
}

export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function refill(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

// A long name of a file or a document breaks best after one of its separators.
export function isolated(text) {
  const parts = text.split(/(?<=[_/])/).map((part, at) => [at > 0 && h("wbr"), part]);
  return h("bdi", {}, parts);
}

export const soft = (...text) => h("span", { class: "soft" }, text);
export const note = (...text) => h("p", { class: "soft" }, text);
export const controls = (...items) => h("div", { class: "controls" }, items);
export const cards = (...items) => h("div", { class: "cards" }, items);

export function card(title, ...content) {
  return h("section", { class: "card" }, h("h2", {}, title), content);
}

export function joined(items, separator) {
  return items.map((item, at) => (at ? [separator, item] : item));
}

// `groups` are lists of rows. A cell that is not yet a <td> or <th> is put into one.
export function table(header, groups, attributes = {}) {
  function row(cells, tag) {
    const asCell = (cell) => (cell instanceof HTMLTableCellElement ? cell : h(tag, {}, cell));
    return h("tr", {}, cells.filter(isThere).map(asCell));
  }
  const bodyRow = (cells) => row(cells, "td");
  const bodies = groups.map((rows) => h("tbody", {}, rows.map(bodyRow)));
  const head = h("thead", {}, row(header, "th"));
  return h("div", { class: "scroll" }, h("table", attributes, head, bodies));
}

// The first row of a group, across the whole table.
export function groupHeading(columns, ...content) {
  return [h("th", { colspan: columns, scope: "rowgroup" }, content)];
}

// `options` are pairs of a value and its label.
export function choice(label, options, selected, choose) {
  const items = options.map(([value, text]) => h("option", { selected: value === selected }, text));
  const onChange = (event) => choose(options[event.target.selectedIndex][0]);
  return h("label", {}, label, " ", h("select", { change: onChange, "aria-label": label }, items));
}

export function button(text, click, attributes = {}) {
  return h("button", { type: "button", click, ...attributes }, text);
}

export function toggle(isOn, click, content) {
  return button(content, click, { class: "chip", "aria-pressed": `${isOn}` });
}
