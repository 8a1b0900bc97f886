// A shot plays under the pointer, from a strip of its frames.

import { fileUrl } from "../api.js";
import { h, percent, placeIn } from "../dom.js";

const STRIP_FRAMES = 12;
const LINGER_MS = 180; // A pointer that only passes over should not set the server decoding.

export function scrubOnHover(tile, { content, start_frame, end_frame }) {
  const strip = h("img", { alt: "", draggable: false });
  const film = h(".film", {}, strip);
  const needle = h(".needle");
  let timer;

  strip.onload = () => {
    film.style.aspectRatio = strip.naturalWidth / STRIP_FRAMES / strip.naturalHeight;
    tile.append(h(".scrub", {}, film, needle));
  };
  tile.addEventListener("pointerenter", (event) => {
    if (strip.src || event.pointerType === "touch") return;
    const load = () => (strip.src = fileUrl(content, "strip", { start_frame, end_frame }));
    timer = setTimeout(load, LINGER_MS);
  });
  tile.addEventListener("pointerleave", () => clearTimeout(timer));
  tile.addEventListener("pointermove", (event) => {
    const [share] = placeIn(tile, event);
    const frame = Math.min(Math.floor(share * STRIP_FRAMES), STRIP_FRAMES - 1);
    strip.style.translate = percent(-frame / STRIP_FRAMES);
    needle.style.width = percent(share);
  });
}
