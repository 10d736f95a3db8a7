// Words in their order. Positions would double the index, so the order is checked in the text of the best matches.
import { spaced } from "./analysis.js";

const CHECKED_AT_ONCE = 16;
const LEAST_CHECKED = 48;

export class Phrase {
  #files;
  #sequence;
  #typed;
  #lists;
  #hasAll;
  #known = new Map();

  /** `lists` are the postings of the terms of `text`, and `hasAll` tells whether an entry is in each. */
  constructor(files, text, sequence, lists, hasAll) {
    // Terms follow capitals, so "postgresql" is not among those of PostgreSQL. The text itself has it.
    const end = sequence.endsWith(" ") ? "\\b" : "";
    if (/^[\w ]+$/.test(text)) this.#typed = new RegExp(`\\b${text.match(/\w+/g).join("\\W+")}${end}`, "i");
    [this.#files, this.#sequence, this.#lists, this.#hasAll] = [files, sequence, lists, hasAll];
  }

  /** Undefined for an entry that has all the terms, and has not been read. */
  isIn(number) {
    return this.#hasAll(number) && this.#known.get(number);
  }

  async read(number) {
    if (!this.#hasAll(number)) return;
    const card = await this.#files.card(number);
    const hasTerms = (part) => this.#lists.every(({ places }) => (places.get(number) >> part) & 1);
    const parts = [...card.texts.keys()].filter((part) => card.texts.length === 1 || hasTerms(part));
    const passages = await Promise.all(parts.map((part) => passagesOf(this.#files, card, part)));
    const texts = [card.name ?? "", card.title, card.summary, ...passages.flat().flatMap((one) => one.slice(0, 2))];
    const isFound = texts.some((text) => spaced(text).includes(this.#sequence) || this.#typed?.test(text));
    this.#known.set(number, isFound);
  }
}

/** Each is its title, text, anchor, language and address, and whether it is the top of its text. */
export async function passagesOf(files, card, part) {
  return (await files.get(card.texts[part]))[`${card.id}/${part}`];
}

/** The ranked numbers, less those that fail. Once the first `wanted` are sure, the rest are left unread. */
export async function confirmed(query, numbers, wanted) {
  const answer = (number) => (query.passes ? query.passes(number) : true);
  for (let checked = 0; ; checked += CHECKED_AT_ONCE) {
    numbers = numbers.filter((number) => answer(number) !== false);
    const unread = numbers.filter((number) => answer(number) === undefined);
    if (!unread.length || (checked >= LEAST_CHECKED && numbers.indexOf(unread[0]) >= wanted)) {
      return { numbers, approximate: unread.length > 0 };
    }
    const reading = unread.slice(0, CHECKED_AT_ONCE);
    await Promise.all(reading.flatMap((number) => query.phrases.map((one) => one.read(number))));
  }
}
