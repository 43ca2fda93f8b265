// Numbers as the page writes them.

const WHOLE = new Intl.NumberFormat("en");
const SHORT = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

// The commands round a tie to even, where toFixed would round 3.125 up.
const isExactTie = (value, digits) => (Math.abs(value) * 2 ** (digits + 1)) % 2 === 1;

export function percent(fraction, digits = 2) {
  const value = 100 * fraction;
  if (!isExactTie(value, digits)) return value.toFixed(digits);
  const scale = 10 ** digits;
  return ((2 * Math.round((value * scale) / 2)) / scale).toFixed(digits);
}

export function signed(fraction) {
  const size = percent(Math.abs(fraction));
  return fraction < 0 && Number(size) > 0 ? `−${size}` : `+${size}`;
}

export const number = (count) => WHOLE.format(count);
export const share = (part, whole) => (whole ? `${percent(part / whole, 1)}%` : "n/a");
export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function decimal(value) {
  return value > 0 && value < 0.01 ? value.toPrecision(2) : SHORT.format(value);
}

export function counted(count, noun, plural = `${noun}s`) {
  return `${number(count)} ${count === 1 ? noun : plural}`;
}

// How many items at the start of a sorted list pass the test.
export function countWhile(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
