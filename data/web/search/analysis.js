// Text to terms, as kb/search/analysis.py does it. tests/kb/export/analysis.json holds both to the same answers.
import { stem } from "./stemming.js";

const CJK =
  "\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3134f}\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\uac00-\\ud7a3";
const WORD = `(?:(?![${CJK}])[\\p{L}\\p{N}_])+`;
const FIRST_CJK = "\u3041";
const DIMENSIONS = new Map([
  ["一维", "1+d"],
  ["二维", "2+d"],
  ["三维", "3+d"],
]);
const LONGEST_HEADING = 10;
const LONGEST_WORD = 80;
const STARTS_CJK = new RegExp(`^[${CJK}]`, "u");
export const RUN = new RegExp(`[${CJK}]+|${WORD}(?:\\.${WORD})*`, "gu");
export const PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*(?:(?![A-Z])[\p{L}\p{Nl}\p{No}])+|[A-Z]+|\p{Nd}+/gu;

export function isCjk(run) {
  return STARTS_CJK.test(run);
}

export function term(given) {
  const word = given.toLowerCase();
  if (!/^[a-z]{3,}$/.test(word)) return word;
  const mended = word
    .replace(/(..(?:at|bl|iz))(?:ed|ing)$/, "$1e")
    .replace(/(.[aeiouy]([^aeiouylsz]))\2(?:ed|ing)$/, "$1");
  return (mended.length > 2 && stem(mended)) || mended;
}

/** The terms of a run's parts in order, and those of its whole identifiers. */
export function runTerms(run) {
  if (isCjk(run)) return [[...run].map((character, place, all) => character + (all[place + 1] ?? "")), []];
  const split = run
    .split(".")
    .filter((name) => [...name].length <= LONGEST_WORD)
    .map((name) => name.match(PART) ?? []);
  const whole = split.map((parts) => term(parts.join("")));
  const joined = whole.filter((_, place) => split[place].length > 1);
  const pairs = whole.flatMap((name, place) => (name && whole[place + 1] ? [`${name}.${whole[place + 1]}`] : []));
  return [split.flat().map(term), [...joined, ...pairs]];
}

export function analyse(text) {
  const runs = (text.normalize("NFKC").match(RUN) ?? []).map(runTerms);
  return [runs.flatMap(([parts]) => parts), runs.flatMap(([, wholes]) => wholes)];
}

/** Terms that make no match, and only help to rank: each CJK character, and each pair of adjacent words. */
export function hints(ordered) {
  const isWord = (found) => found < FIRST_CJK;
  return [
    ...ordered.flatMap((found, at) =>
      isWord(found) && isWord(ordered[at + 1]) ? [`${found}+${ordered[at + 1]}`] : [],
    ),
    ...ordered.filter((found) => !isWord(found)).map((found) => `${[...found][0]}+`),
    ...ordered.flatMap((found) => DIMENSIONS.get(found) ?? []),
  ];
}

/** The hint that a page has for a whole heading, and a query for all of its words. */
export function headingHint(ordered) {
  return ordered.length && ordered.length <= LONGEST_HEADING ? [`${ordered.join("+")}++`] : [];
}

/** A term that ends in "*" stands for all that start so. */
export function queryTerms(text, questionWords) {
  const terms = (text.match(RUN) ?? []).flatMap((run) => {
    const [parts, wholes] = runTerms(run);
    if (!isCjk(run)) return [...parts, ...wholes];
    return parts.length > 1 ? parts.slice(0, -1) : [`${run}*`];
  });
  const telling = terms.filter((found) => !questionWords.includes(found));
  return [...new Set(telling.length ? telling : terms)];
}
