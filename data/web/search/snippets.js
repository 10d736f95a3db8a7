// The part of an entry that shows why it matched, as kb/search/snippets.py cuts it. Offsets count code points.
import { PART, RUN, isCjk, term } from "./analysis.js";

const SNIPPET_CHARS = 160;
const CHARS_BEFORE = 30;
const MOST_MATCHES = 200;

function narrowed(text) {
  return text.replace(/[０-９Ａ-Ｚａ-ｚ＿]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

function folded(text) {
  return narrowed(text).replaceAll("İ", "i").toLowerCase();
}

/** As many UTF-16 units as the text has code points, for counting and for finding spaces. */
function oneUnitEach(text) {
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, "\ufffd");
}

export class Snippets {
  #terms;
  #prefixes;
  #needles;
  #finder;

  constructor(terms) {
    this.#terms = new Set(terms.filter((found) => !found.endsWith("*")));
    this.#prefixes = terms.filter((found) => found.endsWith("*")).map((found) => found.slice(0, -1));
    this.#needles = terms.map((found) => found.replace(/([a-z]{2})[ie](?=\.|$)|\*$/g, "$1"));
    const simple = this.#needles.filter((needle) => !needle.includes("."));
    this.#finder = new RegExp(simple.sort((one, other) => other.length - one.length).join("|") || "(?!)", "gu");
  }

  ofSummary(summary) {
    return { section: null, anchor: null, lang: null, snippet: summary, highlights: this.#highlights(summary) };
  }

  /** From the passage with most of the terms, where a rare term counts for more. */
  best(passages, summary) {
    const found = passages.map(([title, text]) => this.#present(`${title}\n${text}`));
    const counts = new Map(this.#needles.map((needle) => [needle, found.filter((all) => all.includes(needle)).length]));
    const scores = passages.map(([title, text], at) => {
      const worth = found[at].reduce((sum, needle) => sum + (1 + 1 / counts.get(needle)), 0);
      return worth + (text ? this.#present(title).length / 4 : 0);
    });
    if (!scores.some(Boolean)) return this.ofSummary(summary);
    const [title, text, anchor, lang, url, isTop] = passages[scores.indexOf(Math.max(...scores))];
    const snippet = this.#window(text || title);
    const place = isTop ? { section: null, anchor: null } : { section: title || null, anchor };
    const address = url && { url: place.anchor ? `${url.split("#")[0]}#${anchor}` : url };
    return { ...address, ...place, lang, snippet, highlights: this.#highlights(snippet) };
  }

  #present(text) {
    const plain = folded(text).replaceAll("_", "");
    return this.#needles.filter((needle) => plain.includes(needle));
  }

  #window(text) {
    const units = oneUnitEach(text);
    const isPlain = units.length === text.length;
    const places = [...folded(text).matchAll(this.#finder)].slice(0, MOST_MATCHES).map((match) => {
      return [isPlain ? match.index : oneUnitEach(text.slice(0, match.index)).length, match[0]];
    });
    let [start, most] = [0, 0];
    places.forEach(([place], at) => {
      const near = places.slice(at, at + 30).filter(([later]) => later < place + SNIPPET_CHARS - CHARS_BEFORE);
      const count = new Set(near.map(([, needle]) => needle)).size;
      if (count > most) [start, most] = [place, count];
    });
    start = start > 2 * CHARS_BEFORE ? Math.max(0, Math.min(start - CHARS_BEFORE, units.length - SNIPPET_CHARS)) : 0;
    let end = start + SNIPPET_CHARS;
    const [first, last] = [units.indexOf(" ", start), units.lastIndexOf(" ", end - 1)];
    if (start && first >= 0 && first < start + CHARS_BEFORE / 2) start = first + 1;
    while (start && /[0-9A-Za-z]/.test(units[start - 1]) && start < end - SNIPPET_CHARS + CHARS_BEFORE / 2) start += 1;
    if (end < units.length && last >= end - CHARS_BEFORE / 2) end = last;
    const cut = isPlain ? text.slice(start, end) : [...text].slice(start, end).join("");
    return (start ? "…" : "") + cut + (end < units.length ? "…" : "");
  }

  #highlights(text) {
    const merged = [];
    for (const [start, end] of this.#spans(narrowed(text))) {
      const last = merged.at(-1);
      if (last && start <= last[1] + "._".includes(text[start - 1])) last[1] = Math.max(end, last[1]);
      else merged.push([start, end]);
    }
    return merged.map((span) => span.map((offset) => oneUnitEach(text.slice(0, offset)).length));
  }

  *#spans(text) {
    for (const run of text.matchAll(RUN)) {
      for (const piece of run[0].matchAll(isCjk(run[0]) ? /.(?=(.?))/gu : /[^.]+/g)) {
        const start = run.index + piece.index;
        const span = (found, offset = 0) => [start + offset, start + offset + found.length];
        if (isCjk(run[0])) {
          if (this.#terms.has(piece[0] + piece[1])) yield span(piece[0] + piece[1]);
          else if (this.#prefixes.includes(piece[0])) yield span(piece[0]);
        } else if (this.#matches(piece[0].replaceAll("_", ""))) {
          yield span(piece[0]);
        } else {
          for (const part of piece[0].matchAll(PART)) if (this.#matches(part[0])) yield span(part[0], part.index);
        }
      }
    }
  }

  #matches(word) {
    return this.#terms.has(term(word)) || this.#prefixes.some((prefix) => word.toLowerCase().startsWith(prefix));
  }
}
