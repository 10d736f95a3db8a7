// What a term adds to each entry's score, and in which parts of a long entry it is.
import { fromGaps } from "./files.js";

export async function postings(files, found) {
  const { terms, score_units: units } = files.settings;
  const isPrefix = found.endsWith("*");
  const start = isPrefix ? found.slice(0, -1) : found;
  const keyed = await files.rows(terms, start, isPrefix ? `${start}\uffff` : start);
  const rows = keyed.filter(([key]) => !(isPrefix && key.includes("+"))).map(([, row]) => row);
  const entries = rows.map(([gaps]) => fromGaps(gaps));
  const rarity = (having) => Math.max(Math.log((files.manifest.count - having + 0.5) / (having + 0.5)), 1e-6);
  const together = rarity(new Set(entries.flat()).size);
  const scores = new Map();
  const places = new Map();
  rows.forEach(([, values, inside = []], row) => {
    // A prefix is one term to BM25: as common as its words together, and worth the best of them.
    const scale = (isPrefix ? together / rarity(values.length) : 1) / units;
    entries[row].forEach((number, at) => scores.set(number, Math.max(scores.get(number) ?? 0, values[at] * scale)));
    for (let at = 0; at < inside.length; at += 2) places.set(inside[at], places.get(inside[at]) | inside[at + 1]);
  });
  return { scores, places };
}
