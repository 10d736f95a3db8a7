// The bar at the top: the menu's button, the title, the search field, the language and the colours.
import { element, icon, isSearchKey, searchKeyName } from "../ui/elements.js";
import { languageName, words } from "../ui/words.js";
import { languages, readingLanguage, switchTheme } from "./preferences.js";

const header = document.querySelector("header");
const title = header.querySelector(".home");

export function drawHeader(input, sidebar, onLanguage) {
  const hadFocus = header.querySelector("select:focus");
  input.placeholder = input.ariaLabel = words.search;
  header.replaceChildren(
    element("a", { class: "skip", href: "#", onclick: skip }, words.skip),
    sidebar.button(),
    title,
    element("div", { class: "kb-field", role: "search" }, icon("search"), input, shortcut()),
    element("div", { class: "settings" }, languages.length > 1 && languageMenu(onLanguage), themeButton()),
  );
  if (hadFocus) header.querySelector("select").focus();
}

function skip(event) {
  event.preventDefault();
  document.querySelector("main").focus();
}

function shortcut() {
  return element("kbd", { "aria-hidden": "true" }, searchKeyName);
}

function languageMenu(onLanguage) {
  const options = languages.map((lang) =>
    element("option", { value: lang, lang, selected: lang === readingLanguage() }, languageName(lang)),
  );
  const onchange = (event) => onLanguage(event.target.value);
  return element("select", { "aria-label": words.readIn, onchange }, options);
}

function themeButton() {
  const attributes = { class: "tool", type: "button", title: words.theme, "aria-label": words.theme };
  return element("button", { ...attributes, onclick: switchTheme }, icon("theme"));
}

document.addEventListener("keydown", (event) => {
  const isSlash = event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input, select");
  if (!isSlash && !isSearchKey(event)) return;
  event.preventDefault();
  const input = header.querySelector("input");
  input.focus();
  input.select();
});
