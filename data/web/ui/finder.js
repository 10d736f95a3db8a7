// A search field with its filters and its list of hits, as an ARIA combobox. The widget and the page each have one.
import { element, highlighted } from "./elements.js";
import { languageName, words } from "./words.js";

const PAGE_SIZE = 10;
const PAUSE_MS = 100; // Between keys, so that a word is not fetched letter by letter.

export class Finder {
  filters = {};
  #getIndex;
  #onSearch;
  #active = -1;
  #turn = 0;
  #timer;
  #pending;
  #status = element("p", { class: "kb-status", role: "status" });
  #choices = element("div", { class: "kb-filters" });
  #list = element("div", { class: "kb-hits", id: "kb-hits", role: "listbox", "aria-label": words.results });
  #more = element("button", { class: "kb-more", type: "button", hidden: true }, words.more);

  /** `getIndex` returns a promise of the index. `onSearch` is told of each new query or filter. */
  constructor(getIndex, onSearch = () => {}) {
    this.#getIndex = getIndex;
    this.#onSearch = onSearch;
    this.input = element("input", {
      class: "kb-input",
      type: "search",
      role: "combobox",
      placeholder: words.search,
      maxlength: 1000,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      enterkeyhint: "go",
      "aria-label": words.search,
      "aria-autocomplete": "list",
      "aria-controls": "kb-hits",
      "aria-expanded": "false",
      // While an input method composes, the field holds pinyin, which is no query.
      oninput: (event) => (event.isComposing ? clearTimeout(this.#timer) : this.#searchSoon()),
      oncompositionend: () => this.#searchSoon(),
      onkeydown: (event) => this.#press(event),
    });
    this.#more.addEventListener("click", () => this.#extend());
    const bar = element("div", { class: "kb-bar" }, this.#status, this.#choices);
    this.results = element("div", { class: "kb-results" }, bar, this.#list, this.#more);
  }

  get query() {
    return this.input.value.trim();
  }

  search() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#onSearch();
    this.#pending = this.#load(0);
    return this.#pending;
  }

  clear() {
    clearTimeout(this.#timer);
    this.#turn++;
    this.#show([], 0, "");
  }

  #searchSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.search(), PAUSE_MS);
  }

  async #extend() {
    const first = this.#list.children.length;
    this.input.focus({ preventScroll: true });
    await this.#load(first);
    if (this.#list.children[first]) this.#activate(first);
  }

  async #load(offset) {
    const turn = ++this.#turn;
    const query = this.query;
    if (!query) return this.clear();
    if (!this.#list.children.length) this.#status.textContent = words.searching;
    try {
      const index = await this.#getIndex();
      const found = await index.search(query, { ...this.filters, limit: PAGE_SIZE, offset, facets: !offset });
      if (turn !== this.#turn) return; // A later query has overtaken this one.
      const hits = found.hits.map((hit, place) => hitOption(hit, index.link(hit), offset + place));
      const before = [...this.#list.children].slice(0, offset);
      this.#show([...before, ...hits], found.total, found.total ? words.found(found.total) : words.nothing(query));
      if (!offset) this.#offer(found.facets);
    } catch (error) {
      if (turn === this.#turn) this.#show([], 0, words.failed(error.message));
    }
  }

  #show(options, total, status) {
    this.#list.replaceChildren(...options);
    this.#status.textContent = status;
    this.#more.hidden = options.length >= total;
    this.input.setAttribute("aria-expanded", options.length > 0);
    if (!status) this.#choices.replaceChildren();
    this.#activate(options.length ? 0 : -1, false);
  }

  /** A filter is offered where it would narrow the hits, or is in use. */
  #offer(facets) {
    const focused = this.#choices.querySelector(":focus")?.name;
    const menus = Object.entries(words.filters).map(([name, label]) => {
      const chosen = this.filters[name];
      const counts = Object.entries({ ...(chosen && { [chosen]: 0 }), ...facets[name] });
      if (!chosen && name !== focused && counts.length < (name === "tag" ? 1 : 2)) return null;
      const options = counts.map(([value, count]) => {
        const title = name === "lang" ? languageName(value) : value;
        return element("option", { value, selected: value === chosen }, `${title} (${count})`);
      });
      const onchange = (event) => {
        this.filters = { ...this.filters, [name]: event.target.value || undefined };
        this.search();
      };
      const any = element("option", { value: "" }, label);
      return element("select", { name, class: chosen && "kb-chosen", "aria-label": label, onchange }, any, options);
    });
    this.#choices.replaceChildren(...menus.filter(Boolean));
    if (focused) this.#choices.querySelector(`[name=${focused}]`).focus();
  }

  #activate(place, scroll = true) {
    this.#active = place;
    for (const [other, option] of [...this.#list.children].entries()) option.ariaSelected = other === place;
    const option = this.#list.children[place];
    if (option) this.input.setAttribute("aria-activedescendant", option.id);
    else this.input.removeAttribute("aria-activedescendant");
    if (scroll) option?.scrollIntoView({ block: "nearest" });
    else this.results.scrollTop = 0;
  }

  async #press(event) {
    // These keys choose among an input method's candidates. Safari ends the composition first, and marks the key 229.
    if (event.isComposing || event.keyCode === 229) return;
    const count = this.#list.children.length;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && count) {
      event.preventDefault();
      if (this.#active + step === count && !this.#more.hidden) await this.#extend();
      else this.#activate((this.#active + step + count) % count);
    } else if (event.key === "Enter") {
      event.preventDefault();
      await (this.#timer || !count ? this.search() : this.#pending); // The hits on show may be for fewer letters.
      this.#list.children[this.#active]?.click();
    }
  }
}

function hitOption(hit, href, place) {
  const head = [
    element("span", { class: hit.name ? "kb-title kb-name" : "kb-title" }, hit.name ?? hit.title),
    hit.section && element("span", { class: "kb-section" }, `› ${hit.section}`),
    element("span", { class: "kb-kind" }, hit.type ?? hit.kind),
  ];
  return element(
    "a",
    { class: "kb-hit", id: `kb-hit-${place}`, role: "option", tabindex: -1, href },
    element("span", { class: "kb-head" }, head),
    element("span", { class: "kb-snippet", lang: hit.lang }, highlighted(hit.snippet, hit.highlights)),
  );
}
