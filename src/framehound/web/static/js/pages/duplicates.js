// Copies and shared footage.

import { isEmpty, status } from "../activity.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { clock, counted, folderOf, length, nameOf } from "../format.js";
import { card } from "../parts/card.js";
import { endless, grid } from "../parts/grid.js";
import { emptyLibrary, emptyState, later } from "../parts/states.js";
import { pageHead } from "./head.js";

const GROUPS_AT_ONCE = 8;

// Comparing everything is slow, so the answer serves until the library changes.
let answer = null;
status.watch(() => (answer = null));

export function duplicatesPage() {
  if (isEmpty()) return emptyLibrary();
  const note = "Copies and shared footage, the best copy first. Framehound never deletes a file.";
  return h("div", {}, pageHead("Duplicates", note), later("Comparing the library with itself…", list));
}

async function list() {
  answer ??= get("/duplicates").catch((error) => {
    answer = null;
    throw error;
  });
  const groups = await answer;
  const some = (offset) => Promise.all(groups.slice(offset, offset + GROUPS_AT_ONCE).map(groupSection));
  return (await endless(h(".scenes"), some)) ?? emptyState("check", "No duplicates", "No two files share a picture or footage");
}

async function groupSection({ items, overlap }) {
  const title = overlap === null ? "The same picture" : `${length(overlap)} of the same footage`;
  const heading = h("h2.section", {}, title, h("span.faint", {}, counted(items.length, "place")));
  return h("section", {}, heading, grid(await Promise.all(items.map(occurrenceCard))));
}

async function occurrenceCard(item) {
  const folder = `in ${nameOf(folderOf(item.path))}`;
  if (item.start === null) return card(item, { note: folder });
  const frameAt = async (seconds) => (await get(`/files/${item.content}/moment`, { at: Math.max(seconds, 0).toFixed(6) })).frame;
  const times = [item.start, (item.start + item.end) / 2, item.end - 0.002];
  const [start_frame, key_frame, last] = await Promise.all(times.map(frameAt));
  const reasons = [`${clock(item.start)} to ${clock(item.end)}`];
  return card({ ...item, start_frame, key_frame, end_frame: last + 1, reasons }, { note: folder, size: 480 });
}
