// kb-search.js as `kb serve` has it: the same calls as the static one, answered by the HTTP API.
import { failure, folderAddress, hitAddress } from "./addresses.js";

export async function open(baseUrl = new URL(".", import.meta.url)) {
  const base = folderAddress(baseUrl);

  async function ask(route, parameters = {}) {
    const address = new URL(route, base);
    for (const [name, given] of Object.entries(parameters)) {
      for (const value of [given ?? []].flat()) address.searchParams.append(name, value);
    }
    const response = await fetch(address);
    const body = await response.json().catch(() => ({}));
    if (!response.ok) throw failure(body.error ?? `${address} answered ${response.status}.`, response.status);
    return body;
  }

  return {
    search: (query, options) => ask("api/search", { ...options, q: query }),
    entry: (id) => ask(`page/${encodeURIComponent(id)}`),
    tree: (category = [], options = {}) => ask("api/tree", { ...options, category }),
    link: (hit) => hitAddress(hit, base),
  };
}
