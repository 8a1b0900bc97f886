// Under the player: the whole video as a bar of scenes, and its shots as thumbnails.

import { h, onDrag, percent } from "../dom.js";
import { clock } from "../format.js";
import { thumbnail } from "../parts/card.js";
import { scenesOf, segmentAt } from "./frames.js";

/** `selection` is a `Shared` range. */
export function sceneBar(file, playback, selection) {
  const span = (start, end) => ({
    left: percent(start / file.frames),
    width: percent((end - start) / file.frames),
  });
  const scene = (segments) =>
    h(".scene", { style: span(segments[0].start_frame, segments.at(-1).end_frame) });
  const [selected, playhead] = [h(".selected"), h(".playhead")];
  const slider = {
    tabIndex: 0,
    role: "slider",
    ariaLabel: "Frame",
    ariaValueMin: 0,
    ariaValueMax: file.frames - 1,
  };
  const node = h(".scene-bar", slider, scenesOf(file).map(scene), selected, playhead);

  onDrag(node, { move: ([share]) => playback.seek(Math.floor(share * file.frames)) });
  selection.watch(({ start_frame, end_frame }) =>
    Object.assign(selected.style, span(start_frame, end_frame)),
  );
  playback.addEventListener("change", () => {
    playhead.style.left = percent((playback.frame + 0.5) / file.frames);
    node.ariaValueNow = playback.frame;
  });
  return node;
}

export function shotStrip(file, playback) {
  const buttons = new Map(
    file.segments.map((segment) => [segment, shotButton(file, segment, playback)]),
  );
  const scene = (segments) =>
    h(
      ".scene",
      {},
      h("span.faint", {}, `Scene ${segments[0].scene}`),
      h(
        ".row",
        {},
        segments.map((each) => buttons.get(each)),
      ),
    );
  const node = h(".shot-strip", { tabIndex: -1 }, scenesOf(file).map(scene));

  let current;
  playback.addEventListener("change", () => {
    const button = buttons.get(file.segments[segmentAt(file, playback.frame)]);
    if (button === current) return;
    const behavior = current ? "smooth" : "instant";
    if (current) current.ariaCurrent = null;
    current = Object.assign(button, { ariaCurrent: "true" });
    // The first change comes before the strip is on the page.
    requestAnimationFrame(() => {
      const left = button.offsetLeft - (node.clientWidth - button.offsetWidth) / 2;
      if (!node.matches(":hover")) node.scrollTo({ left, behavior });
    });
  });
  node.addEventListener("wheel", (event) => node.scrollBy(event.deltaY, 0), { passive: true });
  return node;
}

function shotButton(file, { kind, start_frame, key_frame }, playback) {
  const label = `${kind} at ${clock(file.playback.times[start_frame])}`;
  const properties = {
    tabIndex: -1,
    title: label,
    ariaLabel: label,
    onclick: () => playback.seek(start_frame),
  };
  return h(
    kind === "shot" ? "button.shot" : "button.shot.transition",
    properties,
    thumbnail(file.content, key_frame),
  );
}
