// What a person typed, as terms to score and a test to pass. The operators are those of `kb search`.
import { failure } from "../addresses.js";
import { analyse, isCjk, queryTerms, term } from "./analysis.js";
import { FILTERS, having } from "./filters.js";
import { postings } from "./postings.js";

const FIELD = `(${FILTERS.join("|")}|name|param):(?=[^\\s:])`;
const MINUS = '-(?=["(]?[\\p{L}_])';
const OPERATOR = new RegExp(
  `\\s(OR|AND)\\s|(^|[\\s(])NOT\\s+\\S|\\S\\s+${MINUS}|(^|[\\s(])${MINUS}.+\\s\\S|(^|[\\s(-])${FIELD}` +
    '|(^|[\\s(])"[^"]+"($|[\\s)])|[\\p{L}\\p{N}][._]?\\*($|[\\s)])',
  "u",
);
const TOKEN = new RegExp(`[()]|${MINUS}|(?:${FIELD})?(?:"([^"]*)"|([^\\s()]+))`, "gu");
const STEM_ENDINGS = ["", "e", "ion", "tion", "ation", "ng", "g", "n", "on"];

export async function parseQuery(files, typed) {
  const { query_chars: most, question_words: questionWords } = files.settings;
  if ([...typed].length > most) throw failure(`the query has more than ${most} characters. Shorten it.`, 400);
  const text = typed.normalize("NFKC").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();
  if (!OPERATOR.test(text)) return { words: text, terms: queryTerms(text, questionWords), needsTerm: true };
  const nodes = readGroup([...text.matchAll(TOKEN)], true).all;
  const isWord = (node) => node.text && !node.field && !node.isQuoted && !node.text.endsWith("*");
  const others = nodes.filter((node) => !isWord(node));
  const terms = [];
  if (!others.every((node) => node.not || node.field)) {
    const passes = await testOf(files, { all: nodes }, terms);
    return { words: "", terms: [...new Set(terms)], passes, needsTerm: false };
  }
  const words = nodes
    .filter(isWord)
    .map((node) => node.text)
    .join(" ");
  terms.push(...queryTerms(words, questionWords));
  return { words, terms, passes: await testOf(files, { all: others }, []), needsTerm: terms.length > 0 };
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
  while (tokens.length && (isTop || !takes(")"))) all.push(either());
  return { all };
}

/** A function of an entry's number; undefined for a part, such as punctuation, that asks for nothing. */
async function testOf(files, node, terms) {
  if (node.not) {
    const inner = await testOf(files, node.not, []);
    return inner && ((number) => !inner(number));
  }
  if (node.all ?? node.any) {
    const tests = (await Promise.all((node.all ?? node.any).map((part) => testOf(files, part, terms)))).filter(Boolean);
    return tests.length ? (number) => tests[node.all ? "every" : "some"]((test) => test(number)) : undefined;
  }
  if (!node.field) return textTest(files, node, terms);
  if (!FILTERS.includes(node.field))
    throw failure(`a static export cannot search by ${node.field}:. Leave it out.`, 400);
  const numbers = await having(files, node.field, node.text);
  return (number) => numbers.has(number);
}

/** The index has no positions, so a phrase asks for all of its terms, in any order. */
async function textTest(files, { text, isQuoted }, terms) {
  const [ordered, wholes] = analyse(text);
  if (!ordered.length) return undefined;
  terms.push(...queryTerms(text, files.settings.question_words));
  const isPrefix = !isQuoted && text.endsWith("*");
  const needed = ordered.filter((found, at) => !isCjk(found) || !ordered[at - 1]?.endsWith(found));
  const last = needed.pop();
  const choices = [[...needed, isPrefix || (isCjk(last) && [...last].length === 1) ? `${last}*` : last]];
  if (isPrefix) {
    const typed = text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    const stems = STEM_ENDINGS.map((ending) => term(typed + ending)).filter((found) => typed.startsWith(found));
    const starts = [`${typed}*`, ...new Set(stems)];
    terms.push(...starts);
    choices.push(...starts.map((start) => [start]));
  } else if (wholes.length === 1 && /^[\p{L}\p{N}_]+$/u.test(text)) {
    choices.push(wholes);
  }
  const found = await Promise.all(choices.map((all) => Promise.all(all.map((one) => postings(files, one)))));
  return (number) => found.some((all) => all.every(({ scores }) => scores.has(number)));
}
