// kb-search.js as `kb serve` has it: the same calls as the static one, answered by the HTTP API.
import { failure, folderAddress, hitAddress } from "./addresses.js";
import { download } from "./network.js";

export async function open(baseUrl = new URL(".", import.meta.url)) {
  const base = folderAddress(baseUrl);

  async function ask(route, parameters = {}) {
    const address = new URL(route, base);
    for (const [name, given] of Object.entries(parameters)) {
      for (const value of [given ?? []].flat()) address.searchParams.append(name, value);
    }
    const { status, json } = await download(address);
    if (status === 200 && json) return json;
    throw json?.error ? failure(json.error, status) : failure(`${address} answered ${status}.`, status, "unavailable");
  }

  return {
    search: (query, options) => ask("api/search", { ...options, q: query }),
    entry: (id) => ask(`page/${encodeURIComponent(id)}`),
    tree: (category = [], options = {}) => ask("api/tree", { ...options, category }),
    version: async () => (await ask("api/status")).build,
    link: (hit) => hitAddress(hit, base),
  };
}
