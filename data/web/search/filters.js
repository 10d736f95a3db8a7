// Which entries have a kind, a tag, a source, a language, a status or a programming language.
import { failure } from "../addresses.js";
import { fromGaps } from "./files.js";

const FACETS = ["kind", "tag", "source", "lang", "status"];
export const FILTERS = [...FACETS, "language"];

export function language(given) {
  if (given.toLowerCase() === "zh-hant") return "zh-hant";
  const [code] = given.toLowerCase().split(/[-_.@]/);
  return code === "cn" ? "zh" : code;
}

export async function having(files, field, given) {
  const { fields, labels } = await files.get(files.settings.filters);
  const known = Object.keys(fields[field]);
  const wanted = field === "lang" ? language(given) : given.toLowerCase();
  const value =
    known.find((name) => name === given) ??
    known.find((name) => name.toLowerCase() === wanted || (field === "tag" && name === labels[wanted]));
  if (!value && field !== "lang")
    throw failure(`there is no ${field} "${given}". Use one of: ${known.join(", ")}.`, 400);
  return new Set(value ? fromGaps(fields[field][value]) : []);
}

/** How the entries divide by each field, the commonest value first. */
export async function countFacets(files, numbers) {
  const { fields } = await files.get(files.settings.filters);
  const chosen = new Set(numbers);
  const counts = (field) =>
    Object.entries(fields[field])
      .map(([value, gaps]) => [value, fromGaps(gaps).filter((number) => chosen.has(number)).length])
      .filter(([, count]) => count)
      .sort((one, other) => other[1] - one[1]);
  return Object.fromEntries(FACETS.map((field) => [field, Object.fromEntries(counts(field))]));
}
