// Text to terms, as kb/index/analysis.py does it. tests/kb/export/analysis.json holds both to the same answers.
import { folded, simplified } from "./letters.js";
import { stem } from "./stemming.js";

const CJK =
  "\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3134f}\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\uac00-\\ud7a3";
const LETTER = `(?![${CJK}])[\\p{L}\\p{N}_][\\u0300-\\u036f]*`;
const BEFORE = "(?<![0-9A-Za-z_.)\\]-])(?:--|[-.@$#])(?=[A-Za-z])";
const AFTER = "(?<=[A-Za-z])(?:\\+\\+(?![A-Za-z+])|#(?![0-9A-Za-z#]))";
const UMLAUTS = { ä: "ae", ö: "oe", ü: "ue" };
const LONGEST_HEADING = 10;
const LONGEST_WORD = 80;
const STARTS_CJK = new RegExp(`^[${CJK}]`, "u");
export const FIRST_CJK = "\u3041";
export const INSIDE = "~";
export const HINT = "~";
export const RUN = new RegExp(`[${CJK}]+|(?:${BEFORE})?${LETTER}(?:[.-]?${LETTER})*(?:${AFTER})?`, "gu");
export const PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]*(?:(?![A-Z])[\p{L}\p{Nl}\p{No}])+|[A-Z]+|\p{Nd}+/gu;

export function isCjk(run) {
  return STARTS_CJK.test(run);
}

/** Whether a run or a term is one such as --force or C++. */
export function hasSign(word) {
  return /^[-.@$#]|[+#]$/.test(word);
}

export function normalised(text) {
  return text.replace(/[\xad\u200b\u2060\ufeff]/g, "").normalize("NFKC");
}

export function term(given) {
  const word = given.replaceAll("_", "");
  return /^[a-z]+$/.test(word) ? stem(word) : word;
}

/** The terms in reading order, those of whole identifiers, and the words before they were stemmed. */
export function analyse(text) {
  const found = { ordered: [], wholes: [], words: [] };
  for (const run of normalised(text).match(RUN) ?? []) {
    const characters = isCjk(run) ? simplified(run) : [];
    for (const [at, character] of characters.entries()) found.ordered.push(character + (characters[at + 1] ?? ""));
    if (!characters.length) addWord(run, found);
  }
  return found;
}

function addWord(run, found) {
  const [, before, bare, after] = run.match(/^([-.@$#]*)(.*?)([+#]*)$/u);
  const plain = folded(bare);
  const count = found.ordered.length;
  for (const dotted of plain.split("-")) addNames(dotted.split("."), found);
  if ([...bare].length > LONGEST_WORD || found.ordered.length === count) return;
  const parts = plain.match(PART).map((part) => part.toLowerCase());
  if (plain.includes("-") && !plain.includes(".")) found.wholes.push(term(parts.join("")));
  const spelt = bare.toLowerCase().replace(/[äöü]/g, (letter) => UMLAUTS[letter]);
  if (spelt !== bare.toLowerCase() && /^\p{L}+$/u.test(bare)) found.wholes.push(term(folded(spelt).toLowerCase()));
  const [name] = plain.split(".");
  const capital = before === "-" && /^[A-Z]$/.test(name) ? "." : "";
  if (before) found.wholes.push(before + name.toLowerCase().replaceAll("_", "-") + capital);
  if (after && parts.at(-1).length === 1) found.ordered[found.ordered.length - 1] = parts.at(-1) + after;
  else if (after) found.wholes.push(parts.at(-1) + after);
}

function addNames(names, found) {
  let previous = "";
  for (const name of names.filter((one) => [...one].length <= LONGEST_WORD)) {
    const parts = (name.match(PART) ?? []).map((part) => part.toLowerCase());
    const whole = term(parts.join(""));
    found.ordered.push(...parts.map(term));
    found.words.push(...parts.filter((part) => /^\p{L}{3,}$/u.test(part)));
    if (parts.length > 1) {
      found.wholes.push(whole);
      found.words.push(name.replace(/^_+|_+$/g, "").toLowerCase());
    }
    if (previous && whole) found.wholes.push(`${previous}.${whole}`);
    previous = whole;
  }
}

/** Terms that make no match, and only help to rank: each pair of adjacent words, and each CJK character. */
export function hints(ordered) {
  const isWord = (found) => found < FIRST_CJK;
  const pair = (found, at) => (isWord(found) && isWord(ordered[at + 1]) ? HINT + found + HINT + ordered[at + 1] : []);
  return [...ordered.flatMap(pair), ...ordered.filter((found) => !isWord(found)).map((found) => HINT + [...found][0])];
}

/** The hint that a page has for a whole heading, and a query for all of its words. */
export function headingHint(ordered) {
  const telling = ordered.filter((found) => !["a", "an", "the"].includes(found));
  return telling.length && telling.length <= LONGEST_HEADING ? [HINT + HINT + telling.join(HINT)] : [];
}

/** A text's terms, each between spaces. */
export function spaced(text) {
  const { ordered, wholes } = analyse(text);
  return ` ${[...ordered, ...wholes].join(" ")} `;
}

/** What `spaced` contains for a text that has these words in this order. A last Chinese character may start a pair. */
export function phrase(text) {
  const { ordered } = analyse(text);
  return ordered.length ? ` ${ordered.join(" ")}${isCjk(ordered.at(-1)) ? "" : " "}` : "";
}

/** A term that ends in "*" stands for all that start so. */
export function queryTerms(text, questionWords) {
  const terms = (text.match(RUN) ?? []).flatMap((run) => {
    const { ordered, wholes } = analyse(run);
    if (!isCjk(run)) return [...ordered, ...wholes];
    return ordered.length > 1 ? ordered.slice(0, -1) : [`${ordered[0]}*`];
  });
  const telling = terms.filter((found) => !questionWords.includes(found));
  return [...new Set(telling.length ? telling : terms)];
}
