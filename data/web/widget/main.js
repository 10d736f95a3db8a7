// <script type="module" src="…/kb-widget.js"></script> gives a page search. <kb-search></kb-search> places its button.
import { element, icon, isComposing, isPlainClick, isSearchKey, searchKeyName } from "../ui/elements.js";
import finderStyle from "../ui/finder.css" with { type: "text" };
import { Finder } from "../ui/finder.js";
import { openIndex } from "../ui/loading.js";
import { FILTERS } from "../ui/menus.js";
import { setLanguage, words } from "../ui/words.js";
import widgetStyle from "./widget.css" with { type: "text" };

/** A site's own switch for dark mode shows only in its colours. Light text means a dark page. */
function schemeOfPage() {
  const brush = new OffscreenCanvas(1, 1).getContext("2d");
  brush.fillStyle = getComputedStyle(document.body).color;
  brush.fillRect(0, 0, 1, 1);
  const [red, green, blue] = brush.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 384 ? "dark" : "light";
}

class SearchBox extends HTMLElement {
  #finder = new Finder();
  #dialog;
  #frame;

  connectedCallback() {
    if (!this.shadowRoot) this.#build();
    this.paint();
  }

  #build() {
    const close = () => this.#dialog.close();
    const closer = element("button", { type: "button", onclick: close }, words.close);
    const field = element("div", { class: "kb-field" }, icon("search"), this.#finder.input);
    const keys = Object.entries({ choose: "↑↓", open: "↵", close: "Esc" }).map(([action, key]) =>
      element("span", {}, element("kbd", {}, key), " ", words.keys[action]),
    );
    const onclick = (event) => {
      if (event.target === this.#dialog || (isPlainClick(event) && event.target.closest("a"))) close();
    };
    const onkeydown = (event) => {
      if (isSearchKey(event)) return;
      event.stopPropagation(); // The site sees no text field here, and would take letters for its own shortcuts.
      if (event.key !== "Escape") return;
      event.preventDefault();
      if (!isComposing(event)) close();
    };
    this.#dialog = element(
      "dialog",
      { "aria-label": words.search, onclick, onkeydown },
      element("div", { class: "kb-top" }, field, closer),
      this.#finder.results,
      element("div", { class: "kb-keys", "aria-hidden": "true" }, keys),
    );
    const described = { "aria-haspopup": "dialog", "aria-keyshortcuts": "Control+K Meta+K" };
    const opener = element(
      "button",
      { class: "kb-open", type: "button", part: "button", ...described, onclick: () => this.show() },
      icon("search"),
      element("span", {}, words.search),
      element("kbd", { "aria-hidden": "true" }, searchKeyName),
    );
    this.#frame = element("div", { class: "kb" }, opener, this.#dialog);
    // Unlike a style element, a constructed sheet passes a site's content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(finderStyle + widgetStyle);
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
    this.shadowRoot.append(this.#frame);
  }

  paint() {
    this.#frame.style.colorScheme = this.getAttribute("theme") ?? schemeOfPage();
  }

  show() {
    this.paint();
    openIndex();
    const fixed = FILTERS.filter((name) => this.dataset[name] && !(name in this.#finder.filters));
    for (const name of fixed) this.#finder.filters[name] = this.dataset[name];
    if (!this.#dialog.open) {
      this.#dialog.showModal();
      this.#finder.show(); // The hits that it had when it closed may be those of an older export.
    }
    this.#finder.input.focus();
    this.#finder.input.select();
  }
}

if (!customElements.get("kb-search")) {
  setLanguage(document.documentElement.lang);
  customElements.define("kb-search", SearchBox);
  const boxes = () => [...document.querySelectorAll("kb-search")];
  const place = () => {
    if (!boxes().length) document.body.append(element("kb-search", { floating: true }));
    const repaint = () => {
      for (const box of boxes()) box.paint();
    };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
    const themes = new MutationObserver(repaint);
    for (const root of [document.documentElement, document.body]) themes.observe(root, { attributes: true });
  };
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", place);
  else place();
  document.addEventListener("keydown", (event) => {
    if (!isSearchKey(event) || event.defaultPrevented) return;
    event.preventDefault();
    (boxes().find((box) => box.getClientRects().length) ?? boxes()[0])?.show();
  });
}
