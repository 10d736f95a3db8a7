// Where a hit leads, and the files that both kinds of index fetch.

export function folderAddress(given) {
  const address = new URL(given, globalThis.location?.href);
  if (!address.pathname.endsWith("/")) address.pathname += "/";
  return address;
}

/** The published page where there is one, and otherwise the entry's view in `page`. */
export function hitAddress(hit, page) {
  if (/^(https?:\/\/|\/(?![/\\\s]))/i.test(hit.url ?? "")) return hit.url.startsWith("/") ? new URL(hit.url, page).href : hit.url;
  const address = new URL(page);
  address.search = new URLSearchParams({ entry: hit.id, ...(hit.lang && { lang: hit.lang }) });
  address.hash = hit.anchor ?? "";
  return address.href;
}

export function failure(message, status) {
  return Object.assign(new Error(message), { status });
}
