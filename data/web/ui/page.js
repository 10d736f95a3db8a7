// index.html. All its state is in the address: ?q=, ?category= or ?entry=.
import { element, isSearchKey, searchKeyName } from "./elements.js";
import { Finder } from "./finder.js";
import { openIndex } from "./opening.js";
import { categoryView, entryView, homeView } from "./views.js";
import { words } from "./words.js";

const FILTERS = ["kind", "tag", "source", "lang"];
const siteTitle = document.title;
const main = document.querySelector("main");
const finder = new Finder(openIndex, searched);
let routed; // The query string of what is on show.
let routes = 0;

function display({ title, nodes }) {
  document.title = title ? `${title} · ${siteTitle}` : siteTitle;
  main.replaceChildren(...nodes);
}

/** One search is one step in the history, however many keys it took. */
function searched() {
  const given = Object.entries({ q: finder.query, ...finder.filters }).filter(([, value]) => value);
  const address = finder.query ? `?${new URLSearchParams(given)}` : "?";
  const wasSearching = new URLSearchParams(location.search).has("q");
  if (!finder.query && !wasSearching) return;
  history[wasSearching ? "replaceState" : "pushState"](null, "", address);
  if (!finder.query) return void route();
  routed = location.search;
  routes++;
  document.title = `${finder.query} · ${siteTitle}`;
  if (!finder.results.isConnected) {
    main.replaceChildren(element("h1", { class: "unseen" }, words.results), finder.results);
    scrollTo(0, 0);
  }
}

function anchorOf(address) {
  try {
    return decodeURIComponent(address.hash.slice(1));
  } catch {
    return address.hash.slice(1);
  }
}

async function view(given) {
  try {
    const index = await openIndex();
    if (given.has("entry")) return await entryView(index, given.get("entry"), given.get("lang"), anchorOf(location));
    return await (given.has("category") ? categoryView(index, given.getAll("category")) : homeView(index));
  } catch (error) {
    const title = error.status === 404 ? "Not found" : "Could not load";
    return { title, nodes: [element("h1", {}, title), element("p", { role: "alert" }, error.message)] };
  }
}

async function route() {
  const turn = ++routes;
  const given = new URLSearchParams(location.search);
  routed = location.search;
  finder.input.value = given.get("q") ?? "";
  finder.filters = finder.query ? Object.fromEntries(FILTERS.map((name) => [name, given.get(name) ?? undefined])) : {};
  if (finder.query) return finder.search();
  finder.clear();
  const made = await view(given);
  if (turn !== routes) return;
  display(made);
  const target = document.getElementById(anchorOf(location));
  if (target && history.state?.scrolled === undefined) target.scrollIntoView();
  else scrollTo(0, history.state?.scrolled ?? 0);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const folder = (address) => address.origin + address.pathname.replace(/index\.html$/, "");
  if (folder(link) !== folder(location) || (link.search === location.search && link.hash)) return;
  event.preventDefault();
  history.replaceState({ scrolled: scrollY }, "");
  history.pushState(null, "", (link.search || "?") + link.hash);
  main.focus({ preventScroll: true });
  route();
});

document.addEventListener("keydown", (event) => {
  if (!isSearchKey(event)) return;
  event.preventDefault();
  finder.input.focus();
  finder.input.select();
});

addEventListener("popstate", () => location.search !== routed && route());
finder.input.placeholder += matchMedia("(hover: hover)").matches ? ` (${searchKeyName})` : "";
document.querySelector("header").append(element("div", { role: "search" }, finder.input));
main.replaceChildren();
route();
