// <script type="module" src="…/kb-widget.js"></script> gives a page search. <kb-search></kb-search> places its button.
import { element, icon, isComposing, isPlainClick, isSearchKey, searchKeyName } from "../ui/elements.js";
import finderStyle from "../ui/finder.css" with { type: "text" };
import { Finder } from "../ui/finder.js";
import { openIndex } from "../ui/loading.js";
import { markSearched } from "../ui/marks.js";
import { FILTERS } from "../ui/menus.js";
import { setLanguage, words } from "../ui/words.js";
import { colourScheme, content, footerTop, knownTheme } from "./host.js";
import widgetStyle from "./widget.css" with { type: "text" };

/** Only the list scrolls. CSS can say so only for a list that overflows. */
function holdPage(event, list) {
  const isZoom = event.ctrlKey || event.touches?.length > 1;
  if (!isZoom && !(list.contains(event.target) && list.scrollHeight > list.clientHeight)) event.preventDefault();
}

/** A link to the page that is open would only scroll it, and the site may have changed since. */
function loadAnew(event, link) {
  if (link.href.split("#")[0] !== location.href.split("#")[0]) return;
  event.preventDefault();
  history.pushState({ kbIsHit: true }, "", link.href);
  history.scrollRestoration = "manual";
  location.reload();
}

class SearchBox extends HTMLElement {
  #finder = new Finder({ reading: () => document.documentElement.lang });
  #dialog;
  #frame;

  connectedCallback() {
    if (!this.shadowRoot) this.#build();
    this.paint();
  }

  #build() {
    const close = () => {
      this.#finder.cancel();
      this.#dialog.close();
    };
    const closer = element("button", { type: "button", onclick: close }, words.close);
    const field = element("div", { class: "kb-field" }, icon("search"), this.#finder.input);
    const keys = Object.entries({ choose: "↑↓", open: "↵", close: "Esc" }).map(([action, key]) =>
      element("span", {}, element("kbd", {}, key), " ", words.keys[action]),
    );
    const onclick = (event) => {
      const link = isPlainClick(event) && event.target.closest("a");
      if (event.target === this.#dialog || link) close();
      if (link) loadAnew(event, link);
    };
    const hold = (event) => holdPage(event, this.#finder.results);
    const onkeydown = (event) => {
      if (isSearchKey(event)) return;
      event.stopPropagation(); // The site sees no text field here, and would take letters for its own shortcuts.
      if (event.key !== "Escape") return;
      event.preventDefault();
      if (!isComposing(event)) close();
    };
    this.#dialog = element(
      "dialog",
      { "aria-label": words.search, onclick, onkeydown, oncancel: close, onwheel: hold, ontouchmove: hold },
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
    this.#frame.style.colorScheme = this.getAttribute("theme") ?? colourScheme();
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

const boxes = () => [...document.querySelectorAll("kb-search")];

function show(event) {
  event.preventDefault();
  (boxes().find((box) => box.getClientRects().length) ?? boxes()[0])?.show();
}

/** The listeners capture on the window, so that the theme's own never hear of the event. */
function replaceSearch({ unused, openers, keys = [] }) {
  for (const part of unused ? document.querySelectorAll(unused) : []) part.remove();
  const take = (event) => {
    const isTyping = event.composedPath()[0].closest?.("input, textarea, select, [contenteditable], dialog");
    const isKey = keys.includes(event.key) && !isTyping && !(event.ctrlKey || event.metaKey || event.altKey);
    if (!(event.type === "keydown" ? isKey || isSearchKey(event) : openers && event.target.closest?.(openers))) return;
    event.stopImmediatePropagation();
    show(event);
  };
  for (const type of ["keydown", "click", "beforeinput"]) addEventListener(type, take, true);
}

function addButton(theme) {
  const box = element("kb-search", {
    floating: !theme,
    "in-bar": Boolean(theme?.bar),
    "no-button": theme && !theme.bar,
  });
  const parent = theme?.bar ? document.querySelector(theme.bar) : document.body;
  parent.insertBefore(box, theme?.bar ? parent.querySelector(`:scope > ${theme.before}`) : null);
  if (theme) return;
  // On a phone, a page that overflows sideways makes the window larger than the screen, and `fixed` follows the window.
  const lift = () => {
    const { offsetLeft, offsetTop, width, height } = visualViewport;
    box.style.setProperty("--kb-right", `${offsetLeft + width}px`);
    box.style.setProperty("--kb-bottom", `${Math.min(offsetTop + height, footerTop())}px`);
  };
  for (const type of ["scroll", "resize", "load"]) {
    for (const view of [window, visualViewport]) view.addEventListener(type, lift, { capture: true, passive: true });
  }
  lift();
}

function start() {
  const theme = knownTheme();
  if (theme) replaceSearch(theme);
  if (!boxes().length) addButton(theme);
  const repaint = () => {
    for (const box of boxes()) box.paint();
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  addEventListener("transitionend", (event) => event.target.contains(content()) && repaint());
  const themes = new MutationObserver(repaint);
  for (const root of [document.documentElement, document.body]) themes.observe(root, { attributes: true });
  markSearched(content());
  const settle = () => {
    repaint();
    if (!history.state?.kbIsHit) return;
    history.replaceState(null, "");
    history.scrollRestoration = "auto";
    if (location.hash) location.replace(location.href); // It only scrolls.
  };
  if (document.readyState === "complete") settle();
  else addEventListener("load", () => setTimeout(settle)); // After the browser's own turn to restore the scroll.
}

if (!customElements.get("kb-search")) {
  setLanguage(document.documentElement.lang);
  customElements.define("kb-search", SearchBox);
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
  document.addEventListener("keydown", (event) => isSearchKey(event) && !event.defaultPrevented && show(event));
}
