// Addresses and errors, which are the same for a static export and for the server.

export function folderAddress(given) {
  const address = new URL(given, globalThis.location?.href);
  if (!address.pathname.endsWith("/")) address.pathname += "/";
  return address;
}

/** The published page where there is one, and otherwise the entry's view in `page`. */
export function hitAddress(hit, page) {
  if (/^https?:\/\//i.test(hit.url ?? "")) return hit.url;
  if (/^\/(?![/\\\s])/.test(hit.url ?? "")) return new URL(hit.url, page).href;
  const address = new URL(page);
  address.search = new URLSearchParams({ entry: hit.id, ...(hit.lang && { lang: hit.lang }) });
  address.hash = hit.anchor ?? "";
  return address.href;
}

export function failure(message, status) {
  return Object.assign(new Error(message), { status });
}
