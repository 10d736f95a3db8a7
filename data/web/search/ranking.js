// Which entries match a query, best first, as kb/search/ranking.py does it.
import { RUN, analyse, headingHint, hints, isCjk, runTerms } from "./analysis.js";
import { letters, mistyped, named } from "./names.js";
import { postings } from "./postings.js";

/** `matches` are pairs of a number and a score. Entries are numbered in the order that breaks ties. */
export async function rank(files, query, filters) {
  const load = (terms) => Promise.all(terms.map(async (term) => ({ term, ...(await postings(files, term)) })));
  const [[added, byName], typed, hinted] = await Promise.all([
    completed(files, query),
    load(query.terms),
    load([...new Set([hints, headingHint].flatMap((make) => make(analyse(query.words)[0])))]),
  ]);
  const lists = [...typed, ...(await load(added))].filter(({ scores }) => scores.size);
  const passes = (number) => filters.every((numbers) => numbers.has(number)) && (query.passes?.(number) ?? true);
  const numbers = query.needsTerm
    ? chosenByRarest(lists, [...byName.keys()], passes, files.settings.enough)
    : [...Array(query.passes ? files.manifest.count : 0).keys()].filter(passes);
  const parts = [byName, ...[...lists, ...hinted].map(({ scores }) => scores)];
  const score = (number) => Math.round(1e6 * parts.reduce((sum, part) => sum + (part.get(number) ?? 0), 0)) / 1e6;
  const matches = numbers.map((number) => [number, score(number)]);
  return { matches: matches.sort((one, other) => other[1] - one[1] || one[0] - other[0]), lists, byName };
}

/** The rarest terms choose the matches until they have enough. The other terms only rank those. */
function chosenByRarest(lists, byName, passes, enough) {
  const numbers = new Set(byName.filter(passes));
  const byRarity = (one, other) => one.scores.size - other.scores.size || (one.term < other.term ? -1 : 1);
  const telling = lists.filter(({ term }) => [...term].length > 1);
  for (const { scores } of (telling.length ? telling : [...lists]).sort(byRarity)) {
    if (numbers.size >= enough || (numbers.size >= enough / 10 && scores.size > 2 * enough)) break;
    for (const number of scores.keys()) if (passes(number)) numbers.add(number);
  }
  return [...numbers];
}

/** A last word that no entry has is half typed, or mistyped. Returns the terms to add, and the scores of names. */
async function completed(files, { words, terms }) {
  const occurs = (found) => files.row(files.settings.terms, found);
  let byName = words ? await named(files, words) : new Map();
  const runs = words.match(RUN) ?? [];
  if (byName.size || !runs.length || isCjk(runs.at(-1))) return [[], byName];
  const word = runs.at(-1).split(".").at(-1);
  const [parts, wholes] = runTerms(word);
  const isKnown = !parts.length || (await occurs(wholes.at(-1) ?? parts.at(-1)));
  const isName = runs.length === 1 && !words.endsWith(".");
  if (isName && !(isKnown && (await Promise.all(terms.map(occurs))).every(Boolean))) {
    byName = await mistyped(files, words);
  }
  return [isKnown ? [] : [`${letters(word)}*`], byName];
}
