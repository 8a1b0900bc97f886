// Stills and clips that are dropped, pasted or chosen.

import { activity } from "../activity.js";
import { addressOf, go } from "../address.js";
import { upload } from "../api.js";
import { fill, h } from "../dom.js";
import { size } from "../format.js";
import { icon } from "../icons.js";
import { hideToast, toast } from "../parts/toast.js";

const MOST_FILES = 20;

/** One file is traced to its source. Several are examples of one search. */
export async function searchWithFiles(files) {
  if (!files.length) return;
  if (files.length > MOST_FILES)
    throw new Error(`search with at most ${MOST_FILES} files at a time`);
  const limit = activity.value.upload_limit;
  const tooLarge = files.find((file) => file.size > limit);
  if (tooLarge) {
    throw new Error(
      `\`${tooLarge.name}\` is over the limit of ${size(limit)}. Use \`framehound trace\` for it`,
    );
  }
  toast("Reading…", { seconds: 600 });
  const uploads = await Promise.all(files.map(upload));
  hideToast();
  const params = new URLSearchParams(uploads.length === 1 ? { source: uploads[0].id } : {});
  for (const { id, kind } of uploads) {
    if (kind === "picture" || uploads.length > 1) params.append("like", id);
  }
  go(addressOf("/", params));
}

export function acceptFiles() {
  const target = h(".drop-target", { popover: "manual" });
  document.body.append(target);
  let timer;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (!target.matches(":popover-open")) fill(target, invitation()).showPopover();
    // No event says for sure that a drag has left the window.
    clearTimeout(timer);
    timer = setTimeout(() => target.hidePopover(), 500);
  });
  addEventListener("drop", (event) => {
    target.hidePopover();
    take(event, event.dataTransfer);
  });
  addEventListener("paste", (event) => take(event, event.clipboardData));
}

function take(event, { files }) {
  if (!files.length) return;
  event.preventDefault();
  searchWithFiles([...files]);
}

const invitation = () => [
  icon("picture"),
  h("h2", {}, "Drop a still or a clip to find its source"),
  h("p", {}, `Up to ${size(activity.value.upload_limit)}. It stays on this computer.`),
];
