// From what a person typed to the entries of that name, as kb/store/names.py does it.

const SHORTEST_TYPO = 4;
const LONG_NAME = 9;
const MOST_SPELLINGS = 50;

function caseless(text) {
  return text.toUpperCase().toLowerCase().replaceAll("ς", "σ");
}

export function letters(name) {
  return caseless(name).replace(/[^\p{L}\p{N}]+/gu, "");
}

function tidied(given) {
  return given
    .trim()
    .replace(/^`+|`+$/g, "")
    .replace(/\(.*\)$/, "")
    .replaceAll("::", ".");
}

/** Each entry's best score among the names whose last part has one of these spellings. */
async function scoredNames(files, spellings, loosenessOf) {
  const rows = await Promise.all(spellings.map((spelling) => files.row(files.settings.names, spelling)));
  const scores = new Map();
  for (const [name, number, score] of rows.flatMap((row) => row ?? [])) {
    const cost = files.settings.looseness_costs[loosenessOf(name)];
    if (cost !== undefined) scores.set(number, Math.max(scores.get(number) ?? 0, score - cost));
  }
  return scores;
}

export function named(files, typed) {
  const given = tidied(typed);
  const words = given
    .split(/[\s.]+/)
    .map(letters)
    .slice(-12);
  const spellings = new Set(words.map((_, place) => words.slice(place).join("")).filter(Boolean));
  return scoredNames(files, [...spellings], (name) => {
    const hasLetters = name.split(".").some((_, at, parts) => letters(parts.slice(at).join("")) === letters(given));
    return [
      name === given,
      name.endsWith(`.${given}`),
      caseless(name) === caseless(given),
      caseless(name).endsWith(`.${caseless(given)}`),
      hasLetters && name.endsWith("_") === given.endsWith("_"),
      hasLetters,
    ].indexOf(true);
  });
}

export async function mistyped(files, typed) {
  const given = tidied(typed);
  const parts = given.split(".");
  const last = letters(parts.at(-1));
  if (given.length < SHORTEST_TYPO || !last) return new Map();
  const slips = given.length < LONG_NAME ? 1 : 2;
  const lengths = [last.length - slips, last.length + slips].map((size) => `${Math.max(size, 0)}`.padStart(3, "0"));
  const known = (await files.rows(files.settings.spellings, ...lengths)).flatMap(([, spellings]) => spellings);
  const near = known.map((spelling) => [distance(last, spelling), spelling]).filter(([apart]) => apart <= slips);
  const spellings = near
    .sort(([one], [other]) => one - other)
    .slice(0, MOST_SPELLINGS)
    .map(([, spelling]) => spelling);
  return scoredNames(files, spellings, (name) => {
    const ending = name.split(".").slice(-parts.length).join(".");
    const apart = distance(letters(given), letters(ending));
    return apart <= slips ? 7 + 2 * apart - (distance(given, ending) <= apart) : -1;
  });
}

/** How many letters must be added, dropped, changed or swapped with a neighbour. */
function distance(one, other) {
  let before;
  let above = Array.from({ length: other.length + 1 }, (_, column) => column);
  for (let row = 0; row < one.length; row++) {
    const costs = [row + 1];
    for (let column = 0; column < other.length; column++) {
      const isSwap = row && column && one[row] === other[column - 1] && one[row - 1] === other[column];
      const changed = above[column] + (one[row] !== other[column]);
      costs.push(
        Math.min(changed, above[column + 1] + 1, costs[column] + 1, isSwap ? before[column - 1] + 1 : changed),
      );
    }
    [before, above] = [above, costs];
  }
  return above.at(-1);
}
