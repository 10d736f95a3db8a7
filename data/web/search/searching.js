// A query's hits.
import { failure } from "../addresses.js";
import { countFacets, FILTERS, having, language } from "./filters.js";
import { confirmed, passagesOf } from "./phrases.js";
import { parseQuery } from "./query.js";
import { rank } from "./ranking.js";
import { retrieve } from "./retrieval.js";
import { Snippets } from "./snippets.js";

const TELLING_TERMS = 6; // The rarest ones of a query, which choose an entry's section.

export function pageOf(all, { limit, offset }, usualLimit) {
  const [count, start] = [Number(limit ?? usualLimit), Number(offset ?? 0)];
  if (!(count >= 0 && start >= 0)) throw failure("a limit or an offset must be a number, and not negative.", 400);
  return all.slice(start, start + count);
}

export function summaryOf({ summaries, texts, ...entry }, lang) {
  return { ...entry, summary: (lang && Object.hasOwn(summaries, lang) && summaries[lang]) || entry.summary };
}

/** A filter's values, of which an entry needs one. */
function listed(given) {
  return [given].flat().filter(Boolean);
}

export async function searchFiles(files, query, options) {
  const only = listed(options.lang).map(language);
  const lang = only[0] ?? (options.reading && language(options.reading));
  const [parsed, ...filters] = await Promise.all([
    parseQuery(files, query),
    ...FILTERS.filter((field) => listed(options[field]).length).map(async (field) => {
      const each = await Promise.all(listed(options[field]).map((value) => having(files, field, value)));
      return new Set(each.flatMap((numbers) => [...numbers]));
    }),
  ]);
  const folds = files.settings.translations && lang && !only.length && !parsed.passes;
  const [matches, ...folding] = await Promise.all([
    retrieve(files, parsed, filters),
    ...(folds ? [files.get(files.settings.translations), having(files, "lang", lang)] : []),
  ]);
  const { lists, names, corrected } = matches;
  const scores = rank(files, matches, ...folding);
  const wanted = Number(options.offset ?? 0) + pageOf(matches.numbers, options, 10).length;
  const { numbers, approximate } = await confirmed(parsed, [...scores.keys()], wanted);
  const snippets = new Snippets(lists.map(({ term }) => term));

  async function hit(number) {
    const score = Math.round(scores.get(number) * 1000) / 1000;
    const card = await files.card(number);
    const entry = { ...summaryOf(card, lang), versions: [] };
    const own = lists.filter(({ levels }) => levels.has(number)).slice(0, TELLING_TERMS);
    if (names.has(number) || !own.length || !card.texts.length) {
      return { ...entry, ...snippets.ofSummary(entry.summary), score };
    }
    const part = bestPart(
      card.texts.length,
      own.map(({ places }) => places.get(number)),
    );
    const passages = await passagesOf(files, card, part);
    const terms = own.map(({ term }) => term);
    const readable = passages.filter(([, , , written]) => !only.length || only.includes(written));
    readable.sort((one, other) => (other[3] === lang) - (one[3] === lang));
    return { ...entry, ...snippets.best(readable, terms, entry.summary), score };
  }

  const [facets, ...hits] = await Promise.all([
    options.facets && countFacets(files, folds ? matches.numbers : numbers),
    ...pageOf(numbers, options, 10).map(hit),
  ]);
  return { query, total: numbers.length, hits, corrected, approximate, ...(facets && { facets }) };
}

/** The part with most of the terms. Each of `places` has a bit for each part that has its term. */
function bestPart(count, places) {
  const scores = Array(count).fill(0);
  for (const bits of places) {
    const parts = [...scores.keys()].filter((part) => (bits >> part) & 1);
    for (const part of parts) scores[part] += 1 + 1 / parts.length;
  }
  return scores.indexOf(Math.max(...scores));
}
