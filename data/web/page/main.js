// index.html. What it shows is in the address: ?q=, ?category=, ?tag= or ?entry=.
import { element, isPlainClick } from "../ui/elements.js";
import { Finder } from "../ui/finder.js";
import { explanation, openIndex, PATIENCE_MS, retryButton } from "../ui/loading.js";
import { markSearched } from "../ui/marks.js";
import { FILTERS } from "../ui/menus.js";
import { words } from "../ui/words.js";
import { categoryView, homeView, tagView } from "./browse.js";
import { currentSection, sectionHash } from "./contents.js";
import { entryView } from "./entry.js";
import { drawHeader } from "./header.js";
import { anchor, arrive, leave, remember } from "./place.js";
import { applyPreferences, chooseLanguage, chosenLanguage, readingLanguage } from "./preferences.js";
import { Sidebar } from "./sidebar.js";

applyPreferences();
const siteTitle = document.title;
const main = document.querySelector("main");
const finder = new Finder({
  onSearch: searched,
  onExtend: (shown) => remember({ shown }),
  onFound: () => sidebar.follow(),
  reading: readingLanguage,
  linkOf,
});
const sidebar = new Sidebar();
let routed; // The query string of what is on show.
let turn = 0;

/** A hit opens in the chosen language, whichever its words were found in. A published page has only one. */
function linkOf(index, hit) {
  const lang = !finder.filters.lang && chosenLanguage();
  return index.link(lang && lang !== hit.lang ? { ...hit, lang, url: null } : hit);
}

function display({ title, nodes, onShown }) {
  document.title = title ? `${title} · ${siteTitle}` : siteTitle;
  main.replaceChildren(...nodes);
  onShown?.();
}

function displayResults() {
  routed = location.search;
  turn++;
  main.ariaBusy = "false";
  if (finder.results.isConnected) document.title = `${finder.query} · ${siteTitle}`;
  else display({ title: finder.query, nodes: [element("h1", { class: "unseen" }, words.results), finder.results] });
}

/** One search is one step in the history, however many keys it took. */
function searched() {
  const wasSearching = new URLSearchParams(location.search).has("q");
  if (!finder.query && !wasSearching) return;
  const given = Object.entries({ q: finder.query, ...finder.filters }).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, value]),
  );
  leave();
  history[wasSearching ? "replaceState" : "pushState"](null, "", `?${new URLSearchParams(finder.query ? given : [])}`);
  if (!finder.query) return void route();
  displayResults();
  arrive();
}

async function view(given) {
  try {
    const index = await openIndex();
    if (given.has("entry")) return await entryView(index, given.get("entry"), given.get("lang"), anchor());
    if (given.has("tag")) return await tagView(index, given.get("tag"));
    return await (given.has("category") ? categoryView(index, given.getAll("category")) : homeView(index, siteTitle));
  } catch (error) {
    const title = error.code === "unknown" ? words.notFound : words.loadFailed;
    const way = retryButton(error, route) ?? element("a", { href: "?" }, words.home);
    const told = [element("h1", {}, title), element("p", { role: "alert" }, explanation(error)), way];
    return { title, nodes: [element("div", { class: "view" }, told)], hasFailed: true };
  }
}

/** `section` is where the reader was in another language. */
async function route({ section } = {}) {
  const given = new URLSearchParams(location.search);
  finder.input.value = given.get("q") ?? "";
  const filters = FILTERS.filter((name) => finder.query && given.get(name));
  finder.filters = Object.fromEntries(filters.map((name) => [name, given.getAll(name)]));
  finder.cancel();
  finder.clear();
  if (finder.query) {
    displayResults();
    sidebar.show();
    const mine = turn;
    await finder.show(history.state?.shown);
    if (mine === turn) arrive();
    return;
  }
  routed = location.search;
  const mine = ++turn;
  main.ariaBusy = "true";
  const loading = element(
    "p",
    { class: "view", role: "status" },
    element("span", { class: "kb-spinner" }),
    words.loading,
  );
  const timer = setTimeout(() => mine === turn && display({ nodes: [loading] }), PATIENCE_MS);
  const made = await view(given);
  clearTimeout(timer);
  if (mine !== turn) return;
  main.ariaBusy = "false";
  display(made);
  if (made.hasFailed) return; // The history keeps the reader's place for the next try.
  if (made.address) history.replaceState(history.state, "", made.address + sectionHash(section));
  routed = location.search;
  markSearched(main);
  arrive();
  sidebar.show(made.place);
}

function draw() {
  drawHeader(finder.input, sidebar, (code) => {
    const address = new URL(location.href);
    if (address.searchParams.has("entry")) address.searchParams.set("lang", code);
    leave();
    history.pushState(null, "", address.search || "?");
    const section = currentSection();
    changeLanguage(code);
    route({ section });
  });
}

function changeLanguage(code) {
  chooseLanguage(code);
  sidebar.reset();
  draw();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const folder = (address) => address.origin + address.pathname.replace(/index\.html$/, "");
  if (!link || event.defaultPrevented || !isPlainClick(event) || folder(link) !== folder(location)) return;
  event.preventDefault();
  const isSameView = link.search === location.search && Boolean(link.hash);
  leave();
  history.pushState(null, "", (link.search || "?") + link.hash);
  if (link.hreflang) changeLanguage(link.hreflang);
  sidebar.close();
  if (isSameView) return arrive();
  main.focus({ preventScroll: true });
  route();
});

addEventListener("popstate", () => {
  const language = history.state?.language ?? chosenLanguage();
  if (language === chosenLanguage() && location.search === routed) return arrive();
  if (language !== chosenLanguage()) changeLanguage(language);
  route();
});
addEventListener("online", () => main.querySelector(".view > .kb-retry") && route());
main.before(sidebar.root);
draw();
main.replaceChildren();
route();
