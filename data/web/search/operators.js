// Queries with operators, which are those of `kb search`.
import { analyse, hasSign, isCjk, phrase, queryTerms } from "./analysis.js";
import { fromGaps } from "./files.js";
import { FILTERS, having } from "./filters.js";
import { namedLike } from "./names.js";
import { Phrase } from "./phrases.js";
import { postings } from "./postings.js";
import { completions } from "./spelling.js";

const FIELD = `(${FILTERS.join("|")}|name|param):(?=[^\\s:])`;
const MINUS = '-(?=["(]?[\\p{L}_])';
const OPERATOR = new RegExp(
  `\\s(OR|AND)\\s|(^|[\\s(])NOT\\s+\\S|\\S\\s+${MINUS}|(^|[\\s(])${MINUS}.+\\s\\S|(^|[\\s(-])${FIELD}` +
    '|(^|[\\s(])"[^"]+"($|[\\s)])|[\\p{L}\\p{N}][._]?\\*($|[\\s)])',
  "u",
);
const TOKEN = new RegExp(`[()]|${MINUS}|(?:${FIELD})?(?:"([^"]*)"|([^\\s()]+))`, "gu");

export function hasOperator(text) {
  return OPERATOR.test(text);
}

/** Plain words beside filters and exclusions stay a plain query. With any other operator, every word must match. */
export async function parseOperators(files, text) {
  const nodes = readGroup([...text.matchAll(TOKEN)], true).all;
  const isWord = (node) => node.text && !node.field && !node.isQuoted && !node.text.endsWith("*");
  const others = nodes.filter((node) => !isWord(node));
  const found = { terms: [], phrases: [] };
  if (!others.every((node) => node.not || node.field)) {
    const passes = await testOf(files, { all: nodes }, found);
    return { text, words: "", terms: [...new Set(found.terms)], phrases: found.phrases, passes };
  }
  const said = nodes.flatMap((node) => (isWord(node) ? node.text : [])).join(" ");
  const passes = await testOf(files, { all: others }, found);
  return { text, words: phrase(said) && said, terms: [], phrases: found.phrases, passes };
}

/** NOT binds tightest, then AND, then OR, and last the spaces between them. */
function readGroup(tokens, isTop) {
  const takes = (word) => tokens[0]?.[0] === word && tokens.shift();
  const chain = (word, key, read) => () => {
    const parts = [read()];
    while (tokens.length > 1 && takes(word)) parts.push(read());
    return parts.length > 1 ? { [key]: parts } : parts[0];
  };
  const single = () => {
    if (tokens.length > 1 && (takes("NOT") || takes("-"))) return { not: single() };
    if (takes("(")) return readGroup(tokens);
    const [whole, field, phrase, word] = tokens.shift();
    return { field, text: phrase ?? word ?? whole, isQuoted: phrase !== undefined };
  };
  const either = chain("OR", "any", chain("AND", "all", single));
  const all = [];
  while (tokens.length && (isTop || !takes(")"))) {
    const node = either();
    // An entry is listed with one kind and one source, so two of these mean either.
    const twin =
      ["kind", "source", "language", "status"].includes(node.field) && all.find(({ field }) => field === node.field);
    if (twin) twin.any = [...(twin.any ?? [{ ...twin }]), node];
    else all.push(node);
  }
  return { all };
}

/** A function of an entry's number. There is none for a part, such as punctuation, that asks for nothing. */
async function testOf(files, node, found) {
  if (node.not) {
    const inner = await testOf(files, node.not, { ...found, terms: [] });
    return inner && ((number) => (inner(number) === undefined ? undefined : !inner(number)));
  }
  if (node.all ?? node.any) {
    const tests = await Promise.all((node.all ?? node.any).map((part) => testOf(files, part, found)));
    return tests.some(Boolean) ? joined(tests.filter(Boolean), Boolean(node.any)) : undefined;
  }
  if (node.field) return among(await numbersOf(files, node.field, node.text));
  if (!phrase(node.text)) return undefined;
  return node.isQuoted ? phraseTest(files, node.text, found) : wordTest(files, node.text, found);
}

/** One answer of `decisive` decides. Otherwise one that is not yet known leaves the whole unknown. */
function joined(tests, decisive) {
  return (number) => {
    const answers = tests.map((test) => test(number));
    return answers.includes(decisive) ? decisive : answers.includes(undefined) ? undefined : !decisive;
  };
}

function among(numbers) {
  return (number) => numbers.has(number);
}

async function numbersOf(files, field, text) {
  if (field === "name") return namedLike(files, text);
  if (field !== "param") return having(files, field, text);
  return new Set(fromGaps((await files.row(await files.get(files.settings.params), text.replace(/^\*+/, ""))) ?? []));
}

async function wordTest(files, text, found) {
  const { ordered, wholes } = analyse(text);
  const tests = [phraseTest(files, text, found, text.endsWith("*"))];
  let others = wholes.length === 1 && /^[\p{L}_][\p{L}\p{N}_]*$/u.test(text) ? wholes : [];
  if (text.endsWith("*") && !ordered.some(isCjk)) {
    others = await completions(files, text);
    found.terms.push(...others);
  } else {
    for (const [typed, synonym] of (await files.get(files.settings.totals)).synonyms) {
      if (typed === phrase(text) && phrase(synonym)) tests.push(phraseTest(files, synonym, found));
    }
  }
  tests.push(...others.map(async (other) => among((await postings(files, other)).levels)));
  return joined(await Promise.all(tests), true);
}

async function phraseTest(files, text, found, isOpen) {
  found.terms.push(...queryTerms(text, files.settings.question_words));
  const { ordered, wholes } = analyse(text);
  const sequence = isOpen ? phrase(text).trimEnd() : phrase(text);
  const needed = [...ordered.slice(0, -1), ordered.at(-1) + (sequence.endsWith(" ") ? "" : "*")];
  // The last character of a Chinese run says nothing that the pair before it has not.
  const telling = needed.filter((one, at) => !(at && /^.\*?$/u.test(one) && isCjk(one) && isCjk(needed[at - 1])));
  const lists = await Promise.all([...telling, ...wholes.filter(hasSign)].map((one) => postings(files, one)));
  const hasAll = (number) => lists.every(({ levels }) => levels.has(number));
  if (telling.length === 1) return hasAll;
  const inOrder = new Phrase(files, text, sequence, lists, hasAll);
  found.phrases.push(inOrder);
  return (number) => inOrder.isIn(number);
}
