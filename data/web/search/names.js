// From what a person typed to the entries of that name, as kb/names/resolver.py does it.

const SHORTEST_TYPO = 4;
const LONG_NAME = 9;
const MOST_SPELLINGS = 50;
const ENDING = 1;

function caseless(text) {
  return text.toUpperCase().toLowerCase().replaceAll("ς", "σ");
}

function letters(name) {
  return caseless(name).replace(/[^\p{L}\p{N}]+/gu, "");
}

export function tidied(given) {
  return given
    .trim()
    .replace(/^`+|`+$/g, "")
    .replace(/\(.*\)$/, "")
    .replace(/::|\b#\b/g, ".");
}

export function allowedTypos(text) {
  return text.length < SHORTEST_TYPO ? 0 : text.length < LONG_NAME ? 1 : 2;
}

/** The names whose last part has one of these spellings, and for which `loosenessOf` is not negative. */
async function matching(files, spellings, loosenessOf) {
  const asked = spellings.map((spelling) => files.row(files.settings.names, spelling));
  const [numbers, ...rows] = await Promise.all([files.numbers(), ...asked]);
  return rows
    .flatMap((row) => row ?? [])
    .map(([name, key, cost, isMapping, isInternal]) => {
      return { name, number: numbers.get(key), cost, isMapping, isInternal, looseness: loosenessOf(name) };
    })
    .filter(({ looseness }) => looseness >= 0);
}

/** One for each entry, best first. */
function bestOfEach(matches) {
  const apart = (one, other) =>
    one.looseness - other.looseness ||
    one.isMapping - other.isMapping ||
    one.isInternal - other.isInternal ||
    one.cost - other.cost ||
    (one.name < other.name ? -1 : 1);
  const seen = new Set();
  return matches.sort(apart).filter(({ number }) => !seen.has(number) && seen.add(number));
}

/** What it stands for if it starts with a short form, such as the pd of pd.read_csv. */
async function longForms(files, given) {
  const [first] = given.split(".");
  const { short_names: shortNames } = await files.get(files.settings.totals);
  return shortNames.filter(([short]) => short === first).map(([, long]) => long + given.slice(first.length));
}

export async function named(files, typed) {
  const given = tidied(typed);
  const words = given
    .split(/[\s.]+/)
    .map(letters)
    .slice(-12);
  const spellings = new Set(words.map((_, place) => words.slice(place).join("")).filter(Boolean));
  const alike = await matching(files, [...spellings], (name) => {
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
  const found = bestOfEach(alike);
  if (found[0]?.looseness <= ENDING && !found[0].isMapping) return found;
  const forms = await longForms(files, given);
  const lasts = forms.map((form) => letters(form.split(".").at(-1)));
  return bestOfEach([...found, ...(await matching(files, lasts, (name) => (forms.includes(name) ? 0 : -1)))]);
}

export async function mistyped(files, typed) {
  const given = tidied(typed);
  const last = letters(given.split(".").at(-1));
  const typos = allowedTypos(given);
  if (!typos || !last) return [];
  const near = (await nearby(files, files.settings.spellings, last, typos)).slice(0, MOST_SPELLINGS);
  const forms = [given, ...(given.includes(".") ? await longForms(files, given) : [])];
  const spellings = near.map(([, spelling]) => spelling);
  const matches = forms.map((form) =>
    matching(files, spellings, (name) => {
      const ending = name.split(".").slice(-form.split(".").length).join(".");
      const apart = distance(letters(form), letters(ending));
      return apart <= typos ? 7 + 2 * apart - (distance(form, ending) <= apart) : -1;
    }),
  );
  return bestOfEach((await Promise.all(matches)).flat());
}

/** From a table of words by their length, those with so many typos or fewer: pairs of that count and the word. */
export async function nearby(files, table, word, typos) {
  const lengths = [word.length - typos, word.length + typos].map((size) => `${Math.max(size, 0)}`.padStart(3, "0"));
  const known = (await files.rows(table, ...lengths)).flatMap(([, words]) => words);
  const near = known.map((other) => [distance(word, other), other]).filter(([apart]) => apart <= typos);
  return near.sort(([one], [other]) => one - other);
}

/** The numbers of the entries with a name that ends so. With a wildcard, it takes all names to tell. */
export async function namedLike(files, pattern) {
  const last = letters(pattern.split(".").at(-1));
  const rows = await files.rows(files.settings.names, ...(/[*?][^.]*$/.test(pattern) ? ["", "\uffff"] : [last, last]));
  const wanted = [...caseless(pattern)];
  const fits = (name) => fitsPattern([...name], wanted) || fitsPattern([...name], ["*", ".", ...wanted]);
  const [found, numbers] = [rows.flatMap(([, names]) => names), await files.numbers()];
  return new Set(found.filter(([name]) => fits(caseless(name))).map(([, key]) => numbers.get(key)));
}

/** A regular expression with many wildcards could take hours. */
function fitsPattern(text, pattern) {
  let reached = [true, ...text.map(() => false)]; // For each length, whether the pattern so far fits that much.
  for (const sign of pattern) {
    const first = reached.indexOf(true);
    if (first < 0) return false;
    reached = reached.map((_, at, before) =>
      sign === "*" ? at >= first : at > 0 && before[at - 1] && (sign === "?" || sign === text[at - 1]),
    );
  }
  return reached.at(-1);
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
