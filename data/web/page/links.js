// Links to the page's own views.
import { element } from "../ui/elements.js";
import { openIndex } from "../ui/loading.js";
import { label, words } from "../ui/words.js";
import { readingLanguage } from "./preferences.js";

/** An entry names its categories in its own language, and the tree is in the reader's. */
export async function translatedPath(path) {
  const asked = openIndex().then((index) => index.tree(path, { limit: 0, lang: readingLanguage() }));
  return (await asked.catch(() => ({ path }))).path;
}

export function categoryLink(path, ...content) {
  const href = `?${new URLSearchParams(path.map((step) => ["category", step]))}`;
  return element("a", { href }, content.length ? content : path.at(-1));
}

/** The root of the mappings is named by kb, and the other categories by their authors. */
export function titleOf(node) {
  return node.branch === "mapping" && node.path.length === 1 ? label(node.title) : node.title;
}

export function entryLink(entry, title = entry.name ?? entry.title) {
  return element("a", { href: `?${new URLSearchParams({ entry: entry.id })}` }, title);
}

export function breadcrumb(path) {
  const steps = path.map((_, depth) => element("li", {}, categoryLink(path.slice(0, depth + 1))));
  const home = element("li", {}, element("a", { href: "?" }, words.home));
  return element("nav", { class: "trail", "aria-label": words.breadcrumb }, element("ol", {}, home, steps));
}
