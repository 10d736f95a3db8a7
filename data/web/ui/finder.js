// A search field with its filters and its list of hits, as an ARIA combobox. The widget and the page each have one.
import { element, isComposing } from "./elements.js";
import { hitOption } from "./hits.js";
import { explanation, openIndex, PATIENCE_MS, retryButton } from "./loading.js";
import { countsBeside, fillMenus, typedStatus } from "./menus.js";
import { words } from "./words.js";

const PAGE_SIZE = 10;
const MOST_AT_ONCE = 100; // What the server gives.
const PAUSE_MS = 100; // Between keys, so that a word is not fetched letter by letter.

export class Finder {
  filters = {};
  #onSearch;
  #onExtend;
  #onFound;
  #reading;
  #linkOf;
  #isOpening = false; // Enter was pressed, and its hits have not arrived.
  #active = -1;
  #turn = 0;
  #typing;
  #waiting;
  #pending;
  #status = element("p", { class: "kb-status", role: "status" });
  #menus = element("div", { class: "kb-filters" });
  #list = element("div", { class: "kb-hits", id: "kb-hits", role: "listbox", hidden: true });
  #more = element("button", { class: "kb-more", type: "button", hidden: true, onclick: () => this.#extend() });

  /**
   * `onSearch` is told of each query or filter that the visitor gives, and `onExtend` of how many hits then show.
   * `onFound` is told when hits arrive. `reading` gives the language that snippets prefer, and `linkOf` a hit's address.
   */
  constructor({ onSearch, onExtend, onFound, reading, linkOf = (index, hit) => index.link(hit) }) {
    this.#reading = reading;
    this.#linkOf = linkOf;
    this.#onSearch = onSearch;
    this.#onExtend = onExtend;
    this.#onFound = onFound;
    this.input = element("input", {
      class: "kb-input",
      type: "search",
      role: "combobox",
      placeholder: words.search,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      enterkeyhint: "go",
      "aria-label": words.search,
      "aria-autocomplete": "list",
      "aria-controls": "kb-hits",
      "aria-expanded": "false",
      // While an input method composes, the field holds pinyin, which is no query.
      oninput: (event) => (event.isComposing ? this.#stopTyping() : this.#searchSoon()),
      oncompositionend: () => this.#searchSoon(),
      onkeydown: (event) => this.#press(event),
    });
    const bar = element("div", { class: "kb-bar" }, this.#status, this.#menus);
    this.results = element("div", { class: "kb-results" }, bar, this.#list, this.#more);
    addEventListener("online", () => this.#menus.querySelector(".kb-retry") && this.show());
  }

  get query() {
    return this.input.value.trim();
  }

  /** Shows the first hits for what the field holds. Resolves to whether they arrived, and are still wanted. */
  show(count = PAGE_SIZE) {
    this.#stopTyping();
    this.#pending = this.#load(0, count);
    return this.#pending;
  }

  /** Takes back an Enter that still waits for its hits. */
  cancel() {
    this.#isOpening = false;
  }

  clear() {
    this.#stopTyping();
    this.#turn++;
    this.#settle();
    this.#fill([], 0, "");
    this.#menus.replaceChildren();
  }

  #search() {
    this.#onSearch?.();
    return this.show();
  }

  #searchSoon() {
    this.#stopTyping();
    this.#typing = setTimeout(() => this.#search(), PAUSE_MS);
  }

  #stopTyping() {
    clearTimeout(this.#typing);
    this.#typing = undefined;
  }

  async #extend() {
    if (this.results.ariaBusy === "true") return;
    const first = this.#list.children.length;
    this.input.focus({ preventScroll: true });
    if (!(await this.#load(first, PAGE_SIZE))) return;
    this.#activate(Math.min(first, this.#list.children.length - 1));
    this.#onExtend?.(this.#list.children.length);
  }

  async #load(offset, count) {
    const { query, filters } = this;
    if (!query) return this.clear();
    const turn = ++this.#turn;
    const kept = [...this.#list.children].slice(0, offset);
    this.#wait(kept);
    try {
      const index = await openIndex();
      const [found, counts] = await Promise.all([
        hitsOf(index, query, { ...filters, reading: this.#reading() }, offset, count),
        offset || countsBeside(index, query, filters),
      ]);
      if (turn !== this.#turn) return false; // A later query has overtaken this one.
      this.#settle();
      const hits = found.hits.map((hit, place) => hitOption(hit, this.#linkOf(index, hit), offset + place, query));
      this.#fill([...kept, ...hits], found.total, outcome(found, query));
      this.#menus.querySelector(".kb-retry")?.remove();
      const chosen = { ...filters, status: typedStatus(query)?.status ?? filters.status };
      if (!offset)
        fillMenus(this.#menus, { ...found.facets, ...counts }, chosen, (...choice) => this.#narrow(...choice));
      this.#onFound?.();
      return true;
    } catch (error) {
      if (turn === this.#turn) this.#fail(error, kept, count);
      return false;
    }
  }

  #narrow(name, value) {
    const typed = name === "status" && typedStatus(this.query);
    if (typed) this.input.value = `${typed.rest} ${value ? `status:${value}` : ""}`.trim();
    this.filters = { ...this.filters, [name]: typed ? undefined : value };
    this.#search();
  }

  /** Hits of an earlier query go as soon as the new ones are late. */
  #wait(kept) {
    this.results.ariaBusy = "true";
    this.#waiting ??= setTimeout(() => {
      this.#fill(kept, 0, element("span", { class: "kb-spinner" }), words.searching);
      if (!kept.length && !this.#menus.matches(":focus-within")) this.#menus.replaceChildren();
    }, PATIENCE_MS);
    if (!kept.length && this.#menus.querySelector(".kb-retry")) this.#menus.replaceChildren();
  }

  #settle() {
    clearTimeout(this.#waiting);
    this.#waiting = undefined;
    this.results.ariaBusy = "false";
  }

  #fail(error, kept, count) {
    this.#settle();
    this.#fill(kept, 0, words.searchFailed, " ", ...explanation(error));
    const retry = () => {
      this.input.focus();
      this.show(kept.length + count);
    };
    this.#menus.replaceChildren(retryButton(error, retry) ?? "");
    this.#status.scrollIntoView({ block: "nearest" });
  }

  #fill(options, total, ...status) {
    const isNew = options[0] !== this.#list.firstChild;
    this.#list.replaceChildren(...options);
    this.#list.hidden = !options.length;
    this.#list.ariaLabel = words.results;
    this.#status.replaceChildren(...status);
    this.#more.hidden = options.length >= total;
    this.#more.textContent = words.more;
    this.input.ariaExpanded = options.length > 0;
    if (!isNew) return;
    this.#activate(options.length ? 0 : -1, false);
    this.results.scrollTop = 0;
  }

  #activate(place, scroll = true) {
    this.#active = place;
    for (const [other, option] of [...this.#list.children].entries()) option.ariaSelected = other === place;
    const option = this.#list.children[place];
    if (option) this.input.setAttribute("aria-activedescendant", option.id);
    else this.input.removeAttribute("aria-activedescendant");
    if (scroll) option?.scrollIntoView({ block: "nearest" });
  }

  async #press(event) {
    if (isComposing(event)) return;
    this.#isOpening = event.key === "Enter";
    const count = this.#list.children.length;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && count) {
      event.preventDefault();
      if (this.#active + step === count && !this.#more.hidden) await this.#extend();
      else this.#activate((this.#active + step + count) % count);
    } else if (event.key === "Enter") {
      event.preventDefault();
      const isStale = this.#typing || (!count && this.results.ariaBusy !== "true"); // The hits are for fewer letters.
      if ((await (isStale ? this.#search() : this.#pending)) && this.#isOpening)
        this.#list.children[this.#active]?.click();
    }
  }
}

/** More than a page at once is for a list that Back or a reload brings back. */
async function hitsOf(index, query, filters, offset, count) {
  const pages = Array.from({ length: Math.ceil(count / MOST_AT_ONCE) }, (_, page) => {
    const [skipped, limit] = [offset + page * MOST_AT_ONCE, Math.min(MOST_AT_ONCE, count - page * MOST_AT_ONCE)];
    return index.search(query, { ...filters, limit, offset: skipped, facets: !skipped });
  });
  const found = await Promise.all(pages);
  return { ...found[0], hits: found.flatMap(({ hits }) => hits) };
}

function outcome({ total, corrected, approximate }, query) {
  if (!total) return words.nothing(query);
  const found = approximate ? words.atMost(words.found(total)) : words.found(total);
  return corrected ? words.corrected(found, corrected) : found;
}
