// The tree of categories beside the text, or in a drawer on a narrow screen. A branch is drawn when it is first opened.
import { element, icon } from "../ui/elements.js";
import { openIndex } from "../ui/loading.js";
import { words } from "../ui/words.js";
import { filled } from "./browse.js";
import { categoryLink, entryLink, titleOf, translatedPath } from "./links.js";
import { readingLanguage } from "./preferences.js";

const MOST_ENTRIES = 40;
const isNarrow = matchMedia("(max-width: 899px)");
const opened = new Set(); // The paths of the open branches, as JSON. They stay open when the tree is drawn again.
let lastPath; // Where the reader last was in the tree, as JSON. An entry may be in several places.

export class Sidebar {
  root = element("nav", { class: "sidebar", id: "kb-sidebar" });
  #roots;
  #version;
  #place;
  #turn = 0;

  constructor() {
    const fit = () => {
      this.root.popover = isNarrow.matches ? "auto" : null;
      this.show(this.#place);
    };
    this.root.popover = isNarrow.matches ? "auto" : null;
    this.root.addEventListener("toggle", () => this.show(this.#place));
    isNarrow.addEventListener("change", fit);
    addEventListener("focus", () => this.follow());
  }

  button() {
    this.root.ariaLabel = words.menu;
    const attributes = { class: "tool menu", type: "button", popovertarget: this.root.id, "aria-label": words.menu };
    return element("button", attributes, icon("menu"));
  }

  close() {
    if (this.root.matches(":popover-open")) this.root.hidePopover();
  }

  reset() {
    this.#roots = undefined;
  }

  /** Opens the way to `place`, the `paths` of categories and perhaps an `entry` in them. What else is open stays so. */
  async show(place) {
    this.#place = place;
    if (isNarrow.matches && !this.root.matches(":popover-open")) return; // A phone fetches it only when asked.
    const turn = ++this.#turn;
    const roots = await this.#draw();
    let [branches, branch] = [roots, undefined];
    const isDrawn = (path) => roots.some((root) => root.has(path));
    const named = (place?.paths ?? []).map((path) => (isDrawn(path) ? path : translatedPath(path)));
    const paths = (await Promise.all(named)).filter(isDrawn);
    const path = paths.find((one) => JSON.stringify(one) === lastPath) ?? paths[0] ?? [];
    const loading = []; // The entries of each branch above move the link down.
    for (const title of path) {
      branch = branches.find((other) => other.title === title);
      branches = branch.open();
      loading.push(branch.loading);
    }
    await Promise.all(loading);
    if (turn !== this.#turn) return;
    lastPath = JSON.stringify(path);
    this.follow();
    this.root.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const link = place?.entry ? branch?.linkTo(place.entry) : branch?.link;
    if (!link) return;
    link.ariaCurrent = "page";
    const [inner, outer] = [link.getBoundingClientRect(), this.root.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      this.root.scrollTop += inner.top - outer.top - outer.height / 3;
  }

  /** Draws the tree again if there has been a build or an export since. */
  async follow() {
    const version = await openIndex()
      .then((index) => index.version())
      .catch(() => this.#version);
    if (version === this.#version) return;
    this.#version = version;
    this.reset();
    this.show(this.#place);
  }

  #draw() {
    this.#roots ??= (async () => {
      const index = await openIndex();
      this.#version = await index.version();
      const { categories } = await index.tree([], { lang: readingLanguage() });
      const roots = filled(categories).map((node) => new Branch(node));
      const [tags, sources] = [true, false].map((isTag) => roots.filter((root) => root.isTag === isTag));
      const list = (branches) =>
        element(
          "ul",
          {},
          branches.map(({ item }) => item),
        );
      this.root.replaceChildren(list(sources), ...(tags.length ? [element("p", {}, words.tags), list(tags)] : []));
      if (sources.length === 1) sources[0].open();
      return roots;
    })().catch(() => {
      // The view beside it tells of the failure, and each new view tries again.
      this.reset();
      return [];
    });
    return this.#roots;
  }
}

class Branch {
  #node;
  #children;
  #links = new Map();
  #classes = new Set();
  #entries = element("ul");
  #below = element("div", { hidden: true });
  #toggle;

  constructor(node) {
    this.#node = node;
    this.title = node.title;
    this.isTag = node.branch === "tag";
    this.link = categoryLink(node.path, titleOf(node));
    const onclick = () => (this.#below.hidden ? this.open() : this.#setOpen(false));
    const attributes = { type: "button", "aria-label": node.title, "aria-expanded": "false", onclick };
    this.#toggle = element("button", attributes, icon("open"));
    this.item = element("li", {}, element("div", { class: "row" }, this.link, this.#toggle), this.#below);
    this.#entries.addEventListener("click", () => {
      lastPath = JSON.stringify(node.path);
    });
    if (opened.has(JSON.stringify(node.path))) this.open();
  }

  has([title, ...rest], node = this.#node) {
    return node.title === title && (!rest.length || filled(node.children).some((child) => this.has(rest, child)));
  }

  /** Returns the branches below it. */
  open() {
    if (!this.#children) {
      this.#children = filled(this.#node.children).map((node) => new Branch(node));
      const list = element(
        "ul",
        {},
        this.#children.map(({ item }) => item),
      );
      this.#below.append(...(this.#node.branch === "module" ? [list, this.#entries] : [this.#entries, list]));
    }
    this.loading ??= this.#load();
    this.#setOpen(true);
    return this.#children;
  }

  /** An entry that is not among the first joins them. */
  linkTo(entry) {
    if (!this.#links.has(entry.id)) this.#entries.insertBefore(this.#item(entry), this.#entries.querySelector(".rest"));
    return this.#links.get(entry.id);
  }

  #item(entry) {
    const link = entryLink(entry, entry.kind === "api" ? this.#shortName(entry) : undefined);
    if (entry.name) link.title = entry.name;
    this.#links.set(entry.id, link);
    return element("li", {}, link);
  }

  /** A member needs the name of its class, unless that stands above it. */
  #shortName({ name, type }) {
    const [last, sign, owner] = name.split(/(\.|::|\b#\b)/).reverse();
    if (!owner) return name;
    if (type === "class") this.#classes.add(last);
    if (owner === this.title || this.#classes.has(owner)) return /^[A-Z]/.test(owner) ? sign + last : last;
    return type === "method" || type === "property" ? owner + sign + last : last;
  }

  #setOpen(isOpen) {
    this.#below.hidden = !isOpen;
    this.#toggle.ariaExpanded = isOpen;
    opened[isOpen ? "add" : "delete"](JSON.stringify(this.#node.path));
  }

  async #load() {
    const { path } = this.#node;
    const rest = element("li", { class: "rest" }, categoryLink(path, `${words.moreEntries}…`));
    this.#entries.replaceChildren(element("li", { class: "rest" }, element("span", { class: "kb-spinner" })));
    try {
      const { entries } = await (await openIndex()).tree(path, { limit: MOST_ENTRIES + 1, lang: readingLanguage() });
      const items = entries.slice(0, MOST_ENTRIES).map((entry) => this.#item(entry));
      this.#entries.replaceChildren(...items, ...(entries.length > MOST_ENTRIES ? [rest] : []));
    } catch {
      this.#entries.replaceChildren(rest);
      this.loading = undefined;
    }
  }
}
