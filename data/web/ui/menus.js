// The menus that narrow a search by kind, tag, source, language and status.
import { element } from "./elements.js";
import { label, languageName, words } from "./words.js";

export const FILTERS = ["kind", "tag", "source", "lang", "status"];

const COMPOUND = /["()]|\b(OR|AND|NOT)\b/;
const TYPED = /(?<!\S)(kind|status):(\w+)(?!\S)/g; // An entry has one of each, so a menu can say the same.

/** The filters that are typed into a plain query, as in `pool status:accepted`. */
export function typedFilters(query) {
  const typed = {};
  for (const [, name, value] of COMPOUND.test(query) ? [] : query.matchAll(TYPED)) {
    typed[name] = [...(typed[name] ?? []), value.toLowerCase()];
  }
  return typed;
}

/** The query with another value for a filter that is typed into it, or with none. */
export function retyped(query, name, value) {
  if (!typedFilters(query)[name]) return query;
  const rest = query.replace(TYPED, (whole, field) => (field === name ? "" : whole));
  return `${rest} ${value ? `${name}:${value}` : ""}`.replace(/\s+/g, " ").trim();
}

/** A menu that is in use counts the hits without its own filter, so that it still offers the other choices. */
export async function countsBeside(index, query, filters) {
  const count = async (name) => {
    const options = { ...filters, [name]: undefined, limit: 0, facets: true };
    const { facets } = await index.search(retyped(query, name) || query, options);
    return [name, facets[name]];
  };
  const used = FILTERS.filter((name) => filters[name] || typedFilters(query)[name]);
  return Object.fromEntries(await Promise.all(used.map(count)));
}

/** A menu is offered where it would narrow the hits, or is in use. */
export function fillMenus(box, facets, filters, onChoose) {
  const focused = box.querySelector(":focus")?.name;
  const menus = FILTERS.map((name) => {
    const chosen = [filters[name] ?? []].flat(); // An address may give several.
    const absent = chosen.filter((value) => !facets[name][value]).map((value) => [value, 0]);
    const counts = Object.entries({ ...facets[name], ...Object.fromEntries(absent) });
    if (!chosen.length && name !== focused && counts.length < (["tag", "status"].includes(name) ? 1 : 2)) return null;
    const titleOf = { lang: languageName, kind: label, status: label }[name] ?? String;
    const options = counts.map(([value, count]) =>
      element("option", { value, selected: value === chosen[0] }, `${titleOf(value)} (${count})`),
    );
    if (chosen.length > 1)
      options.push(element("option", { selected: true, disabled: true }, chosen.map(titleOf).join(", ")));
    const onchange = (event) => onChoose(name, event.target.value || undefined);
    const attributes = { name, class: chosen.length > 0 && "kb-chosen", "aria-label": words.filters[name], onchange };
    return element("select", attributes, element("option", { value: "" }, words.all(words.filters[name])), options);
  });
  box.replaceChildren(...menus.filter(Boolean));
  if (focused) box.querySelector(`[name=${focused}]`).focus();
}
