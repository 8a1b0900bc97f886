// What stands in for results: waiting, nothing, or an error.

import { activity } from "../activity.js";
import { fill, h } from "../dom.js";
import { progressText, sentence } from "../format.js";
import { icon } from "../icons.js";

/** A message, with its `commands` set as code. */
export const prose = (text) =>
  sentence(text)
    .split("`")
    .map((part, index) => (index % 2 ? h("code", {}, part) : part));

export function emptyState(iconName, title, ...lines) {
  const paragraphs = lines.map((line) => (line && typeof line === "string" ? h("p", {}, prose(line)) : line));
  return h(".state", {}, icon(iconName), h("h2", {}, title), paragraphs);
}

export function failure(error, retry) {
  const state = emptyState(
    "alert",
    "That did not work",
    error.message,
    h(".row", {}, h("button", { onclick: retry }, "Try again"), h("a.button", { href: "#/" }, "Start over")),
  );
  return Object.assign(state, { role: "alert" });
}

/** A spinner, which tells the progress of the server's work once there is some. */
export function waiting(text = "") {
  const label = h("span");
  const node = h(".waiting", { role: "status" }, h(".spinner"), label);
  activity.watch(({ jobs }) => fill(label, jobs.length ? progressText(jobs.at(-1)) : text), node);
  return node;
}

/** A place that waits for what `make` gives. */
export function later(text, make) {
  const node = h("div");
  const run = async () => {
    fill(node, waiting(text));
    fill(node, await make().catch((error) => failure(error, run)));
  };
  run();
  return node;
}

/** Marked so that the page is made again as files come in. */
export function growing(node) {
  node.dataset.grows = "";
  return node;
}

export function emptyLibrary() {
  const state = activity.value.indexing.running
    ? emptyState("refresh", "Indexing has begun", "Videos and pictures appear here as they are read")
    : emptyState("picture", "The library is empty", "Add a folder with `framehound serve ~/Videos`");
  return growing(state);
}

export const offlineNote = (drive) =>
  h("p.notice", {}, icon("plug"), h("span", {}, "Offline. Connect ", h("code", {}, drive), " to see it in full."));
