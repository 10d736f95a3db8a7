// kb-search.js: search in a static export of kb.
//   const index = await open(baseUrl);
//   const { total, hits } = await index.search(query, { limit, offset, kind, tag, source, lang, facets });
import { failure, folderAddress, hitAddress } from "../addresses.js";
import { openFiles } from "./files.js";
import { pageOf, searchFiles, summaryOf } from "./searching.js";

export async function open(baseUrl = new URL(".", import.meta.url)) {
  const base = folderAddress(baseUrl);
  let files = await openFiles(base);

  // A new export removes the files of the last, which a page that has stayed open still names.
  async function reading(read) {
    try {
      return await read(files);
    } catch (error) {
      if (!error.isMissing) throw error;
      files = await openFiles(base);
      return read(files);
    }
  }

  return {
    search: (query, options) => reading((files) => searchFiles(files, String(query ?? ""), options ?? {})),
    entry: (id) => reading((files) => readEntry(files, id)),
    tree: (path = [], options = {}) => reading((files) => readTree(files, path, options)),
    link: (hit) => hitAddress(hit, new URL("index.html", base)),
  };
}

async function readEntry(files, id) {
  const entry = await files.row(await files.get(files.manifest.entries), id);
  if (!entry) throw failure(`no entry has the id "${id}".`, 404);
  return entry;
}

async function readTree(files, path, options) {
  const { categories, members } = await files.get(files.manifest.tree);
  let node = { path: [], introduction: "", children: categories };
  for (const title of path) {
    node = node.children.find((child) => child.title === title);
    if (!node) throw failure(`there is no category "${path.join(" > ")}".`, 404);
  }
  const numbers = path.length ? await files.row(members, JSON.stringify(node.path)) : [];
  const cards = await Promise.all(pageOf(numbers, options, 100).map((number) => files.card(number)));
  const entries = cards.map((card) => summaryOf(card));
  return { path: node.path, introduction: node.introduction, categories: node.children, entries };
}
