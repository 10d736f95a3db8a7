// Scoring and fusion, as kb/search/signals.py and ranking.py do them. A signal returns a function of an entry's number.
import { FIRST_CJK, hasSign, RUN } from "./analysis.js";

const SIGNALS = [byWords, byPrior, byName, bySigns];

/** Each match's score, best first. Entries are numbered in the order that breaks ties. */
export function rank(files, matches) {
  const signals = SIGNALS.map((signal) => signal(matches, files.settings.points));
  const score = (number) => Math.round(1e6 * signals.reduce((sum, signal) => sum + signal(number), 0)) / 1e6;
  const scored = matches.numbers.map((number) => [number, score(number)]);
  return new Map(scored.sort((one, other) => other[1] - one[1] || one[0] - other[0]));
}

function byWords({ all, totals }, points) {
  const worths = all.map(({ term, weight, levels }) => {
    const entries = term[0] >= FIRST_CJK || term.at(-1) >= FIRST_CJK ? totals.with_cjk : totals.priors.length;
    return points.level * weight * Math.log((entries + 1) / (levels.size + 0.5));
  });
  return (number) => all.reduce((sum, { levels }, at) => sum + worths[at] * (levels.get(number) ?? 0), 0);
}

function byPrior({ totals }, points) {
  return (number) => totals.priors[number] * points.prior;
}

function byName({ names }, points) {
  return (number) => {
    if (!names.has(number)) return 0;
    const { looseness, cost, isInternal } = names.get(number);
    return points.name - points.looseness * looseness - (isInternal && looseness ? points.internal : 0) - cost;
  };
}

function bySigns({ words, lists }, points) {
  const signed = words.match(RUN)?.[0] === words ? lists.filter(({ term }) => hasSign(term)) : [];
  return (number) => (signed.some(({ levels }) => levels.has(number)) ? points.signed : 0);
}
