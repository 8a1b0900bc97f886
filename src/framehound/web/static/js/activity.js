// What the server is doing, and what the library holds.

import { get } from "./api.js";
import { Shared } from "./shared.js";

const POLL_MS = 1000;
const COUNT_MS = 3000;
const REST_PER_COUNT = 20;

export const activity = new Shared({ indexing: { running: false }, jobs: [] });
export const status = new Shared(null);
export const meaning = new Shared({ available: false, advice: null });
/** Why the server cannot be reached, if it cannot. */
export const trouble = new Shared(null);

let nextCount = 0;

/** Watchers hear of it only if it differs, or if the files may have changed `anyway`. */
export async function loadStatus(anyway = false) {
  const started = Date.now();
  const held = await get("/status");
  // Counting a large library takes a while, and should use a small share of the server's time.
  nextCount = Date.now() + Math.max(COUNT_MS, REST_PER_COUNT * (Date.now() - started));
  if (anyway || JSON.stringify(held) !== JSON.stringify(status.value)) status.set(held);
}

async function poll() {
  const now = await get("/activity");
  const hasEnded = now.indexing.runs !== activity.value.indexing.runs || !status.value;
  activity.set(now);
  if (hasEnded) meaning.set(await get("/meaning"));
  if (hasEnded || Date.now() > nextCount) await loadStatus(hasEnded);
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
