// Retrieval: which entries match a query, as kb/search/retrieval.py chooses them.
import { HINT, INSIDE } from "./analysis.js";
import { postings } from "./postings.js";
import { weightedTerms } from "./query.js";
import { readWords } from "./spelling.js";

export async function retrieve(files, query, filters) {
  const load = async (words, more) => {
    const weights = [...(await weightedTerms(files, words, more))];
    return Promise.all(weights.map(async ([found, weight]) => ({ weight, ...(await postings(files, found)) })));
  };
  // Most queries are searched for as typed, so their files are fetched while that is decided.
  const [reading, totals] = await Promise.all([
    readWords(files, query),
    files.get(files.settings.totals),
    load(query.words, query.terms),
  ]);
  const all = await load(reading.words, [...query.terms, ...reading.longer]);
  const byRarity = (one, other) => one.levels.size - other.levels.size || (one.term < other.term ? -1 : 1);
  const lists = all.filter(({ term, levels }) => levels.size && !term.startsWith(HINT)).sort(byRarity);
  const passes = (number) => filters.every((numbers) => numbers.has(number)) && query.passes?.(number) !== false;
  const names = new Map(reading.names.map((match) => [match.number, match]));
  const numbers = query.words
    ? chosenByRarest(lists, [...names.keys()], passes, files.settings.enough)
    : [...Array(query.passes ? files.manifest.count : 0).keys()].filter(passes);
  const owners = await ownersNamed(files, lists, totals.priors.length);
  return { numbers, words: reading.words, corrected: reading.corrected, all, lists, names, totals, owners };
}

/** The terms that name a module or class, each with its members. */
async function ownersNamed(files, lists, entries) {
  const withMembers = async (list) => ({ ...list, members: (await postings(files, list.term + INSIDE)).levels });
  const isWord = ({ term, weight }) => weight === 1 && !term.endsWith("*");
  const found = await Promise.all(lists.filter(isWord).map(withMembers));
  const least = ({ levels }) => Math.max(3, files.settings.owned_share * levels.size);
  return found.filter((list) => list.members.size >= least(list) && list.members.size < entries / 2);
}

/** The rarest terms choose the matches until they have enough. The other terms only rank those. */
function chosenByRarest(lists, byName, passes, enough) {
  const numbers = new Set(byName.filter(passes));
  const telling = lists.filter(({ term }) => [...term].length > 1);
  for (const { levels } of telling.length ? telling : lists) {
    if (numbers.size >= enough || (numbers.size >= enough / 10 && levels.size > 2 * enough)) break;
    for (const number of levels.keys()) if (passes(number)) numbers.add(number);
  }
  return [...numbers];
}
