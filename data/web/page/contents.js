// An entry's headings: a link to each, and the list "On this page", which follows the reader.
import { element } from "../ui/elements.js";
import { words } from "../ui/words.js";

const FEWEST_HEADINGS = 3;
const READING_LINE = 120; // Pixels from the top of the window.
const isWide = matchMedia("(min-width: 1200px)");
let listed = [];

export function tableOfContents(article) {
  const headings = [...article.querySelectorAll("h2, h3, h4")].filter(
    (heading) => !heading.closest("details, .comment"),
  );
  listed = headings.map((heading, place) => {
    heading.id ||= `kb-section-${place}`;
    const href = `#${encodeURIComponent(heading.id)}`;
    const link = element("a", { href, class: heading.localName }, heading.textContent);
    heading.append(
      element("a", { class: "anchor", href, tabindex: -1, title: words.sectionLink, "aria-hidden": "true" }),
    );
    return { heading, link };
  });
  if (listed.length < FEWEST_HEADINGS) return null;
  const list = element(
    "ul",
    {},
    listed.map(({ link }) => element("li", {}, link)),
  );
  const fold = element("details", { open: isWide.matches }, element("summary", {}, words.onThisPage), list);
  return element("nav", { class: "contents", "aria-label": words.onThisPage }, fold);
}

addEventListener("scroll", () => {
  const current = listed.findLast(({ heading }) => heading.getBoundingClientRect().top < READING_LINE);
  for (const item of listed) item.link.ariaCurrent = item === current ? "location" : null;
});
isWide.addEventListener("change", () =>
  document.querySelector(".contents details")?.toggleAttribute("open", isWide.matches),
);
