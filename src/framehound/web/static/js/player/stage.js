// What the players of videos and pictures share: the picture, its region, and searching like it.

import { addressOf, go } from "../address.js";
import { fileUrl, latestOnly } from "../api.js";
import { clamp, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { isPartial, outline, parseRegion, RegionPicker } from "../parts/region.js";
import { exampleOf } from "../search/query.js";

/** Shows exact frames, which the server decodes, above a thumbnail and perhaps a video. */
export class Stage {
  frame;
  still = h("img.still", { alt: "", hidden: true, draggable: false });
  likeButton = h("button.primary", { onclick: () => this.searchLike() });
  regionButton = h(
    "button",
    { onclick: () => this.picker.focus() },
    icon("region"),
    "Mark a region",
  );
  #file;
  #backdrop = h("img", { alt: "", draggable: false });
  #match;

  constructor(file, wanted, { video, onClick, onMark } = {}) {
    this.#file = file;
    this.frame = clamp(parseInt(wanted.frame) || 0, 0, file.frames - 1);
    const box = parseRegion(wanted.box);
    this.#match = box && isPartial(box) ? { frame: this.frame, node: outline(box) } : null;
    const onChange = (region) => {
      fill(this.likeButton, icon("search"), region ? "Find this region" : "More like this");
      if (region) onMark?.();
    };
    this.picker = new RegionPicker({ onChange, onClick, onEnter: () => this.searchLike() });
    this.picker.set(null);
    const layers = [this.#backdrop, video, this.still, this.#match?.node, this.picker.node];
    this.node = h(".stage", {}, h(".shape", {}, layers));
    this.node.style.setProperty("--aspect", file.width / file.height);
  }

  /** Note the frame that is on the screen. */
  moveTo(frame) {
    this.frame = frame;
    if (this.#match) this.#match.node.hidden = frame !== this.#match.frame;
  }

  /** Go to a frame or a page, and fetch it. */
  show(frame) {
    this.moveTo(frame);
    const { content, readable } = this.#file;
    if (!readable || !this.#backdrop.src)
      this.#backdrop.src = fileUrl(content, "thumbnail", { frame });
    if (readable) this.#fetch(frame);
  }

  get isExact() {
    return this.still.dataset.frame === String(this.frame);
  }

  searchLike() {
    go(addressOf("/", { like: exampleOf(this.#file.content, this.frame, this.picker.region) }));
  }

  #fetch = latestOnly(async (frame) => {
    const size = this.#file.kind === "video" ? 1920 : 2560;
    const next = h("img", { src: fileUrl(this.#file.content, "still", { frame, size }) });
    await next.decode().catch(() => {
      throw new Error("this frame could not be read; the file may have been moved or changed");
    });
    this.still.src = next.src;
    this.still.dataset.frame = frame;
    if (this.isExact) this.still.hidden = false;
  });
}
