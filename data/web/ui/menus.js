// The menus that narrow a search by kind, tag, source, language and status.
import { element } from "./elements.js";
import { label, languageName, words } from "./words.js";

export const FILTERS = ["kind", "tag", "source", "lang", "status"];
const STATUS = /(?:^|\s+)status:(\w+)(?!\S)/g;

/** The statuses that a plain query asks for, as `pool status:accepted` does, and the rest of it. Or else null. */
export function typedStatus(query) {
  const status = [...query.matchAll(STATUS)].map(([, value]) => value.toLowerCase());
  const isPlain = !/["()]|\b(OR|AND|NOT)\b/.test(query);
  return status.length && isPlain ? { status, rest: query.replace(STATUS, "") } : null;
}

/** A menu that is in use counts the hits without its own filter, so that it still offers the other choices. */
export async function countsBeside(index, query, filters) {
  const typed = { status: typedStatus(query)?.rest };
  const count = async (name) => {
    const options = { ...filters, [name]: undefined, limit: 0, facets: true };
    return [name, (await index.search(typed[name] || query, options)).facets[name]];
  };
  return Object.fromEntries(await Promise.all(FILTERS.filter((name) => filters[name] || typed[name]).map(count)));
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
