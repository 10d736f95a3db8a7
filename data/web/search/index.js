// kb-search.js: search in a static export of kb.
//   const index = await open(baseUrl);
//   const { total, hits } = await index.search(query, { limit, offset, kind, tag, source, lang, reading, facets });
import { failure, folderAddress, hitAddress } from "../addresses.js";
import { openFiles } from "./files.js";
import { language } from "./filters.js";
import { pageOf, searchFiles, summaryOf } from "./searching.js";

const FRESH_MS = 1000; // For how long the manifest is taken as current.
const CHECK_MS = 1000; // For how long an answer waits to hear that it still is.

export async function open(baseUrl = new URL(".", import.meta.url)) {
  const base = folderAddress(baseUrl);
  let files = await openFiles(base);
  let checked = Date.now();

  async function refresh() {
    checked = Date.now();
    files = await openFiles(base, files);
  }

  /** A page may stay open across exports. The check runs beside the work, and a failed one keeps the answer. */
  async function reading(read) {
    const used = files;
    const check = Date.now() - checked > FRESH_MS && within(CHECK_MS, refresh());
    const [{ value, reason }] = await Promise.allSettled([read(used), check]);
    if (reason?.isMissing && files === used) await refresh(); // A new export removes the files of the last.
    if (files !== used) return read(files);
    if (reason) throw reason;
    return value;
  }

  return {
    search: (query, options) => reading((files) => searchFiles(files, String(query ?? ""), options ?? {})),
    entry: (id) => reading((files) => readEntry(files, id)),
    tree: (path = [], options = {}) => reading((files) => readTree(files, path, options)),
    version: () => reading((files) => JSON.stringify(files.manifest)),
    link: (hit) => hitAddress(hit, new URL("index.html", base)),
  };
}

function within(milliseconds, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function readEntry(files, id) {
  const row = async (table) => files.row(await files.get(table), id);
  const { entries, pages } = files.manifest;
  const [entry, html] = await Promise.all([row(entries), row(pages)]);
  if (!entry) throw failure(`no entry has the id "${id}".`, 404);
  return { html, ...entry };
}

/** `path` may be in any language. Each language's tree has the same shape, so a category has one position in all. */
async function readTree(files, path, options) {
  const { tree, translated_trees: translated } = files.manifest;
  const lang = options.lang ? language(options.lang) : "";
  const [{ categories, members }, own] = await Promise.all([
    files.get(tree),
    Object.hasOwn(translated, lang) && files.get(translated[lang]),
  ]);
  let position = positionOf(own || categories, path) ?? positionOf(categories, path);
  for (const name of Object.values(translated)) position ??= positionOf(await files.get(name), path);
  if (!position) throw failure(`there is no category "${path.join(" > ")}".`, 404);
  const top = { path: [], introduction: "", children: own || categories };
  const node = position.reduce((above, place) => above.children[place], top);
  const key = JSON.stringify(node.path);
  const numbers = path.length ? ((await files.row(members, key + lang)) ?? (await files.row(members, key))) : [];
  const cards = await Promise.all(pageOf(numbers, options, 100).map((number) => files.card(number)));
  const entries = cards.map((card) => summaryOf(card, lang));
  return { path: node.path, introduction: node.introduction, categories: node.children, entries };
}

function positionOf(nodes, [title, ...rest]) {
  if (title === undefined) return [];
  const place = nodes.findIndex((node) => node.title === title);
  const below = nodes[place] && positionOf(nodes[place].children, rest);
  return below && [place, ...below];
}
