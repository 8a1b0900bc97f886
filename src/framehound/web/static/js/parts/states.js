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
  const paragraphs = lines.map((line) =>
    line && typeof line === "string" ? h("p", {}, prose(line)) : line,
  );
  return h(".state", {}, icon(iconName), h("h2", {}, title), paragraphs);
}

export function failure(error, retry) {
  const state = emptyState(
    "alert",
    "That did not work",
    error.message,
    h(
      ".row",
      {},
      h("button", { onclick: retry }, "Try again"),
      h("a.button", { href: "#/" }, "Start over"),
    ),
  );
  return Object.assign(state, { role: "alert" });
}

/** A spinner. It tells the progress of the server's `operations` once there is some. */
export function waiting(text = "", operations = ["search", "groups"]) {
  const label = h("span", { "data-operations": operations.join(" ") }, text);
  return h(".waiting", { role: "status" }, h(".spinner"), label);
}

activity.watch(({ jobs }) => {
  for (const { operation, progress } of jobs) {
    const labels = document.querySelectorAll(`[data-operations~="${operation}"]`);
    labels.forEach((label) => fill(label, progressText(progress)));
  }
});

/** A place that shows `spinner` until it has what `make` gives. */
export function later(make, spinner = waiting()) {
  const node = h("div");
  const run = async () => {
    fill(node, spinner);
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
    ? emptyState(
        "refresh",
        "Indexing has begun",
        "Videos and pictures appear here as they are read",
      )
    : emptyState(
        "picture",
        "The library is empty",
        "Add a folder with `framehound serve ~/Videos`",
      );
  return growing(state);
}

export const offlineNote = (drive) =>
  h(
    "p.notice",
    {},
    icon("plug"),
    h("span", {}, "Offline. Connect ", h("code", {}, drive), " to see it in full."),
  );
