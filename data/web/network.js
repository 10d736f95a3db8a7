// Requests that end. Each failure has a `code`, by which an interface can say it in the reader's language.
import { failure } from "./addresses.js";

const FIRST_SILENCE_MS = 8000;
const SECOND_SILENCE_MS = 12_000;
// A browser limits its own connections to a host. Node.js does not, and would overrun a small server.
let freeSlots = globalThis.location ? Infinity : 5;
const queued = [];
let lastHeard = 0; // When any request last received bytes.

/** A busy host drops connections, so a request that stalls is made once more before it fails. */
export function download(address, options = {}) {
  return attempt(address, options, FIRST_SILENCE_MS).catch((error) => {
    if (error.code !== "timeout") throw error;
    return attempt(address, options, SECOND_SILENCE_MS);
  });
}

/** It goes on for as long as bytes keep arriving, for it or for the requests that it may be queued behind. */
async function attempt(address, options, silence) {
  const stopper = new AbortController();
  let timer = setTimeout(function check() {
    const left = lastHeard + silence - Date.now();
    if (left > 0) timer = setTimeout(check, left);
    else stopper.abort();
  }, silence);
  if (freeSlots-- <= 0) await new Promise((resolve) => queued.push(resolve));
  try {
    const response = await fetch(address, { ...options, signal: stopper.signal });
    const reader = response.body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      lastHeard = Date.now();
    }
    return { status: response.status, json: await decoded(new Blob(chunks)).catch(() => undefined) };
  } catch {
    if (stopper.signal.aborted) throw failure(`${address} did not answer in time.`, undefined, "timeout");
    throw failure(`${address} could not be reached.`, undefined, "offline");
  } finally {
    clearTimeout(timer);
    freeSlots++;
    queued.shift()?.();
  }
}

/** Some hosts send a .gz file as an encoding, which the browser has undone by now. So the bytes decide. */
async function decoded(body) {
  const [first, second] = new Uint8Array(await body.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  return new Response(isGzip ? body.stream().pipeThrough(new DecompressionStream("gzip")) : body).json();
}
