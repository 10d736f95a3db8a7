// The part of an entry that shows why it matched, as kb/search/snippets.py cuts it. Offsets count code points.
import { analyse, hasSign, isCjk, PART, RUN, spaced } from "./analysis.js";
import { simplified } from "./letters.js";

const SNIPPET_CHARS = 160;
const CHARS_BEFORE = 30;
const MOST_MATCHES = 200;

function narrowed(text) {
  return text.replace(/[０-９Ａ-Ｚａ-ｚ＿]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

/** As many UTF-16 units as the text has code points, for counting and for finding spaces. */
function oneUnitEach(text) {
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, "\ufffd");
}

export class Snippets {
  #terms;
  #prefixes;
  #finder;

  constructor(terms) {
    this.#terms = new Set(terms.filter((found) => !found.endsWith("*")));
    this.#prefixes = terms.filter((found) => found.endsWith("*")).map((found) => found.slice(0, -1));
    const needles = terms
      .filter((found) => !found.includes(".", 1))
      .map((found) => found.replace(/([a-z]{2})[ie]$|\*$/, "$1"))
      .sort((one, other) => other.length - one.length);
    this.#finder = new RegExp(needles.join("|").replace(/[.+$]/g, "\\$&") || "(?!)", "gu");
  }

  ofSummary(summary) {
    return { section: null, anchor: null, lang: null, snippet: summary, highlights: this.#highlights(summary) };
  }

  /** From the passage with most of `terms`. One counts for more in a heading, and where few passages have it. */
  best(passages, terms, summary) {
    const scores = this.#scores(
      passages.map(([title, text]) => [spaced(title), spaced(text)]),
      terms,
    );
    if (!scores.some(Boolean)) return this.ofSummary(summary);
    const [title, text, anchor, lang, url, isTop] = passages[scores.indexOf(Math.max(...scores))];
    const snippet = this.#window(text || title);
    const place = isTop ? { section: null, anchor: null } : { section: title || null, anchor };
    const address = url && { url: place.anchor ? `${url.split("#")[0]}#${anchor}` : url };
    return { ...address, ...place, lang, snippet, highlights: this.#highlights(snippet) };
  }

  #scores(sections, terms) {
    const scores = sections.map(() => 0);
    for (const found of terms) {
      const sought = found.endsWith("*") ? ` ${found.slice(0, -1)}` : ` ${found} `;
      const having = [...sections.keys()].filter((at) => sections[at].some((all) => all.includes(sought)));
      for (const at of having) {
        const [heading, text] = sections[at];
        scores[at] += 1 + 1 / having.length + (heading.includes(sought) && text.trim() ? 1 / 4 : 0);
      }
    }
    return scores.map((score) => Math.round(score * 1e6));
  }

  /** Around the place that has most of the terms. It stays within one line, and an example must have two more. */
  #window(lines) {
    const units = oneUnitEach(lines);
    const places = this.#places(lines);
    let [best, most] = [0, -1];
    places.forEach(([place], at) => {
      const end = Math.min(place + SNIPPET_CHARS - CHARS_BEFORE, `${units}\n`.indexOf("\n", place));
      const near = new Set(places.slice(at).flatMap(([later, needle]) => (later < end ? needle : [])));
      const count = near.size - units.startsWith(">>>", units.lastIndexOf("\n", place) + 1);
      if (count > most) [best, most] = [place, count];
    });
    const before = units.slice(0, best).split("\n");
    return cut(lines.split("\n")[before.length - 1], before.at(-1).length);
  }

  #places(text) {
    const lower = narrowed(text).replaceAll("İ", "i").toLowerCase();
    const found = [...lower.matchAll(this.#finder)].map((match) => [match.index, match.index + match[0].length]);
    const isPlain = oneUnitEach(text).length === text.length;
    return (found.length ? found : [...this.#spans(lower)])
      .slice(0, MOST_MATCHES)
      .map(([start, end]) => [isPlain ? start : oneUnitEach(text.slice(0, start)).length, lower.slice(start, end)]);
  }

  #highlights(text) {
    const merged = [];
    for (const [start, end] of this.#spans(narrowed(text))) {
      const last = merged.at(-1);
      if (last && start <= last[1] + "._-".includes(text[start - 1])) last[1] = Math.max(end, last[1]);
      else merged.push([start, end]);
    }
    return merged.map((span) => span.map((offset) => oneUnitEach(text.slice(0, offset)).length));
  }

  *#spans(text) {
    for (const run of text.matchAll(RUN)) {
      if (isCjk(run[0])) {
        const characters = simplified(run[0]);
        for (const [at, piece] of [...run[0].matchAll(/.(?=(.?))/gu)].entries()) {
          const start = run.index + piece.index;
          if (this.#terms.has(characters.slice(at, at + 2).join(""))) yield span(start, piece[0] + piece[1]);
          else if (this.#prefixes.includes(characters[at])) yield span(start, piece[0]);
        }
        continue;
      }
      const { ordered, wholes } = analyse(run[0]);
      const found = [...ordered, ...wholes].filter((one) => this.#has(one));
      const spans = found.length && !found.some(hasSign) ? [...this.#inWord(run[0], run.index)] : [];
      if (found.length) yield* spans.length ? spans : [span(run.index, run[0])];
    }
  }

  *#inWord(word, offset) {
    for (const name of word.matchAll(/[^.@$#+-]+/g)) {
      for (const part of this.#hasWhole(name[0]) ? name[0].matchAll(/.+/g) : name[0].matchAll(PART)) {
        if (this.#hasWhole(part[0])) yield span(offset + name.index + part.index, part[0]);
      }
    }
  }

  #hasWhole(word) {
    const { ordered, wholes } = analyse(word);
    return [...wholes, ...(ordered.length === 1 ? ordered : [])].some((one) => this.#has(one));
  }

  #has(found) {
    return this.#terms.has(found) || this.#prefixes.some((prefix) => found.startsWith(prefix));
  }
}

function span(start, text) {
  return [start, start + text.length];
}

function cut(text, place) {
  const units = oneUnitEach(text);
  let start = place > 2 * CHARS_BEFORE ? Math.max(0, Math.min(place - CHARS_BEFORE, units.length - SNIPPET_CHARS)) : 0;
  let end = start + SNIPPET_CHARS;
  const [first, last] = [units.indexOf(" ", start), units.lastIndexOf(" ", end - 1)];
  if (start && first >= 0 && first < start + CHARS_BEFORE / 2) start = first + 1;
  while (start && /[0-9A-Za-z]/.test(units[start - 1]) && start < end - SNIPPET_CHARS + CHARS_BEFORE / 2) start += 1;
  if (end < units.length && last >= end - CHARS_BEFORE / 2) end = last;
  return (start ? "…" : "") + [...text].slice(start, end).join("") + (end < units.length ? "…" : "");
}
