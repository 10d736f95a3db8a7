// One export's files, each fetched at most once.
import { failure } from "../addresses.js";
import { download } from "../network.js";

const VERSION = 2;

async function fetchJson(address, options) {
  const { status, json } = await download(address, options);
  if (status === 200 && json !== undefined) return json;
  // A host that answers every address with its home page has no such file either.
  const isMissing = status < 500;
  const message = isMissing ? `${address} is missing, or is not JSON.` : `${address} answered ${status}.`;
  throw Object.assign(failure(message), { isMissing });
}

/** The export that is published now: `known`, if that is still the one. */
export async function openFiles(base, known) {
  const manifest = await fetchJson(new URL("manifest.json", base), { cache: "no-cache" });
  if (manifest.version !== VERSION) {
    throw failure(`${base} has another version than this script. Reload the page.`, undefined, "outdated");
  }
  return JSON.stringify(manifest) === JSON.stringify(known?.manifest) ? known : new Files(base, manifest);
}

class Files {
  #base;
  #fetched = new Map();
  #numbers;

  constructor(base, manifest) {
    this.#base = base;
    this.manifest = manifest;
    this.settings = manifest.search;
  }

  get(name) {
    if (!this.#fetched.has(name)) {
      const path = name.startsWith("z") ? `data/${name}.json.gz` : `data/${name}.json`;
      this.#fetched.set(name, fetchJson(new URL(path, this.#base)));
      this.#fetched.get(name).catch(() => this.#fetched.delete(name));
    }
    return this.#fetched.get(name);
  }

  async row(table, key) {
    const shard = table.files.length ? await this.get(table.files[shardOf(table, key)]) : {};
    return Object.hasOwn(shard, key) ? shard[key] : undefined;
  }

  /** The keys and values from one key to another, both included. The files of a nested table are tables. */
  async rows(table, first, last) {
    const names = table.files.slice(Math.max(shardOf(table, first), 0), shardOf(table, last) + 1);
    const shards = await Promise.all(names.map((name) => this.get(name)));
    if (table.nested) return (await Promise.all(shards.map((part) => this.rows(part, first, last)))).flat();
    return shards.flatMap(Object.entries).filter(([key]) => first <= key && key <= last);
  }

  /** By the key that the index has for it, each entry's number. */
  async numbers() {
    const { runs } = await this.get(this.settings.totals);
    if (this.#numbers) return this.#numbers;
    const [starts, lengths] = fromText(runs);
    const keys = starts.flatMap((start, at) => Array.from({ length: lengths[at] }, (_, step) => start + step));
    this.#numbers = new Map(keys.map((key, number) => [key, number]));
    return this.#numbers;
  }

  async card(number) {
    const size = this.manifest.summaries_per_file;
    return (await this.get(this.manifest.summaries[Math.floor(number / size)]))[number % size];
  }
}

function shardOf(table, key) {
  return table.starts.findLastIndex((start) => start <= key);
}

/** Lists of numbers, as kb/export/static/keys.py writes them. A number ends with a digit from "#" to "[". */
export function fromText(text) {
  return text.split(" ").map((digits) => {
    const numbers = [];
    for (let at = 0, high = 0; at < digits.length; at++) {
      const code = digits.charCodeAt(at);
      if (code < 92) numbers.push(high * 57 + code - 35);
      high = code < 92 ? 0 : high * 34 + code - 93;
    }
    return numbers;
  });
}

export function fromGaps(gaps) {
  let number = 0;
  return gaps.map((gap) => (number += gap));
}
