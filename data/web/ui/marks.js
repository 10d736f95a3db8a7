// The words of a search, marked on the page to which its hit leads. They are highlights, so the page's DOM is untouched.

const KEY = "kb-searched";
const SHORTEST_WORD = 4; // A shorter one is marked only if it is the whole query, or the hit shows it marked.
const OPERATOR = /^-|^(AND|OR|NOT)$|^(kind|tag|source|lang):/;
const style = new CSSStyleSheet();

/** The hit's own marks have the words as the page inflects them, with typos corrected. */
export function markOnArrival(link, query) {
  const typed = query.split(/\s+/).filter((word) => !OPERATOR.test(word));
  const sought = typed
    .map((word) => word.replace(/^(name|param):|^["(`]+|[")(`*?]+$/g, ""))
    .filter((word) => typed.length === 1 || word.length >= SHORTEST_WORD || /\P{ASCII}/u.test(word));
  const shown = [...link.querySelectorAll("mark")].map((mark) => mark.textContent);
  try {
    if (link.origin === location.origin) localStorage.setItem(KEY, JSON.stringify([...shown, ...sought]));
  } catch {} // A browser may refuse storage.
}

/** Marks the words inside `root`, if a hit led here, and clears the marks of the last view. */
export function markSearched(root) {
  let sought = [];
  try {
    sought = JSON.parse(localStorage.getItem(KEY)) ?? [];
    localStorage.removeItem(KEY);
  } catch {}
  const patterns = sought
    .filter(Boolean)
    .sort((one, other) => other.length - one.length)
    .map((word) => (/^[a-z]/i.test(word) ? "(?<![a-z])" : "") + word.replace(/[^\w\P{ASCII}]/gu, "\\$&"));
  if (!CSS.highlights) return;
  CSS.highlights.delete(KEY);
  if (!patterns.length) return;
  const [pattern, marks] = [new RegExp(patterns.join("|"), "gi"), new Highlight()];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const { index, 0: word } of text.data.matchAll(pattern)) {
      const ends = { startOffset: index, endOffset: index + word.length };
      marks.add(new StaticRange({ startContainer: text, endContainer: text, ...ends }));
    }
  }
  CSS.highlights.set(KEY, marks);
  style.replaceSync(`::highlight(${KEY}) { background: #ffe27a; color: #1c2128; }`);
  if (!document.adoptedStyleSheets.includes(style)) document.adoptedStyleSheets.push(style);
}
