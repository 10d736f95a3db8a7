// The index, opened once and only when it is first needed. After a failure, the next call tries again.

let opening;

export function openIndex() {
  opening ??= import(new URL("kb-search.js", import.meta.url)).then((module) => module.open());
  opening.catch(() => (opening = undefined));
  return opening;
}
