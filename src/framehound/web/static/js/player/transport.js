// The buttons under the picture, and the timecode.

import { get, latestOnly } from "../api.js";
import { fill, h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { copy } from "../parts/toast.js";
import { segmentAt } from "./frames.js";

/** Returns the bar, and the actions of its keys. */
export function transport(file, playback) {
  const momentOf = (query) => get(`/files/${file.content}/moment`, query);
  const step = (frames) => (event) =>
    playback.seek(playback.frame + frames * (event.shiftKey ? 10 : 1));
  const startOfShot = (index) => file.segments[index]?.start_frame;
  const previousShot = () => playback.seek(startOfShot(segmentAt(file, playback.frame - 1)));
  const nextShot = () =>
    playback.seek(startOfShot(segmentAt(file, playback.frame) + 1) ?? file.frames);
  const copyTimecode = async () => copy((await momentOf({ frame: playback.frame })).timecode);
  const toggleSound = () => {
    playback.video.muted = !playback.video.muted;
    fill(sound, icon(playback.video.muted ? "muted" : "sound"));
  };
  const goToTyped = async (event) => {
    event.preventDefault();
    const { frame } = await momentOf({ at: timecode.value });
    timecode.closest(".body").focus();
    playback.seek(frame);
  };

  const play = iconButton("play", "Play", () => playback.toggle(), { disabled: !file.readable });
  const sound = iconButton("sound", "Sound on or off", toggleSound);
  const timecode = h("input.timecode", {
    ariaLabel: "Timecode",
    title: "Type a timecode or seconds to go there",
    spellcheck: false,
  });
  const number = h("span.frame-number.faint");
  timecode.onfocus = () => {
    playback.pause();
    timecode.select();
  };

  const showTimecode = latestOnly(async (frame) => {
    const moment = await momentOf({ frame });
    if (document.activeElement !== timecode) timecode.value = moment.timecode;
  });
  playback.addEventListener("change", () => {
    const label = playback.isPlaying ? "Pause" : "Play";
    if (play.title !== label)
      Object.assign(fill(play, icon(label.toLowerCase())), { title: label, ariaLabel: label });
    number.textContent = `Frame ${playback.frame}`;
    showTimecode(playback.frame);
  });

  const node = h(
    ".transport",
    {},
    h(
      "form.row",
      { onsubmit: goToTyped },
      timecode,
      iconButton("copy", "Copy the timecode", copyTimecode),
    ),
    h(
      ".row.buttons",
      {},
      iconButton("previous", "Previous shot", previousShot),
      iconButton("back", "Previous frame", step(-1)),
      play,
      iconButton("forward", "Next frame", step(1)),
      iconButton("next", "Next shot", nextShot),
    ),
    h(".row", {}, number, sound),
  );
  const keys = {
    " ": () => playback.toggle(),
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    ArrowUp: previousShot,
    ArrowDown: nextShot,
    Home: () => playback.seek(0),
    End: () => playback.seek(file.frames),
    c: copyTimecode,
    g: () => timecode.focus(),
  };
  return { node, keys };
}
