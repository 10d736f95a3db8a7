// An entry's headings: a link to each, and the list "On this page", which follows the reader.
import { slugOf } from "../addresses.js";
import { element } from "../ui/elements.js";
import { words } from "../ui/words.js";

const FEWEST_HEADINGS = 3;
const READING_LINE = 120; // Pixels from the top of the window.
const COUNTED = /^(id|_)\d+$/; // Sphinx and MkDocs number the headings that have no Latin letters.
const isWide = matchMedia("(min-width: 1200px)");
let listed = [];

/** Gives each heading an anchor: its site's own where that is a name, and otherwise one made of its words. */
export function nameHeadings(article) {
  const holder = (id) => article.querySelector(`#${CSS.escape(id)}`);
  for (const heading of article.querySelectorAll("h2, h3, h4, h5, h6")) {
    const isOwn = heading.id && holder(heading.id) === heading;
    if (isOwn && !COUNTED.test(heading.id)) continue;
    if (isOwn) heading.prepend(element("span", { id: heading.id })); // Hits and links name it.
    const slug = slugOf(heading.textContent);
    heading.removeAttribute("id");
    let id = slug;
    for (let count = 2; holder(id); count++) id = `${slug}-${count}`;
    heading.id = id;
  }
}

/** Call it once the article is on the page. */
export function addContents(article) {
  const headings = [...article.querySelectorAll("h2, h3, h4")].filter(
    (heading) => !heading.closest("details, .comment, .tabs"),
  );
  listed = headings.map((heading) => {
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

/** The headings that an author wrote, and their levels, in which a faithful translation agrees. */
function outline() {
  const headings = listed
    .map(({ heading }) => heading)
    .filter((one) => one.isConnected && !one.querySelector(".label"));
  return { headings, levels: headings.map((heading) => heading.localName).join() };
}

function isReached(heading) {
  return heading.getBoundingClientRect().top < READING_LINE;
}

/** The section that is being read, in terms that hold in another language. */
export function currentSection() {
  const { headings, levels } = outline();
  return { levels, place: headings.findLastIndex(isReached) };
}

/** The hash of that section in the text on show, or nothing if this text is divided otherwise. */
export function sectionHash(section) {
  const { headings, levels } = outline();
  const heading = levels === section?.levels && headings[section.place];
  return heading ? `#${encodeURIComponent(heading.id)}` : "";
}

/** Beside the text where there is room, and otherwise folded under its title. */
function place() {
  const contents = document.querySelector(".contents");
  if (!contents) return;
  contents.firstChild.open = isWide.matches;
  document.querySelector(isWide.matches ? ".view" : "h1").after(contents);
}

addEventListener("scroll", () => {
  const current = listed.findLast(({ heading }) => isReached(heading));
  for (const item of listed) item.link.ariaCurrent = item === current ? "location" : null;
});
isWide.addEventListener("change", place);
