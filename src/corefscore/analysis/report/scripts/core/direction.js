// Which way words run.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

function directionOfWord(word) {
  const firstLetter = word.match(/\p{L}/u);
  if (!firstLetter) return null;
  return RIGHT_TO_LEFT.test(firstLetter[0]) ? "rtl" : "ltr";
}

// By the majority. In a tie, or where the line opens so, Latin names are the likelier guests.
export function directionOf(words) {
  const directions = words.map(directionOfWord).filter(Boolean);
  const rightToLeft = directions.filter((direction) => direction === "rtl").length;
  const enough = directions.length / (directions[0] === "rtl" ? 4 : 2);
  return rightToLeft > 0 && rightToLeft >= enough ? "rtl" : "ltr";
}

// The stretches of words that run against the line, each with the numbers that follow it.
export function runsAgainst(lineDirection, words) {
  const runs = [];
  let run = null;
  words.forEach((word, at) => {
    const direction = directionOfWord(word);
    if (direction === lineDirection) run = null;
    else if (direction && !run) {
      run = { first: at, last: at, direction };
      runs.push(run);
    } else if (direction || (run?.last === at - 1 && /\d/.test(word))) run.last = at;
  });
  return runs;
}
