// Copies and shared footage.

import { isEmpty, status } from "../activity.js";
import { details, get } from "../api.js";
import { h } from "../dom.js";
import { counted, folderOf, length, nameOf, size } from "../format.js";
import { card } from "../parts/card.js";
import { endless, grid } from "../parts/grid.js";
import { emptyLibrary, emptyState, later, waiting } from "../parts/states.js";
import { frameAt } from "../player/frames.js";
import { pageHead } from "./head.js";

const GROUPS_AT_ONCE = 8;
const ROUNDING_SECONDS = 0.001;

// Comparing everything is slow, so the answer serves until the library changes.
let answer = null;
status.watch(() => (answer = null));

export function duplicatesPage() {
  if (isEmpty()) return emptyLibrary();
  const note = "Copies and shared footage, the best copy first. Framehound never deletes a file.";
  return h(
    "div",
    {},
    pageHead("Duplicates", note),
    later(list, waiting("Comparing the library with itself…", ["duplicates"])),
  );
}

async function list() {
  answer ??= get("/duplicates").catch((error) => {
    answer = null;
    throw error;
  });
  const groups = await answer;
  const some = (offset) =>
    Promise.all(groups.slice(offset, offset + GROUPS_AT_ONCE).map(groupSection));
  return (
    (await endless(h(".duplicates"), some)) ??
    emptyState("check", "No duplicates", "No two files share a picture or footage")
  );
}

async function groupSection({ items, overlap }) {
  const title = overlap === null ? "The same picture" : `${length(overlap)} of the same footage`;
  const heading = h("h2.section", {}, title, h("span.faint", {}, counted(items.length, "place")));
  return h("section.panel", {}, heading, grid(await Promise.all(items.map(occurrenceCard))));
}

async function occurrenceCard(item) {
  const file = await details(item.content);
  const quality = [
    `${file.width} × ${file.height}`,
    size(file.size),
    `in ${nameOf(folderOf(item.path))}`,
  ];
  if (item.start === null) return card({ ...item, reasons: quality });
  const times = [
    item.start + ROUNDING_SECONDS,
    (item.start + item.end) / 2,
    item.end - ROUNDING_SECONDS,
  ];
  const [start_frame, key_frame, last] = times.map((seconds) => frameAt(file, seconds));
  return card(
    { ...item, start_frame, key_frame, end_frame: last + 1, reasons: quality },
    { size: 480 },
  );
}
