// The range that tags and the basket get: the shot on the screen, or the marked in and out points.

import { basket, change, collected, toggleCollected } from "../basket.js";
import { fill, h } from "../dom.js";
import { length } from "../format.js";
import { icon } from "../icons.js";
import { toast } from "../parts/toast.js";
import { Shared } from "../shared.js";
import { rangeOf, segmentAt } from "./frames.js";

/** Returns the `Shared` range, its heading and controls, and the actions of its keys. */
export function selectionOf(file, wanted, playback, signal) {
  const edited = () => basket.value.find((item) => item.id === Number(wanted.item));
  const shot = () => {
    const { start_frame, end_frame } = file.segments[segmentAt(file, playback.frame)];
    return [start_frame, end_frame];
  };
  let marks = marksIn(wanted.range, file);
  if (!edited() && String(marks) === String(shot())) marks = null;
  const range = new Shared(rangeOf(file, ...(marks ?? shot())));

  const update = () => {
    const [start, end] = marks ?? shot();
    if (start !== range.value.start_frame || end !== range.value.end_frame)
      range.set(rangeOf(file, start, end));
  };
  const mark = (frames) => {
    marks = frames;
    range.set(rangeOf(file, ...(marks ?? shot())));
  };
  const markIn = () =>
    mark([
      playback.frame,
      playback.frame < range.value.end_frame ? range.value.end_frame : shot()[1],
    ]);
  const markOut = () =>
    mark([
      playback.frame >= range.value.start_frame ? range.value.start_frame : shot()[0],
      playback.frame + 1,
    ]);
  const keep = async () => {
    if (!edited()) return toggleCollected(range.value);
    await change(edited(), { start: range.value.start, end: range.value.end });
    toast("Saved the in and out points.");
  };

  const [title, extent, keepButton] = [h("span"), h("p.faint"), h("button", { onclick: keep })];
  const clear = h("button.quiet", { onclick: () => mark(null) }, "Clear");
  const show = () => {
    const { start_frame, end_frame, start, end } = range.value;
    const action = collected(range.value) ? "Remove from basket" : "Add to basket";
    title.textContent = marks
      ? "Marked range"
      : `This ${file.segments[segmentAt(file, start_frame)].kind}`;
    extent.textContent = `Frames ${start_frame} to ${end_frame - 1} · ${length(end - start)}`;
    fill(keepButton, icon("basket"), edited() ? "Save in basket" : action);
    clear.ariaDisabled = String(!marks);
  };
  playback.addEventListener("change", update);
  range.watch(show);
  basket.watch(show, signal);

  const marking = h(
    ".row.marking",
    {},
    h("button", { onclick: markIn }, "Mark in"),
    h("button", { onclick: markOut }, "Mark out"),
    clear,
  );
  return {
    range,
    title,
    node: h(".stack", {}, extent, marking, keepButton),
    keys: { i: markIn, o: markOut, x: () => mark(null), b: keep },
  };
}

function marksIn(text, file) {
  const [start, end] = text?.split("-").map((part) => parseInt(part)) ?? [];
  return start >= 0 && start < end && end <= file.frames ? [start, end] : null;
}
