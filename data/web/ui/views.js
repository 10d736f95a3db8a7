// What the page shows when nobody is searching: the categories, one of them, or an entry.
import { element } from "./elements.js";
import { languageName } from "./words.js";

const ENTRIES_AT_ONCE = 100;
const CHILDREN_SHOWN = 8;
const BRANCHES = { outline: "Contents", module: "Modules", folder: "Folders", mapping: "Mappings", tag: "Tags" };

function categoryLink(path, title = path.at(-1)) {
  return element("a", { href: `?${new URLSearchParams(path.map((step) => ["category", step]))}` }, title);
}

function withoutEmpty(nodes) {
  return nodes.filter((node) => node.count).map((node) => ({ ...node, children: withoutEmpty(node.children) }));
}

function categoryCards(nodes) {
  const counted = (node) => [categoryLink(node.path), " ", element("small", {}, node.count.toLocaleString("en"))];
  const leaves = nodes.filter((node) => !node.children.length);
  const cards = nodes
    .filter((node) => node.children.length)
    .map((node) => {
      const children = node.children
        .slice(0, CHILDREN_SHOWN)
        .map((child) => element("li", {}, categoryLink(child.path)));
      const more = node.children.length - children.length;
      if (more) children.push(element("li", {}, categoryLink(node.path, `${more} more…`)));
      return element("li", {}, element("p", {}, counted(node)), element("ul", {}, children));
    });
  const chips = leaves.map((node) => element("li", {}, counted(node)));
  const lists = [element("ul", { class: "categories" }, cards), element("ul", { class: "chips" }, chips)];
  return lists.filter((list) => list.children.length);
}

export async function homeView(index) {
  const categories = withoutEmpty((await index.tree()).categories);
  const groups = Object.entries(BRANCHES).flatMap(([branch, heading]) => {
    const nodes = categories.filter((node) => node.branch === branch);
    if (nodes.length !== 1) return nodes.length ? [element("h2", {}, heading), ...categoryCards(nodes)] : [];
    const [{ path, title, children }] = nodes; // A lone root would only be one more click.
    return [element("h2", {}, title !== heading && `${heading}: `, categoryLink(path)), ...categoryCards(children)];
  });
  return { nodes: [element("h1", {}, "Browse"), ...groups] };
}

export async function categoryView(index, path) {
  const list = element("ul", { class: "entries" });
  const more = element("button", { class: "kb-more", type: "button", onclick: extend }, "More entries");

  async function extend() {
    more.disabled = true;
    const page = { limit: ENTRIES_AT_ONCE + 1, offset: list.children.length };
    const tree = await index.tree(path, page).finally(() => (more.disabled = false));
    for (const entry of tree.entries.slice(0, ENTRIES_AT_ONCE)) {
      const name = element("a", { href: `?entry=${entry.id}` }, entry.name ?? entry.title);
      list.append(element("li", {}, name, " ", element("span", {}, entry.summary)));
    }
    more.hidden = tree.entries.length <= ENTRIES_AT_ONCE;
    return tree;
  }

  const tree = await extend();
  const above = tree.path.slice(0, -1).flatMap((_, depth) => [" › ", categoryLink(tree.path.slice(0, depth + 1))]);
  const nodes = [
    element("nav", { class: "trail", "aria-label": "Breadcrumb" }, element("a", { href: "?" }, "Browse"), above),
    element("h1", {}, tree.path.at(-1)),
    tree.introduction && element("p", {}, tree.introduction),
    ...categoryCards(withoutEmpty(tree.categories)),
    list,
    more,
  ];
  return { title: tree.path.at(-1), nodes: nodes.filter(Boolean) };
}

export async function entryView(index, id, lang, anchor) {
  const entry = await index.entry(id);
  const article = element("article");
  article.innerHTML = entry.html; // kb wrote it from a tree, with every word of the document escaped.
  const texts = [...article.querySelectorAll("section.text")];
  if (texts.length > 1) {
    const wanted = [lang, ...navigator.languages].map((code) => code?.split("-")[0]);
    const anchored = anchor && !lang && texts.find((text) => text.querySelector(`#${CSS.escape(anchor)}`));
    const shown = anchored || wanted.map((code) => texts.find((text) => text.lang === code)).find(Boolean) || texts[0];
    const links = texts.map(({ lang }) => {
      const href = `?${new URLSearchParams({ entry: entry.id, lang })}`;
      return element("a", { href, lang, "aria-current": lang === shown.lang && "true" }, languageName(lang));
    });
    shown.before(element("nav", { class: "languages", "aria-label": "Language" }, links));
    for (const text of texts) if (text !== shown) text.remove();
  }
  return { title: entry.name ?? entry.title, nodes: [article] };
}
