// Keyboard shortcuts, and the dialog that lists them.

import { h, showDialog } from "./dom.js";
import { iconButton } from "./icons.js";

const TEXT_FIELDS = "select, textarea, input:not([type=range], [type=color])";
const SHORTCUTS = {
  Anywhere: { "/": "Search", "?": "These shortcuts", Esc: "Close" },
  "On a result": {
    "← ↑ → ↓": "Move",
    Enter: "Open",
    M: "More like this",
    L: "Less like this",
    B: "Basket",
  },
  "In the player": {
    Space: "Play or pause",
    "← →": "One frame, with Shift ten",
    "↑ ↓": "One shot",
    "I O X": "In point, out point, clear",
    C: "Copy the timecode",
    G: "Go to a time",
    R: "Mark a region",
    M: "More like this",
    B: "Basket",
    T: "Tag",
    "P N": "Previous or next result",
  },
};

/** Run `actions[key]` for keys pressed in `node`, unless the user is typing. */
export function onKeys(node, actions) {
  node.addEventListener("keydown", (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isForBrowser || event.defaultPrevented || event.target.matches(TEXT_FIELDS))
      return;
    event.preventDefault();
    action(event);
  });
}

/** Actions for the four arrows, which call `move(across, down, event)`. */
export const arrows = (move) => ({
  ArrowLeft: (event) => move(-1, 0, event),
  ArrowRight: (event) => move(1, 0, event),
  ArrowUp: (event) => move(0, -1, event),
  ArrowDown: (event) => move(0, 1, event),
});

export function showShortcuts() {
  if (document.querySelector(".shortcuts")) return;
  const row = ([keys, what]) => [
    h(
      "dt",
      {},
      keys.split(" ").map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, what),
  ];
  const section = ([title, rows]) =>
    h("section", {}, h("h3", {}, title), h("dl", {}, Object.entries(rows).map(row)));
  const dialog = h(
    "dialog.shortcuts",
    { ariaLabel: "Keyboard shortcuts" },
    h(
      "header",
      {},
      h("h2", {}, "Keyboard shortcuts"),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h(".columns", {}, Object.entries(SHORTCUTS).map(section)),
  );
  showDialog(dialog);
}
