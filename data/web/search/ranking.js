// Scoring and fusion, as kb/search/signals.py and ranking.py do them. A signal returns a function of an entry's number.
import { FIRST_CJK, HINT, hasSign, isCjk, RUN } from "./analysis.js";

const SIGNALS = [byWords, byPrior, byName, bySigns, byOwner];

/**
 * Each match's score, best first. Entries are numbered in the order that breaks ties.
 * Each group of `translations` leaves one, with their best score: the one in `own`, or else the best.
 */
export function rank(files, matches, translations = [], own) {
  const signals = SIGNALS.map((signal) => signal(matches, files.settings.points, files.settings));
  const score = (number) => Math.round(1e6 * signals.reduce((sum, signal) => sum + signal(number), 0)) / 1e6;
  const scored = new Map(matches.numbers.map((number) => [number, score(number)]));
  const byScore = (one, other) => scored.get(other) - scored.get(one) || one - other;
  for (const group of translations) {
    const found = group.filter((number) => scored.has(number)).sort(byScore);
    const [kept, best] = [found.find((number) => own.has(number)) ?? found[0], scored.get(found[0])];
    for (const number of found) scored.delete(number);
    if (found.length) scored.set(kept, best);
  }
  return new Map([...scored].sort((one, other) => byScore(one[0], other[0])));
}

function byWords({ all, lists, totals, words }, points, { places, enough }) {
  const [entries, sections] = [new Map(), new Map()]; // For each, its points and the worth of the terms in its head.
  const chosen = new Set(); // Where the terms are common, the rarer ones choose sections.
  const counted = new Map();
  for (const { term, sections: levels } of lists) {
    if (!chosen.size || chosen.size + levels.size <= enough) for (const key of levels.keys()) chosen.add(key);
    counted.set(
      term,
      [...levels].filter(([key]) => chosen.has(key)),
    );
  }
  let whole = 0;
  const add = (sums, levels, worth, asked) => {
    for (const [key, level] of levels) {
      const [own, head] = sums.get(key) ?? [0, 0];
      sums.set(key, [own + worth * level, head + (level & 1) * asked]);
    }
  };
  for (const { term, weight, levels } of all) {
    const count = term[0] >= FIRST_CJK || term.at(-1) >= FIRST_CJK ? totals.with_cjk : totals.priors.length;
    const worth = points.level * weight * Math.log((count + 1) / (levels.size + 0.5));
    const asked = weight >= 1 && !term.startsWith(HINT) ? worth : 0;
    whole += asked;
    add(entries, levels, worth, asked);
    add(sections, counted.get(term) ?? [], worth, asked);
  }
  const rising = [...sections].sort((one, other) => one[1][0] - other[1][0] || one[0] - other[0]);
  const best = new Map(rising.map(([key, sums]) => [Math.floor(key / places), sums]));
  const kept = keptOf(words, points);
  return (number) => {
    const [[own, head], [section, sectionHead]] = [entries, best].map((sums) => sums.get(number) ?? [0, 0]);
    const coverage = whole && kept === 1 ? (Math.max(head, sectionHead) / whole) ** points.steepness : 0;
    return own + points.section * kept * section + points.coverage * coverage;
  };
}

function byPrior({ totals, words }, points) {
  const worth = keptOf(words, points) * points.prior;
  return (number) => worth * totals.priors[number];
}

function keptOf(words, points) {
  return words.match(RUN)?.some(isCjk) ? points.kept_if_cjk : 1;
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

function byOwner({ owners }, points, { places }) {
  const steps = owners.map(({ levels, sections, members }) => {
    const pages = new Set([...sections.keys()].map((key) => Math.floor(key / places)));
    return (number) => (levels.has(number) ? points.owner / (members.has(number) || pages.has(number) ? 1 : 2) : 0);
  });
  return (number) => steps.reduce((sum, step) => sum + step(number), 0);
}
