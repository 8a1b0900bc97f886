// What is known about a file.

import { addressOf } from "../address.js";
import { h } from "../dom.js";
import { counted, folderOf, length, nameOf, size } from "../format.js";
import { icon, iconButton } from "../icons.js";
import { offlineNote } from "../parts/states.js";
import { copy } from "../parts/toast.js";

export function summaryOf(file) {
  const { width, height, playback } = file;
  return [
    playback && length(file.duration),
    `${width} × ${height}`,
    playback && `${Number(playback.rate.toFixed(3))} fps`,
    !playback && file.frames > 1 && counted(file.frames, "page"),
    size(file.size),
  ]
    .filter(Boolean)
    .map((part) => part.replaceAll(" ", "\u00a0"))
    .join("\u00a0· ");
}

/** Why only thumbnails can be shown, if so. */
export function reachNote(file) {
  if (file.offline) return offlineNote(file.offline);
  return (
    !file.readable &&
    h("p.notice", {}, icon("alert"), "This file has changed. Refresh the library to see it.")
  );
}

export function facts(file) {
  const row = (name, ...value) => [h("dt", {}, name), h("dd", {}, value)];
  const folder = folderOf(file.path);
  const inFolder = { href: addressOf("/", { folder }), title: `Show all in ${folder}` };
  return h(
    "dl.facts",
    {},
    row("Format", summaryOf(file)),
    row(
      "Folder",
      h("a", inFolder, nameOf(folder) || folder),
      iconButton("copy", "Copy the path", () => copy(file.path)),
    ),
    file.copies.map((path) => row("Copy", path)),
    file.notes
      .filter((note) => note.start === null)
      .map(({ field, text }) => row(field, field === "taken" ? text.replace("T", " ") : text)),
  );
}

export const section = (title, ...children) => h("section", {}, h("h3", {}, title), children);
