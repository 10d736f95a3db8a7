// The spellings of one letter or character, brought to one, as kb/index/letters.py does it.

const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h" };
const LETTERS = new Map([
  ...Object.entries(PLAIN),
  ...Object.entries(PLAIN).map((pair) => pair.map((letter) => letter.toUpperCase())),
  ...Object.entries({ ẞ: "SS", ı: "i", ς: "σ", Σ: "σ" }),
]);
const simplifications = new Map();

/** Without accents. It keeps its capitals, by which an identifier is split. */
export function folded(word) {
  const bare = word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return bare.replace(/[^ -~]/g, (letter) => LETTERS.get(letter) ?? letter).normalize("NFC");
}

/** An export has the pairs that its texts need, and only a Chinese query fetches them. */
export function learnSimplifications(pairs) {
  for (const [traditional, simple] of Object.entries(pairs)) simplifications.set(traditional, simple);
}

/** Its characters, each traditional one as its simplified one. */
export function simplified(text) {
  return [...text].map((character) => simplifications.get(character) ?? character);
}
