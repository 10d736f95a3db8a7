// An entry's headings: a link to each, and the list "On this page", which follows the reader.
import { element } from "../ui/elements.js";
import { words } from "../ui/words.js";

const FEWEST_HEADINGS = 3;
const READING_LINE = 120; // Pixels from the top of the window.
const isWide = matchMedia("(min-width: 1200px)");
let listed = [];

/** Call it once the article is on the page. */
export function addContents(article) {
  const headings = [...article.querySelectorAll("h2, h3, h4")].filter(
    (heading) => !heading.closest("details, .comment, .tabs"),
  );
  listed = headings.map((heading, number) => {
    heading.id ||= `kb-section-${number}`;
    const href = `#${encodeURIComponent(heading.id)}`;
    const link = element("a", { href, class: heading.localName }, heading.textContent);
    heading.append(
      element("a", { class: "anchor", href, tabindex: -1, title: words.sectionLink, "aria-hidden": "true" }),
    );
    return { heading, link };
  });
  if (listed.length < FEWEST_HEADINGS) return;
  const items = listed.map(({ link }) => element("li", {}, link));
  const fold = element("details", {}, element("summary", {}, words.onThisPage), element("ul", {}, items));
  article.append(element("nav", { class: "contents", "aria-label": words.onThisPage }, fold));
  place();
}

/** Beside the text where there is room, and otherwise folded under its title. */
function place() {
  const contents = document.querySelector(".contents");
  if (!contents) return;
  contents.firstChild.open = isWide.matches;
  document.querySelector(isWide.matches ? ".view" : "h1").after(contents);
}

addEventListener("scroll", () => {
  const current = listed.findLast(({ heading }) => heading.getBoundingClientRect().top < READING_LINE);
  for (const item of listed) item.link.ariaCurrent = item === current ? "location" : null;
});
isWide.addEventListener("change", place);
