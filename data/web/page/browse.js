// The home page, and a category with its entries.
import { failure } from "../addresses.js";
import { element } from "../ui/elements.js";
import { explanation } from "../ui/loading.js";
import { label, words } from "../ui/words.js";
import { breadcrumb, categoryLink, entryLink, titleOf } from "./links.js";
import { remember } from "./place.js";
import { readingLanguage } from "./preferences.js";

const ENTRIES_AT_ONCE = 100;
const ENTRIES_AT_HOME = 12;
const CARDS_AT_HOME = 12;
const CHILDREN_SHOWN = 6;

export function filled(nodes) {
  return nodes.filter((node) => node.count);
}

function counted(node) {
  return [categoryLink(node.path), " ", element("small", {}, node.count.toLocaleString("en"))];
}

function card(node) {
  const children = filled(node.children);
  const items = children.slice(0, CHILDREN_SHOWN).map((child) => categoryLink(child.path));
  if (children.length > items.length) items.push(categoryLink(node.path, words.others(children.length - items.length)));
  const list = items.map((item) => element("li", {}, item));
  return element("li", {}, element("p", {}, counted(node)), element("ul", {}, list));
}

/** Past `most` cards, the smaller categories are only chips. */
function categoryLists(all, most = Infinity) {
  const nodes = filled(all);
  const branching = nodes.filter((node) => filled(node.children).length);
  const large = new Set(branching.sort((one, other) => other.count - one.count).slice(0, most));
  const cards = nodes.filter((node) => large.has(node)).map(card);
  const chips = nodes.filter((node) => !large.has(node)).map((node) => element("li", {}, counted(node)));
  const lists = [element("ul", { class: "categories" }, cards), element("ul", { class: "chips" }, chips)];
  return lists.filter((list) => list.children.length);
}

function entryItem(entry) {
  const kind = entry.type && element("small", {}, label(entry.type));
  const item = element("li", {}, entryLink(entry), " ", kind, element("span", {}, entry.summary));
  item.classList.toggle("named", Boolean(entry.name));
  return item;
}

/** A source, or the mappings, with what is directly in it. */
async function rootSection(index, node) {
  const { entries } = await index.tree(node.path, { limit: ENTRIES_AT_HOME + 1, lang: readingLanguage() });
  const items = entries.slice(0, ENTRIES_AT_HOME).map(entryItem);
  if (entries.length > items.length) items.push(element("li", {}, categoryLink(node.path, `${words.moreEntries}…`)));
  return [
    element("h2", {}, categoryLink(node.path, titleOf(node)), " ", counted(node).at(-1)),
    categoryLists(node.children, CARDS_AT_HOME),
    items.length > 0 && element("ul", { class: "entries columns" }, items),
  ];
}

export async function homeView(index, title) {
  const roots = filled((await index.tree([], { lang: readingLanguage() })).categories);
  const tags = roots.filter((node) => node.branch === "tag");
  const sections = await Promise.all(
    roots.filter((node) => !tags.includes(node)).map((node) => rootSection(index, node)),
  );
  const tagged = tags.length > 0 && [element("h2", {}, words.tags), categoryLists(tags)];
  return { nodes: [element("div", { class: "view wide" }, element("h1", {}, title), sections, tagged)] };
}

export async function tagView(index, tag) {
  const below = (nodes) => nodes.filter(({ branch }) => branch === "tag").flatMap((n) => [n, ...below(n.children)]);
  const node = below((await index.tree()).categories).find(({ slug, title }) => (slug ?? title) === tag);
  if (!node) throw failure(`there is no tag "${tag}".`, 404);
  return categoryView(index, node.path);
}

export async function categoryView(index, path) {
  const list = element("ul", { class: "entries" });
  const problem = element("p", { role: "alert" });
  const more = element("button", { class: "kb-more", type: "button", onclick: extend }, words.moreEntries);

  async function load() {
    const page = { limit: ENTRIES_AT_ONCE + 1, offset: list.children.length, lang: readingLanguage() };
    const tree = await index.tree(path, page);
    list.append(...tree.entries.slice(0, ENTRIES_AT_ONCE).map(entryItem));
    more.hidden = tree.entries.length <= ENTRIES_AT_ONCE;
    return tree;
  }

  async function extend() {
    if (more.ariaBusy === "true") return;
    more.ariaBusy = "true";
    more.replaceChildren(element("span", { class: "kb-spinner" }), words.loading);
    problem.replaceChildren();
    await load().catch((error) => problem.append(...explanation(error)));
    if (list.isConnected) remember({ shown: list.children.length });
    more.ariaBusy = "false";
    more.textContent = problem.textContent ? words.retry : words.moreEntries;
  }

  const shown = history.state?.shown ?? 0;
  const tree = await load();
  while (list.children.length < shown && !more.hidden) await load();
  const title = tree.path.at(-1);
  const head = [breadcrumb(tree.path.slice(0, -1)), element("h1", {}, title)];
  const introduction = tree.introduction && element("p", { class: "lead" }, tree.introduction);
  const view = element(
    "div",
    { class: "view wide" },
    head,
    introduction,
    categoryLists(tree.categories),
    list,
    problem,
    more,
  );
  return { title, nodes: [view], place: { paths: [tree.path] } };
}
