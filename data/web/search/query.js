// Analysis: what a person typed, as terms to score and a test to pass, as kb/search/query.py does it.
import { failure } from "../addresses.js";
import { analyse, FIRST_CJK, HINT, hasSign, headingHint, hints, normalised, queryTerms } from "./analysis.js";
import { learnSimplifications } from "./letters.js";
import { hasOperator, parseOperators } from "./operators.js";

/** `passes` is a function of an entry's number. Where it gives undefined, `phrases` must read that entry first. */
export async function parseQuery(files, typed) {
  const { query_chars: most, simplifications } = files.settings;
  if ([...typed].length > most) throw failure(`the query has more than ${most} characters. Shorten it.`, 400);
  const text = normalised(typed).replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();
  if ([...text].some((character) => character >= FIRST_CJK)) learnSimplifications(await files.get(simplifications));
  return hasOperator(text) ? parseOperators(files, text) : { text, words: text, terms: [], phrases: [] };
}

/** The terms and hints of some plain words, then `more`, then those of the words' synonyms. */
export async function weightedTerms(files, words, more) {
  const { emphasis, question_words: questionWords, totals } = files.settings;
  const weightOf = (found) => {
    if (found.startsWith(HINT + HINT)) return emphasis.heading;
    if (found.startsWith(HINT)) return found.at(-1) < FIRST_CJK ? emphasis.hint : emphasis.character;
    return found.includes(".") || hasSign(found) ? emphasis.exact : 1;
  };
  const { ordered } = analyse(words);
  const own = [...queryTerms(words, questionWords), ...more, ...hints(ordered), ...headingHint(ordered)];
  const weights = new Map(own.map((found) => [found, weightOf(found)]));
  for (const [typed, synonym] of (await files.get(totals)).synonyms) {
    if (!` ${ordered.join(" ")} `.includes(typed)) continue;
    const terms = queryTerms(synonym, questionWords);
    const telling = terms.filter((found) => [...found].length > 1);
    const pairs = hints(analyse(synonym).ordered).filter((hint) => hint.at(-1) < FIRST_CJK);
    for (const found of [...(telling.length ? telling : terms), ...pairs]) {
      if (!weights.has(found)) weights.set(found, emphasis.synonym);
    }
  }
  return weights;
}
