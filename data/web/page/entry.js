// An entry, in one of its languages.
import { element } from "../ui/elements.js";
import { label, languageName, words } from "../ui/words.js";
import { decorateCode } from "./code.js";
import { addContents } from "./contents.js";
import { breadcrumb } from "./links.js";
import { wantedLanguages } from "./preferences.js";
import { groupTabs } from "./tabs.js";

/** `lang` is that of the hit or the tab that led here. An anchor has no say, since it may be in either language. */
export async function entryView(index, id, lang) {
  const entry = await index.entry(id);
  // In a template, the pictures of a language that is not shown are never fetched.
  const template = element("template");
  template.innerHTML = entry.html; // kb wrote it from a tree, with every word of the document escaped.
  keepOneLanguage(template.content, entry, [lang, ...wantedLanguages()]);
  const article = element("article", {}, template.content);
  for (const labelled of article.querySelectorAll(".label")) {
    labelled.textContent = label(labelled.textContent);
    labelled.lang = document.documentElement.lang;
  }
  for (const block of article.querySelectorAll("pre")) decorateCode(block);
  groupTabs(article);
  const path = entry.categories[0] ?? [];
  const nodes = [element("div", { class: "view" }, breadcrumb(path), article)];
  return {
    title: entry.name ?? entry.title,
    nodes,
    place: { paths: entry.categories, entry },
    onShown: () => addContents(article),
  };
}

function keepOneLanguage(content, entry, wanted) {
  const texts = [...content.querySelectorAll("section.text")];
  if (texts.length < 2) return;
  const shown = wanted.map((code) => texts.find((text) => text.lang === code)).find(Boolean) ?? texts[0];
  const tabs = texts.map(({ lang }) => {
    const href = `?${new URLSearchParams({ entry: entry.id, lang })}`;
    return element(
      "a",
      { href, lang, hreflang: lang, "aria-current": lang === shown.lang && "true" },
      languageName(lang),
    );
  });
  shown.before(element("nav", { class: "languages", "aria-label": words.filters.lang }, tabs));
  for (const part of content.querySelectorAll("section.text, [data-lang]")) {
    if ((part.dataset.lang ?? part.lang) !== shown.lang) part.remove();
  }
}
