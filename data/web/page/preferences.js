// The reader's language and colours, which hold for every entry and for the next visit.
import { setLanguage } from "../ui/words.js";

const root = document.documentElement;
const unsaved = new Map(); // A browser may refuse storage.

/** Those of the site's texts. */
export const languages = root.dataset.languages.split(" ").filter(Boolean);

function saved(name) {
  try {
    return localStorage.getItem(`kb-${name}`) ?? unsaved.get(name);
  } catch {
    return unsaved.get(name);
  }
}

function save(name, value) {
  try {
    localStorage.setItem(`kb-${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}

/** Empty until the reader chooses one. */
export function chosenLanguage() {
  return languages.includes(saved("language")) ? saved("language") : "";
}

/** The one that the reader chose, and then their browser's. */
export function wantedLanguages() {
  const script = (code) => (/^zh-(hant|tw|hk|mo)/i.test(code) ? ["zh-hant"] : []);
  return [chosenLanguage(), ...navigator.languages].flatMap((code) => [...script(code), code.split("-")[0]]);
}

export function readingLanguage() {
  return wantedLanguages().find((code) => languages.includes(code)) ?? languages[0];
}

export function chooseLanguage(code) {
  save("language", code);
  applyPreferences();
}

export function switchTheme() {
  const isDark = root.style.colorScheme
    ? root.style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  save("theme", isDark ? "light" : "dark");
  applyPreferences();
}

export function applyPreferences() {
  root.lang = wantedLanguages().find((code) => code === "en" || code === "zh") ?? "en";
  root.style.colorScheme = saved("theme") ?? "";
  setLanguage(root.lang);
}
