// A block of code: its colours, and a button that copies it. Colouring here keeps the markup out of the export.
import { element, icon } from "../ui/elements.js";
import { words } from "../ui/words.js";

const LONGEST = 50_000;
const COPIED_MS = 1500;
const PROMPT = /^(?:>>>|\.\.\.|\$)(?: |$)/;

const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/;
const NUMBER = /\b(?:0x[\da-fA-F]+|\d[\d_]*(?:\.\d+)?(?:e[-+]?\d+)?)\b/;
const CALL = /\b[A-Za-z_]\w*(?=\()/;
const HASH_COMMENT = /(?<!\S)#.*/;
const anyOf = (list) => new RegExp(`(?<![\\w.-])(?:${list.replaceAll(" ", "|")})(?![\\w-])`);

/** For each family of languages, the patterns of each colour. Where two start at one place, the earlier wins. */
const GRAMMARS = [
  [
    /^(py(thon\d?|con)?|ipython\d?|signature)$/,
    {
      output: /(?<=^(?:>>>|\.\.\.).*\n)(?:(?!>>>|\.\.\.).*\n?)+/,
      prompt: /^(?:>>>|\.\.\.)(?: |$)/,
      comment: /#.*/,
      string: new RegExp(`"""[^]*?"""|'''[^]*?'''|${STRING.source}`),
      keyword: anyOf(
        "and as assert async await break class continue def del elif else except finally for from global if import " +
          "in is lambda nonlocal not or pass raise return try while with yield",
      ),
      number: new RegExp(`${NUMBER.source}|\\b(?:None|True|False)\\b`),
      call: new RegExp(`^ *@[\\w.]+|${CALL.source}`),
    },
  ],
  [
    /^(c|cc|cpp|c\+\+|cu|cuda|cs|csharp|go|java|js|javascript|jsx|ts|typescript|rust|proto|protobuf)$/,
    {
      comment: /(?<!:)\/\/.*|\/\*[\s\S]*?\*\//,
      string: STRING,
      keyword: new RegExp(
        `^ *# *\\w+|${
          anyOf(
            "async auto await bool break case catch class const continue double else enum export float fn for func " +
              "function if impl import int let message namespace new private public return static struct switch " +
              "template throw try typename use using var virtual void while",
          ).source
        }`,
      ),
      number: NUMBER,
      call: CALL,
    },
  ],
  [
    /^(sh|bash|zsh|shell|console|shell-session|dockerfile)$/,
    {
      prompt: /^\$ /,
      comment: HASH_COMMENT,
      string: STRING,
      keyword: anyOf("if then else fi for do done while case esac export"),
      number: /\$\{?\w+\}?/,
      call: /(?<= )--?[A-Za-z][\w-]*/,
    },
  ],
  [
    /^(ya?ml|json5?|toml|ini|cfg)$/,
    {
      comment: HASH_COMMENT,
      call: /"[^"\n]*"(?=:)|(?<=^[ -]*)[\w.][\w.-]*(?=:\s| ?=)/,
      keyword: /^\[.*\]$/,
      string: STRING,
      number: new RegExp(`${NUMBER.source}|\\b(?:true|false|null)\\b`),
    },
  ],
].map(([names, colours]) => {
  const groups = Object.entries(colours).map(([colour, pattern]) => `(?<${colour}>${pattern.source})`);
  return { names, tokens: new RegExp(groups.join("|"), "gm") };
});

export function decorateCode(block) {
  const code = block.textContent;
  const language = block.dataset.language?.toLowerCase() ?? (/^>>> /m.test(code) ? "pycon" : "");
  const grammar = code.length < LONGEST && GRAMMARS.find(({ names }) => names.test(language));
  if (grammar) block.firstChild.replaceChildren(...coloured(code, grammar.tokens));
  const frame = element("div", { class: "code" });
  block.replaceWith(frame);
  frame.append(block);
  if (navigator.clipboard) frame.append(copyButton(code));
}

function* coloured(code, tokens) {
  let done = 0;
  for (const match of code.matchAll(tokens)) {
    const colour = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    yield code.slice(done, match.index);
    yield element("span", { class: `code-${colour}` }, match[0]);
    done = match.index + match[0].length;
  }
  yield code.slice(done);
}

/** Of a session, only what was typed: the prompts and the output would not run. */
function typed(code) {
  const lines = code.split("\n");
  if (!/^(>>>|\$) /.test(lines.find((line) => line.trim() && !line.startsWith("#")) ?? "")) return code;
  const isTyped = (line, place) => PROMPT.test(line) || lines[place - 1]?.endsWith("\\");
  return lines
    .filter(isTyped)
    .map((line) => line.replace(PROMPT, ""))
    .join("\n");
}

function copyButton(code) {
  const button = element("button", { class: "tool", type: "button", onclick: copy });
  const say = (text, picture) => {
    button.title = button.ariaLabel = text;
    button.replaceChildren(icon(picture));
  };
  async function copy() {
    await navigator.clipboard.writeText(typed(code));
    say(words.copied, "done");
    setTimeout(say, COPIED_MS, words.copy, "copy");
  }
  say(words.copy, "copy");
  return button;
}
