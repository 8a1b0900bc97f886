// The video player, joined from its parts.

import { addressOf, here, rewrite, watching } from "../address.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { onKeys } from "../keys.js";
import { TagEditor } from "../parts/tags.js";
import { facts, reachNote, section } from "./facts.js";
import { Playback } from "./playback.js";
import { selectionOf } from "./selection.js";
import { sceneBar, shotStrip } from "./strip.js";
import { transport } from "./transport.js";

const SETTLE_MS = 300; // Browsers limit how often the address may change.

export function videoPlayer(file, wanted, { dialog, signal }) {
  const playback = new Playback(file, wanted, signal);
  const { stage } = playback;
  const controls = transport(file, playback);
  const selection = selectionOf(file, wanted, playback, signal);
  const rangeTags = new TagEditor(file.content, "Add a tag");
  const videoTags = new TagEditor(file.content, "Tag the whole video");
  selection.range.watch(({ start, end }) => (rangeTags.range = { start, end }));
  stage.node.append(subtitles(file, playback));
  keepFrameInAddress(playback, wanted, signal);
  onKeys(dialog, {
    ...controls.keys,
    ...selection.keys,
    m: () => stage.searchLike(),
    r: () => stage.picker.focus(),
    t: () => rangeTags.focus(),
  });

  const storyboard = h(
    "a.button",
    { href: addressOf("/videos", { id: file.content }) },
    icon("board"),
    "Storyboard",
  );
  const nodes = [
    h(
      ".screen",
      {},
      stage.node,
      sceneBar(file, playback, selection.range),
      controls.node,
      shotStrip(file, playback),
    ),
    h(
      "aside",
      {},
      reachNote(file),
      h(".stack", {}, stage.likeButton, stage.regionButton),
      section(selection.title, selection.node, rangeTags.node),
      section("Video", facts(file), videoTags.node, storyboard),
    ),
  ];
  playback.seek(playback.frame);
  return nodes;
}

function subtitles(file, playback) {
  const spoken = file.notes.filter((note) => note.field === "subtitle");
  const node = h("p.subtitle");
  playback.addEventListener("change", () => {
    const now = file.playback.times[playback.frame + 1];
    node.textContent = spoken.find(({ start, end }) => start < now && now <= end)?.text ?? "";
  });
  return node;
}

function keepFrameInAddress(playback, wanted, signal) {
  let timer;
  const note = () => {
    const box = String(playback.frame) === wanted.frame ? wanted.box : null;
    if (!signal.aborted && here().player.watch)
      rewrite(watching({ ...wanted, frame: playback.frame, box }));
  };
  playback.addEventListener("change", () => {
    clearTimeout(timer);
    timer = setTimeout(note, SETTLE_MS);
  });
}
