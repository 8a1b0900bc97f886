// The player's dialog, open whenever the address names a file to watch.

import { leavePlayer } from "../address.js";
import { details } from "../api.js";
import { fill, h, showDialog } from "../dom.js";
import { nameOf } from "../format.js";
import { iconButton } from "../icons.js";
import { onKeys } from "../keys.js";
import { failure, waiting } from "../parts/states.js";
import { neighborsOfResult } from "./neighbors.js";
import { picturePlayer } from "./picture.js";
import { videoPlayer } from "./video.js";

let current = null;

/** `wanted` holds the player's part of the address. */
export async function showPlayer(wanted) {
  closePlayer();
  if (!wanted.watch) return;
  const title = h("h2");
  const body = h(".body", { tabIndex: -1, autofocus: true }, waiting());
  const neighbors = neighborsOfResult();
  const buttons = h(
    ".row",
    {},
    neighbors.buttons,
    iconButton("close", "Close", () => dialog.close()),
  );
  const dialog = h("dialog.player", { ariaLabel: "Player" }, h("header", {}, title, buttons), body);
  const mine = (current = { dialog, closing: new AbortController() });
  dialog.addEventListener("close", () => {
    mine.closing.abort();
    if (current === mine) leavePlayer();
  });
  onKeys(dialog, { p: neighbors.previous, n: neighbors.next });
  // The focus returns there on closing, and an endless grid loads more as it scrolls.
  neighbors.own?.focus();
  showDialog(dialog);
  try {
    const file = await details(wanted.watch);
    if (mine.closing.signal.aborted) return;
    Object.assign(title, { textContent: nameOf(file.path), title: file.path });
    const player = file.kind === "video" ? videoPlayer : picturePlayer;
    fill(body, player(file, wanted, { dialog, signal: mine.closing.signal, neighbors }));
  } catch (error) {
    fill(
      body,
      failure(error, () => showPlayer(wanted)),
    );
  }
}

function closePlayer() {
  const closed = current;
  current = null;
  closed?.closing.abort();
  closed?.dialog.close();
}
