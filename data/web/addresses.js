// Addresses and errors, which are the same for a static export and for the server.

export function folderAddress(given) {
  const address = new URL(given, globalThis.location?.href);
  if (!address.pathname.endsWith("/")) address.pathname += "/";
  return address;
}

/** The published page where there is one, and otherwise the entry's view in `page`. A discussion is read there too. */
export function hitAddress(hit, page) {
  const published = hit.kind === "thread" ? "" : (hit.url ?? "");
  if (/^https?:\/\//i.test(published)) return published;
  if (/^(\.\.\/|\/(?![/\\\s]))/.test(published)) return new URL(published, page).href;
  const address = new URL(page);
  address.search = new URLSearchParams({ entry: hit.id, ...(hit.lang && { lang: hit.lang }) });
  address.hash = hit.anchor || (hit.section ? slugOf(hit.section) : "");
  return address.href;
}

/** The reader's anchor for a heading to which its site gives none. */
export function slugOf(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}_]+/gu);
  return words?.join("-") ?? "section";
}

const CODES = { 400: "query", 404: "unknown", 409: "unknown", 422: "query" };

/** `status` is the one that the HTTP API gives for the same fault. */
export function failure(message, status, code = CODES[status] ?? "unavailable") {
  return Object.assign(new Error(message), { status, code });
}
