// What a query's words stand for, where the index does not have them as typed, as kb/search/spelling.py decides it.
import { analyse, hasSign, isCjk, RUN, term } from "./analysis.js";
import { folded } from "./letters.js";
import { allowedTypos, mistyped, named, nearby, tidied } from "./names.js";
import { countOf } from "./postings.js";

const MOST_CORRECTED = 6;
const SAME_LETTERS = 3;
const TWO_TYPOS = 10;
const SHORT = 4;
const NAME = /[^.-]+/g;

/** The words as they are searched for, the entries that they name, and the terms that the last may be the start of. */
export async function readWords(files, { text, words }) {
  const runs = words.match(RUN) ?? [];
  let names = words ? await named(files, words) : [];
  if (runs.some((run) => /^-|[+#]$/.test(run))) names = names.filter(({ looseness }) => looseness <= SAME_LETTERS);
  if (names.length || !runs.length) return { words, names, longer: [], corrected: null };
  const typed = runs.flatMap((run) => (isCjk(run) ? [] : run.match(NAME))).filter((name) => !hasSign(name));
  const isLast = typed.length > 0 && runs.at(-1).endsWith(typed.at(-1));
  const longer = isLast ? await completed(files, typed.at(-1)) : [];
  if (runs.length === 1 && isLast && !hasSign(runs[0]) && !words.endsWith(".")) {
    const { ordered, wholes } = analyse(runs[0]);
    if (!(await hasAll(files, [...ordered, ...wholes]))) names = await mistyped(files, words);
    if (needsSameLetters(words)) names = names.filter(({ name }) => areSwapped(words, name.split(".").at(-1)));
  }
  const triesWords = !names.length || names[0].looseness >= TWO_TYPOS;
  const doubtful = triesWords ? typed.slice(0, longer.length ? -1 : undefined) : [];
  const fixes = await corrections(files, doubtful, names.length ? 1 : 2);
  if (names.length && !longer.length && !(fixes.size && typed.length === 1)) {
    const name = names[0].name.split(".").slice(-tidied(words).split(".").length).join(".");
    return { words: name, names, longer, corrected: text.replace(words, () => name) };
  }
  if (!fixes.size) return { words, names, longer, corrected: null };
  const fixed = (given) => given.replace(RUN, (run) => run.replace(NAME, (name) => fixes.get(name) ?? name));
  return { words: fixed(words), names: await named(files, fixed(words)), longer, corrected: fixed(text) };
}

/** The terms of the words that start so. A stem can be shorter than what was typed. */
export async function completions(files, typed) {
  const start = folded(typed)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_]/gu, "")
    .replace(/^_+/, "");
  const letters = start.replaceAll("_", "");
  const rows = start.length > 2 ? await files.rows(await files.get(files.settings.words), start, `${start}\uffff`) : [];
  const stems = new Set(rows.map(([word]) => term(word)).filter((stem) => !stem.startsWith(letters)));
  return letters ? [`${letters}*`, ...[...stems].sort()] : [];
}

/** Nothing for a word that some entry has as it is. */
async function completed(files, word) {
  const { ordered, wholes, words } = analyse(word);
  if (!ordered.length) return [];
  const [count, isSpelt] = await Promise.all([
    countOf(files, wholes.at(-1) ?? ordered.at(-1)),
    wholes.length || !words.length || files.get(files.settings.words).then((table) => files.row(table, words[0])),
  ]);
  return count && isSpelt ? [] : kept(await completions(files, word), (found) => countOf(files, found));
}

async function corrections(files, typed, most) {
  const unknown = await kept([...new Set(typed)], async (word) => {
    const { ordered, wholes, words } = analyse(word);
    const knownWholes = await kept(wholes, (whole) => countOf(files, whole));
    return words.length && !knownWholes.length && !(await hasAll(files, ordered));
  });
  const fixes = unknown.slice(0, MOST_CORRECTED).map(async (word) => [word, await nearest(files, word, most)]);
  return new Map((await Promise.all(fixes)).filter(([, fix]) => fix));
}

/** Of the closest words, the one whose term most entries have. */
async function nearest(files, typed, most) {
  const word = folded(typed).toLowerCase();
  const typos = Math.min(most, allowedTypos(word));
  const all = typos ? await nearby(files, await files.get(files.settings.words_by_length), word, typos) : [];
  const near = all.filter(([, other]) => isSlip(typed, word, other));
  const closest = near.filter(([apart]) => apart === near[0][0]).map(([, other]) => other);
  const counts = await Promise.all(closest.sort().map((other) => countOf(files, term(other))));
  return closest[counts.indexOf(Math.max(...counts))];
}

function isSlip(typed, word, other) {
  const isShort = other.length <= word.length && word.length <= SHORT + 1;
  return !(needsSameLetters(typed) || word[0] !== other[0] || isShort) || areSwapped(word, other);
}

function needsSameLetters(typed) {
  return /^\p{L}+$/u.test(typed) && (typed.length <= SHORT || /^[A-Z]{2,6}s?$/.test(typed));
}

function areSwapped(...words) {
  const [one, other] = words.map((word) => [...word.toLowerCase()].sort().join(""));
  return one === other;
}

async function hasAll(files, terms) {
  return (await Promise.all(terms.map((found) => countOf(files, found)))).every(Boolean);
}

async function kept(items, test) {
  const answers = await Promise.all(items.map(test));
  return items.filter((_, at) => answers[at]);
}
