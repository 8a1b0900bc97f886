// Playing and stepping. The browser plays; a paused frame is always the server's exact one.

import { fileUrl } from "../api.js";
import { clamp, h } from "../dom.js";
import { showFailure } from "../parts/toast.js";
import { frameAt } from "./frames.js";
import { streamPreview } from "./preview.js";
import { Stage } from "./stage.js";

const PATIENCE_MS = 120; // After this, the video's own frame stands in for the exact one.

/** Sends "change" when the frame changes, or playing starts or stops. */
export class Playback extends EventTarget {
  video = h("video", { playsInline: true, preload: "auto" });
  isPlaying = false;
  #file;
  #signal;
  #source = null;

  constructor(file, wanted, signal) {
    super();
    [this.#file, this.#signal] = [file, signal];
    const { video } = this;
    this.stage = new Stage(file, wanted, {
      video,
      onClick: () => this.toggle(),
      onMark: () => this.pause(),
    });
    video.onended = () => this.seek(file.frames - 1);
    video.onpause = () => video.paused && !video.ended && this.pause();
    video.onwaiting = () => this.#showWaiting(this.isPlaying);
    video.onplaying = () => this.#showWaiting(false);
    video.onseeked = () => setTimeout(() => this.#uncoverVideo(), PATIENCE_MS);
    video.onerror = () => this.#recover();
    // Where a browser lacks the codec, it may play the sound alone.
    video.onloadedmetadata = () => video.videoWidth || this.#recover();
    signal.addEventListener("abort", () => this.#release());
    if (file.playback.media_type) {
      this.#source = "file";
      video.src = fileUrl(file.content, "video");
    }
  }

  get frame() {
    return this.stage.frame;
  }

  seek(frame) {
    this.isPlaying = false;
    this.video.pause();
    this.#showWaiting(false);
    this.stage.show(clamp(frame, 0, this.#file.frames - 1));
    if (this.#source === "file") this.#cue();
    this.dispatchEvent(new Event("change"));
  }

  pause() {
    if (this.isPlaying) this.seek(this.frame);
  }

  toggle() {
    if (this.isPlaying) return this.pause();
    if (!this.#file.readable) return;
    if (this.frame === this.#file.frames - 1) this.stage.moveTo(0);
    this.isPlaying = true;
    this.stage.picker.set(null);
    this.#start();
    this.#follow();
    this.dispatchEvent(new Event("change"));
  }

  #start() {
    if (!this.#source) {
      this.#source = "preview";
      streamPreview(this.video, this.#file, this.#signal, (error) => this.#fail(error));
    }
    this.#cue();
    this.video.play().catch(() => {}); // It is refused when a pause or an error comes first.
  }

  /** The middle of a frame's time, which no rounding can push into its neighbor. */
  #cue() {
    const { times } = this.#file.playback;
    this.video.currentTime = (times[this.frame] + times[this.frame + 1]) / 2;
  }

  #follow() {
    if (!this.isPlaying) return;
    requestAnimationFrame(() => this.#follow());
    const frame = frameAt(this.#file, this.video.currentTime);
    if (!this.#hasPicture || frame === this.frame) return;
    this.stage.moveTo(frame);
    this.#uncoverVideo();
    this.dispatchEvent(new Event("change"));
  }

  get #hasPicture() {
    return !this.video.seeking && this.video.readyState >= HTMLMediaElement.HAVE_CURRENT_DATA;
  }

  #uncoverVideo() {
    if (this.#hasPicture && !this.stage.isExact) this.stage.still.hidden = true;
  }

  #showWaiting(isWaiting) {
    this.stage.node.ariaBusy = String(isWaiting);
  }

  /** A file that this browser cannot play gets a preview after all. */
  #recover() {
    if (this.#signal.aborted) return;
    if (this.#source === "preview")
      return this.#fail(new Error("this browser cannot play the preview"));
    this.#source = null;
    if (this.isPlaying) this.#start();
  }

  #fail(error) {
    this.#source = null;
    this.pause();
    showFailure(error);
  }

  #release() {
    this.isPlaying = false;
    this.video.removeAttribute("src");
    this.video.load();
  }
}
