// Where the reader is in a view: how far down, what is unfolded, which tabs are open, and how long its list has grown.
// It is kept in the history, so Back and a reload return to it.
import { chosenLanguage } from "./preferences.js";

const SAVE_MS = 400; // Safari refuses more than a hundred changes to the history in half a minute.
const main = document.querySelector("main");
let isShown = false; // While a view loads, the page is short, and its scroll position means nothing.
let timer;

history.scrollRestoration = "manual";

export function remember(facts) {
  history.replaceState({ ...history.state, ...facts }, "");
}

function save() {
  clearTimeout(timer);
  timer = undefined;
  if (!isShown) return;
  const opened = tabs().map((tab) => tab.ariaSelected === "true");
  remember({ scrolled: scrollY, unfolded: folds().map((fold) => fold.open), opened });
}

function folds() {
  return [...main.querySelectorAll("details")];
}

function tabs() {
  return [...main.querySelectorAll("[role=tab]")];
}

/** Call it before the address changes. */
export function leave() {
  save();
  isShown = false;
}

export function anchor() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

/** Call it once the view is on the page. A first visit goes to the address's anchor. */
export function arrive() {
  const { scrolled, unfolded, opened } = history.state ?? {};
  for (const [place, fold] of folds().entries()) fold.open = unfolded?.[place] ?? fold.open;
  for (const [place, tab] of tabs().entries()) if (opened?.[place]) tab.click();
  const target = scrolled === undefined && anchor() && main.querySelector(`#${CSS.escape(anchor())}`);
  if (target) {
    for (const fold of folds()) fold.open ||= fold.contains(target);
    target.dispatchEvent(new Event("kb-reveal", { bubbles: true }));
    target.scrollIntoView();
  } else {
    scrollTo(0, scrolled ?? 0);
  }
  isShown = true;
  remember({ language: chosenLanguage() });
}

addEventListener("scroll", () => {
  timer ??= setTimeout(save, SAVE_MS);
});
addEventListener("popstate", () => {
  isShown = false; // The address has changed already, and what is on show belongs to the last one.
});
addEventListener("beforeunload", save);
main.addEventListener("toggle", save, true);
