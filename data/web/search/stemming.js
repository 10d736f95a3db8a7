// The English (Porter2) stemmer of Snowball 3, which stems the index. It takes a word of the letters a to z.

const WHOLE_WORDS = pairs(
  "skis:ski skies:sky idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl " +
    "sky:sky news:news howe:howe atlas:atlas cosmos:cosmos bias:bias andes:andes",
);
const DERIVED = pairs(
  "tional:tion enci:ence anci:ance abli:able entli:ent izer:ize ization:ize ational:ate ation:ate ator:ate alism:al " +
    "aliti:al alli:al fulness:ful fulli:ful ousli:ous ousness:ous iveness:ive iviti:ive biliti:ble bli:ble " +
    "ogist:og ogi:og lessli:less li",
);
const DERIVED_AGAIN = pairs("tional:tion ational:ate alize:al icate:ic iciti:ic ical:ic ful ness ative");
const DROPPED = pairs("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion");
const ONLY_AFTER = { ogi: /l$/, li: /[cdeghkmnrt]$/, ion: /[st]$/ };
const FIRST_REGION = /^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers|.*?[aeiouy][^aeiouy]|.*)/;
const NEXT_REGION = /^(?:.*?[aeiouy][^aeiouy]|.*)/;
const ENDS_SHORT = /(?:[^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy]|past)$/;

/** From "old:new" pairs, with the longest first. */
function pairs(text) {
  const all = text.split(" ").map((pair) => [...pair.split(":"), ""].slice(0, 2));
  return new Map(all.sort((one, other) => other[0].length - one[0].length));
}

function singular(word) {
  if (word.endsWith("sses")) return word.slice(0, -2);
  if (/ie[sd]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
  return /[aeiouy].*[^su]s$/.test(word) ? word.slice(0, -1) : word;
}

function uninflected(word, region) {
  const [, start, ending] = word.match(/^(.*?)(eed(?:ly)?|(?:ed|ing)(?:ly)?|)$/);
  if (ending.startsWith("eed")) return start.length < region || /^(succ|proc|exc)$/.test(start) ? word : `${start}ee`;
  if (ending === "ing" && /^[^aeiouy]y$/.test(start)) return `${start[0]}ie`;
  if (ending === "ing" && /^(even|cann|inn|earr|herr|out)$/.test(start)) return word;
  if (!ending || !/[aeiouy]/.test(start)) return word;
  if (/(at|bl|iz)$/.test(start)) return `${start}e`;
  if (/([bdfgmnprt])\1$/.test(start)) return /^[aeo]..$/.test(start) ? start : start.slice(0, -1);
  return start.length === region && ENDS_SHORT.test(start) ? `${start}e` : start;
}

/** Only the longest ending counts, and only where it lies within the region. */
function replaceEnding(word, endings, region) {
  const [ending, replacement] = [...endings].find(([end]) => word.endsWith(end)) ?? ["", ""];
  const start = word.slice(0, word.length - ending.length);
  return start.length >= region && (ONLY_AFTER[ending]?.test(start) ?? true) ? start + replacement : word;
}

export function stem(given) {
  if (given.length < 3 || WHOLE_WORDS.has(given)) return WHOLE_WORDS.get(given) ?? given;
  let word = given.replace(/^y/, "Y").replace(/([aeiouy])y/g, "$1Y"); // Such a y is a consonant.
  const first = word.match(FIRST_REGION)[0].length;
  const second = first + word.slice(first).match(NEXT_REGION)[0].length;
  word = uninflected(singular(word), first).replace(/(.[^aeiouy])[yY]$/, "$1i");
  word = replaceEnding(word, DERIVED, first);
  word = replaceEnding(word, DERIVED_AGAIN, word.endsWith("ative") ? second : first);
  word = replaceEnding(word, DROPPED, second);
  const start = word.slice(0, -1);
  const losesE = start.length >= second || (start.length >= first && !ENDS_SHORT.test(start));
  if ((word.endsWith("e") && losesE) || (word.endsWith("ll") && start.length >= second)) word = start;
  return word.replaceAll("Y", "y");
}
