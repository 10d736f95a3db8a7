// Requests that end. Each failure has a `code`, by which an interface can say it in the reader's language.
import { failure } from "./addresses.js";

const STALL_MS = 10_000;

/** A slow download goes on for as long as bytes keep arriving. */
export async function download(address, options = {}) {
  const stopper = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stopper.abort(), STALL_MS);
  };
  try {
    wait();
    const response = await fetch(address, { ...options, signal: stopper.signal });
    const reader = response.body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      wait();
    }
    return { status: response.status, json: await decoded(new Blob(chunks)).catch(() => undefined) };
  } catch {
    if (stopper.signal.aborted) throw failure(`${address} did not answer in time.`, undefined, "timeout");
    throw failure(`${address} could not be reached.`, undefined, "offline");
  } finally {
    clearTimeout(timer);
  }
}

/** Some hosts send a .gz file as an encoding, which the browser has undone by now. So the bytes decide. */
async function decoded(body) {
  const [first, second] = new Uint8Array(await body.slice(0, 2).arrayBuffer());
  const isGzip = first === 0x1f && second === 0x8b;
  return new Response(isGzip ? body.stream().pipeThrough(new DecompressionStream("gzip")) : body).json();
}
