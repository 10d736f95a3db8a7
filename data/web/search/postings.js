// Which entries and sections have a term, at what level, and in which of a long entry's parts.
import { fromGaps, fromText } from "./files.js";

/** A term that ends in "*" stands for all that start so, and has the highest of their levels. */
export async function postings(files, found) {
  const isPrefix = found.endsWith("*");
  const start = isPrefix ? found.slice(0, -1) : found;
  const end = isPrefix ? `${start}\uffff` : start;
  const [rows, numbers] = await Promise.all([files.rows(files.settings.terms, start, end), files.numbers()]);
  const [levels, sections, places] = [new Map(), new Map(), new Map()];
  const raise = (known, key, level) => known.set(key, Math.max(known.get(key) ?? 0, level));
  for (const [, row] of rows) {
    const [steps, values, long = [], parts] = fromText(row); // kb/export/static/terms.py says what these are.
    let [key, place] = [0, 0];
    for (const [at, step] of steps.entries()) {
      [key, place] = step % 2 ? [key + (step - 1) / 2, 0] : [key, place + step / 2];
      if (place) raise(sections, numbers.get(key) * files.settings.places + place, values[at]);
      else raise(levels, numbers.get(key), values[at]);
    }
    const having = fromGaps(long).map((own) => numbers.get(own));
    for (const [at, number] of having.entries()) places.set(number, places.get(number) | parts[at]);
  }
  return { term: found, levels, sections, places };
}

/** How many entries have it. */
export async function countOf(files, found) {
  return (await postings(files, found)).levels.size;
}
