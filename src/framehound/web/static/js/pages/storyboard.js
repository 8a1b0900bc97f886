// One video, scene by scene and shot by shot.

import { addressOf, watching } from "../address.js";
import { details } from "../api.js";
import { h } from "../dom.js";
import { clock, counted, length, nameOf } from "../format.js";
import { icon } from "../icons.js";
import { card } from "../parts/card.js";
import { endless, grid } from "../parts/grid.js";
import { TagEditor } from "../parts/tags.js";
import { reachNote, summaryOf } from "../player/facts.js";
import { rangeOf, scenesOf } from "../player/frames.js";
import { pageHead } from "./head.js";

const SCENES_AT_ONCE = 12;

export async function storyboardPage(params) {
  const file = await details(params.get("id"));
  if (file.kind !== "video") throw new Error("only a video has a storyboard");
  const scenes = scenesOf(file);
  const shots = file.segments.filter((segment) => segment.kind === "shot");
  const numbers = new Map(shots.map((shot, index) => [shot, index + 1]));
  const someScenes = (offset) =>
    scenes.slice(offset, offset + SCENES_AT_ONCE).map((segments) => scene(file, segments, numbers));
  return h(
    "div",
    {},
    pageHead(
      nameOf(file.path),
      [counted(scenes.length, "scene"), counted(shots.length, "shot"), summaryOf(file)].join(" · "),
      h(
        "a.button",
        { href: addressOf("/", { file: file.content }) },
        icon("search"),
        "Search in it",
      ),
      h("a.button.primary", { href: watching({ watch: file.content }) }, icon("play"), "Watch"),
    ),
    reachNote(file),
    new TagEditor(file.content, "Tag the whole video").node,
    await endless(h("div"), someScenes),
  );
}

function scene(file, segments, numbers) {
  const { start, end } = rangeOf(file, segments[0].start_frame, segments.at(-1).end_frame);
  const panel = (segment) => {
    const item = { ...segment, ...rangeOf(file, segment.start_frame, segment.end_frame) };
    const title = numbers.has(segment)
      ? `Shot ${numbers.get(segment)}`
      : h("i.faint", {}, segment.kind);
    return card(item, { title, note: clock(item.start) });
  };
  return h(
    "section",
    {},
    h(
      "h2.section",
      {},
      `Scene ${segments[0].scene}`,
      h("span.faint", {}, `${clock(start)} · ${length(end - start)}`),
    ),
    grid(segments.map(panel)),
  );
}
