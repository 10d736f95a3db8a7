// An entry, in one of its languages.
import { element } from "../ui/elements.js";
import { label, languageName, words } from "../ui/words.js";
import { decorateCode } from "./code.js";
import { addContents, nameHeadings } from "./contents.js";
import { breadcrumb, translatedPath } from "./links.js";
import { chosenLanguage, languages, wantedLanguages } from "./preferences.js";
import { groupTabs } from "./tabs.js";

/** `lang` and `anchor` are the address's. The view's `address` names what it shows, for any other reader too. */
export async function entryView(index, id, lang, anchor) {
  const entry = await index.entry(id);
  // In a template, the pictures of a language that is not shown are never fetched.
  const template = element("template");
  template.innerHTML = entry.html; // kb wrote it from a tree, with every word of the document escaped.
  const { content } = template;
  const texts = [...content.querySelectorAll("section.text")];
  const anchored = texts.filter((text) => anchor && text.querySelector(`#${CSS.escape(anchor)}`));
  const among = (found, codes) => codes.map((code) => found.find((text) => text.lang === code)).find(Boolean);
  const wanted = wantedLanguages();
  const shown = among(texts, [lang]) ?? among(anchored, wanted) ?? anchored[0] ?? among(texts, wanted) ?? texts[0];
  const asked = lang ?? (anchored.length ? "" : chosenLanguage());
  const translation = shown?.lang !== asked && content.querySelector(`a[hreflang="${CSS.escape(asked)}"]`);
  if (translation) return entryView(index, new URLSearchParams(translation.getAttribute("href")).get("entry"), asked);
  const hasChoice = texts.length > 1 || content.querySelector("a[hreflang]");
  if (texts.length > 1) keepOneLanguage(content, entry, texts, shown);
  const article = element("article", {}, content);
  nameHeadings(article); // Before the labels are translated, which must not change an anchor.
  // A hit's section may be in the language that the reader did not choose.
  const target = anchor && article.querySelector(`#${CSS.escape(anchor)}`);
  const hash = target ? `#${encodeURIComponent((target.closest("h2, h3, h4, h5, h6") ?? target).id)}` : "";
  const address = `?${new URLSearchParams({ entry: entry.id, ...(hasChoice && shown && { lang: shown.lang }) })}${hash}`;
  for (const labelled of article.querySelectorAll(".label")) {
    labelled.textContent = label(labelled.textContent);
    labelled.lang = document.documentElement.lang;
  }
  for (const block of article.querySelectorAll("pre")) decorateCode(block);
  groupTabs(article);
  const path = entry.categories[0] ?? [];
  const trail = breadcrumb(path);
  if (languages.length > 1) translatedPath(path).then((own) => trail.replaceWith(breadcrumb(own)));
  const nodes = [element("div", { class: "view" }, trail, article)];
  return {
    title: entry.name ?? entry.title,
    nodes,
    address,
    place: { paths: entry.categories, entry },
    onShown: () => addContents(article),
  };
}

function keepOneLanguage(content, entry, texts, shown) {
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
