// Porter's stemmer, with the same departures from the paper as Whoosh's, which stems the index.

const OPENING = "^(?:[^aeiouy]+)?";
const SYLLABLE = "[aeiou]+[^aeiouy]+";
const HAS_VOWEL = new RegExp(`${OPENING}[aeiouy]`);
const ONE_OR_MORE = new RegExp(OPENING + SYLLABLE);
const JUST_ONE = new RegExp(`${OPENING}${SYLLABLE}[aeiou]*$`);
const TWO_OR_MORE = new RegExp(OPENING + SYLLABLE + SYLLABLE);
const SHORT = /^[^aeiouy]+[aeiouy][^aeiouwxy]$/;

/** "old:new" pairs, the longest ending first. */
function endings(pairs) {
  return pairs
    .split(" ")
    .map((pair) => pair.split(":"))
    .sort((one, other) => other[0].length - one[0].length);
}

const DERIVED = endings(
  "ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e ousli:ous ization:ize " +
    "ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble logi:log",
);
const DERIVED_AGAIN = endings("icate:ic ative alize:al iciti:ic ical:ic ful ness");
const DROPPED = endings("al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize");

/** Undefined where the word has none of the endings. */
function replaceEnding(word, choices, needed) {
  const [ending, replacement = ""] = choices.find(([end]) => word.length > end.length && word.endsWith(end)) ?? [];
  if (!ending) return undefined;
  const start = word.slice(0, -ending.length);
  return needed.test(start) ? start + replacement : word;
}

function uninflected(given) {
  const word = /(ss|i)es$/.test(given) ? given.slice(0, -2) : given.replace(/([^s])s$/, "$1");
  if (word.endsWith("eed")) return ONE_OR_MORE.test(word.slice(0, -3)) ? word.slice(0, -1) : word;
  const start = word.replace(/(ed|ing)$/, "");
  if (start === word || !HAS_VOWEL.test(start)) return word;
  return start === "at" || start === "iz" || SHORT.test(start) ? `${start}e` : start;
}

export function stem(given) {
  let word = uninflected(given.replace(/^y/, "Y")); // A first y is a consonant.
  if (word.endsWith("y") && HAS_VOWEL.test(word.slice(0, -1))) word = `${word.slice(0, -1)}i`;
  word = replaceEnding(word, DERIVED, ONE_OR_MORE) ?? word;
  word = replaceEnding(word, DERIVED_AGAIN, ONE_OR_MORE) ?? word;
  const isNoun = /.[st]ion$/.test(word) && TWO_OR_MORE.test(word.slice(0, -3));
  word = replaceEnding(word, DROPPED, TWO_OR_MORE) ?? (isNoun ? word.slice(0, -3) : word);
  const start = word.slice(0, -1);
  if (word.endsWith("e") && (TWO_OR_MORE.test(start) || (JUST_ONE.test(start) && !SHORT.test(start)))) word = start;
  if (word.endsWith("ll") && TWO_OR_MORE.test(word)) word = word.slice(0, -1);
  return word.replace(/^Y/, "y");
}
