// What the server is doing, and what the library holds.

import { get } from "./api.js";
import { Shared } from "./shared.js";

const POLL_MS = 1000;
const POLLS_PER_COUNT = 3;

export const activity = new Shared({ indexing: { running: false }, jobs: [] });
export const status = new Shared(null);
export const meaning = new Shared({ available: false, advice: null });
/** Why the server cannot be reached, if it cannot. */
export const trouble = new Shared(null);

let polls = 0;

async function poll() {
  const now = await get("/activity");
  const hasEnded = now.indexing.runs !== activity.value.indexing.runs;
  const isDue = hasEnded || (now.indexing.running && polls++ % POLLS_PER_COUNT === 0);
  const [held, words] = await Promise.all([isDue && get("/status"), hasEnded && get("/meaning")]);
  activity.set(now);
  if (words) meaning.set(words);
  if (held && (hasEnded || JSON.stringify(held) !== JSON.stringify(status.value))) status.set(held);
}

/** Resolves after the first answer or failure. */
export async function keepPolling() {
  try {
    if (!document.hidden || !status.value) await poll();
    trouble.set(null);
  } catch (error) {
    trouble.set(error.message);
  }
  setTimeout(keepPolling, POLL_MS);
}

export const isEmpty = () => status.value?.videos + status.value?.pictures === 0;
