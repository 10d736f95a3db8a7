// A block of code: its colours, and a button that copies it. Colouring here keeps the markup out of the export.
import { element, icon } from "../ui/elements.js";
import { words } from "../ui/words.js";

const LONGEST = 50_000;
const COPIED_MS = 1500;
/** Each kind of session: how to tell one, its prompt, and the start of a line that goes on with the input. */
const SESSIONS = [
  [/^ *>>>(?: |$)/m, /^ *>>> ?/, /^ *\.\.\.(?: |$)/],
  [/^In \[\d+\]: /m, /^In \[\d+\]: ?/, /^ +\.{3,}: ?/],
  [/^(?:\s*#.*\n)*\s*(?:\([\w.-]+\) )?\$ /, /^ *(?:\([\w.-]+\) )?\$ /, /^> /],
];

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
  if (grammar) colour(block, [...code.matchAll(grammar.tokens)]);
  const frame = element("div", { class: "code" });
  block.replaceWith(frame);
  frame.append(block);
  frame.append(copyButton(block.dataset.copy ?? typed(code)));
}

/** Each piece of text is coloured where it stands, so the links in the code stay. */
function colour(block, tokens) {
  const [walker, texts] = [document.createTreeWalker(block, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  let [start, next] = [0, 0];
  for (const text of texts) {
    const [pieces, end] = [[], start + text.length];
    let done = 0;
    for (; tokens[next]?.index < end; next++) {
      const { index, groups, 0: token } = tokens[next];
      const [from, to] = [Math.max(index - start, 0), index - start + token.length];
      const name = Object.keys(groups).find((one) => groups[one] !== undefined);
      pieces.push(text.data.slice(done, from), element("span", { class: `code-${name}` }, text.data.slice(from, to)));
      done = to;
      if (start + to > end) break; // The token goes on in the next piece.
    }
    text.replaceWith(...pieces, text.data.slice(done));
    start = end;
  }
}

/** Of a session, only what was typed and what stands before it: the prompts and the output would not run. */
function typed(code) {
  const [, prompt, further] = SESSIONS.find(([sign]) => sign.test(code)) ?? [];
  if (!prompt) return code;
  const lines = code.split("\n");
  const kept = lines.splice(
    0,
    lines.findIndex((line) => prompt.test(line)),
  );
  let isInput = false;
  for (const line of lines) {
    const isOpen = kept.at(-1)?.endsWith("\\") || kept.join("\n").split('"""').length % 2 === 0;
    isInput = prompt.test(line) || (isInput && (further.test(line) || isOpen));
    if (isInput || !line.trim()) kept.push(line.replace(prompt.test(line) ? prompt : further, ""));
  }
  return kept.join("\n").replace(/^\n+|\s+$/g, "");
}

/** A page on plain HTTP, as a phone gets it from `kb serve`, has no `navigator.clipboard`. */
async function toClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const field = element("textarea", { readonly: true, style: "position: fixed; top: 0; opacity: 0" }, text);
  document.body.append(field);
  field.select();
  document.execCommand("copy");
  field.remove();
}

function copyButton(code) {
  const button = element("button", { class: "tool", type: "button", onclick: copy });
  const say = (text, picture) => {
    button.title = button.ariaLabel = text;
    button.replaceChildren(icon(picture));
  };
  async function copy() {
    await toClipboard(code);
    say(words.copied, "done");
    setTimeout(say, COPIED_MS, words.copy, "copy");
  }
  say(words.copy, "copy");
  return button;
}
