// One export's files, each fetched at most once.
import { failure } from "../addresses.js";

const VERSION = 1;

async function fetchJson(address, options) {
  const response = await fetch(address, options);
  // A host that answers every address with its home page has no such file either.
  const body = response.ok ? await response.json().catch(() => undefined) : undefined;
  if (body === undefined) throw Object.assign(failure(`${address} is missing, or is not JSON.`), { isMissing: true });
  return body;
}

export async function openFiles(base) {
  const manifest = await fetchJson(new URL("manifest.json", base), { cache: "no-cache" });
  if (manifest.version !== VERSION) throw failure(`${base} has another version than this script. Reload the page.`);
  return new Files(base, manifest);
}

class Files {
  #base;
  #fetched = new Map();

  constructor(base, manifest) {
    this.#base = base;
    this.manifest = manifest;
    this.settings = manifest.search;
  }

  get(name) {
    if (!this.#fetched.has(name)) {
      this.#fetched.set(name, fetchJson(new URL(`data/${name}.json`, this.#base)));
      this.#fetched.get(name).catch(() => this.#fetched.delete(name));
    }
    return this.#fetched.get(name);
  }

  async row(table, key) {
    const shard = table.files.length ? await this.get(table.files[shardOf(table, key)]) : {};
    return Object.hasOwn(shard, key) ? shard[key] : undefined;
  }

  /** The keys and values from one key to another, both included. */
  async rows(table, first, last) {
    const names = table.files.slice(shardOf(table, first), shardOf(table, last) + 1);
    const shards = await Promise.all(names.map((name) => this.get(name)));
    return shards.flatMap(Object.entries).filter(([key]) => first <= key && key <= last);
  }

  async card(number) {
    const size = this.manifest.summaries_per_file;
    return (await this.get(this.manifest.summaries[Math.floor(number / size)]))[number % size];
  }
}

function shardOf(table, key) {
  return table.starts.findLastIndex((start) => start <= key);
}

export function fromGaps(gaps) {
  let number = 0;
  return gaps.map((gap) => (number += gap));
}
