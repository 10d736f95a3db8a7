// Which entries and sections have a term, at what level, and in which of a long entry's parts.
import { fromGaps } from "./files.js";

/** A term that ends in "*" stands for all that start so, and has the highest of their levels. */
export async function postings(files, found) {
  const isPrefix = found.endsWith("*");
  const start = isPrefix ? found.slice(0, -1) : found;
  const levels = new Map();
  const sections = new Map();
  const places = new Map();
  for (const [, row] of await files.rows(files.settings.terms, start, isPrefix ? `${start}\uffff` : start)) {
    const [gaps, values, inside = [], sectionGaps = [], sectionValues] = row;
    raise(levels, gaps, values);
    raise(sections, sectionGaps, sectionValues);
    for (let at = 0; at < inside.length; at += 2) places.set(inside[at], places.get(inside[at]) | inside[at + 1]);
  }
  return { term: found, levels, sections, places };
}

function raise(levels, gaps, values) {
  for (const [at, key] of fromGaps(gaps).entries()) levels.set(key, Math.max(levels.get(key) ?? 0, values[at]));
}

/** How many entries have it. */
export async function countOf(files, found) {
  return (await postings(files, found)).levels.size;
}
