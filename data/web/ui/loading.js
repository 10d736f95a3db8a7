// Opening the index, and what to show when it, or anything in it, does not arrive.
import { failure } from "../addresses.js";
import { element } from "./elements.js";
import { words } from "./words.js";

/** For how long the last view may stand in for the next. Under this, a sign of loading would only flicker. */
export const PATIENCE_MS = 150;
const SCRIPT_MS = 15_000;

let opening;
let script;
let failures = 0;

/** Opened once, when it is first needed. After a failure, the next call tries again. */
export function openIndex() {
  if (!opening) {
    opening = importSearch().then((module) => module.open());
    opening.catch(() => {
      opening = undefined;
    });
  }
  return opening;
}

/** A browser remembers a failed import by its address, so each try has a new one. */
async function importSearch() {
  const address = new URL(failures ? `kb-search.js?try=${failures}` : "kb-search.js", import.meta.url);
  script ??= await new Promise((resolve, reject) => {
    const fail = (code) => reject(failure(`${address} did not load.`, undefined, code));
    setTimeout(fail, SCRIPT_MS, "timeout");
    import(address).then(resolve, () => fail("offline"));
  }).catch((error) => {
    failures++;
    throw error;
  });
  return script;
}

/** Only a wrong query's message is of use to a visitor. That of any other is for the site's owner, in the console. */
export function explanation(error) {
  if (error.code === "query") return [words.failures.query, " ", element("span", { lang: "en" }, error.message)];
  console.warn(error);
  return [words.failures[error.code] ?? words.failures.unavailable];
}

/** Null where another try would fail in the same way. */
export function retryButton(error, retry) {
  if (error.code === "query" || error.code === "unknown") return null;
  const [text, onclick] = error.code === "outdated" ? [words.reload, () => location.reload()] : [words.retry, retry];
  return element("button", { class: "kb-retry", type: "button", onclick }, text);
}
