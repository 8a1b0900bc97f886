// Plays any video from short pieces, which the server encodes just ahead of the playhead.

import { fetched, fileUrl, latestOnly } from "../api.js";
import { clamp } from "../dom.js";
import { frameAt } from "./frames.js";

const PIECE_SECONDS = 2;
const MOST_PIECE_FRAMES = 600;
const PIECES_AHEAD = 3;
const MOST_PIECES = 40;
const ROUNDING_SECONDS = 0.002;

const next = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

export async function streamPreview(video, file, signal, onError) {
  const { times, rate, preview_type } = file.playback;
  if (!globalThis.MediaSource?.isTypeSupported(preview_type)) {
    return onError(
      new Error("this browser cannot play H.264, but you can step through the frames"),
    );
  }
  const pieceFrames = clamp(Math.round(PIECE_SECONDS * rate), 1, MOST_PIECE_FRAMES);
  const lastPiece = Math.floor((file.frames - 1) / pieceFrames);
  const framesOf = (piece) => [
    piece * pieceFrames,
    Math.min((piece + 1) * pieceFrames, file.frames),
  ];
  const timesOf = (piece) => framesOf(piece).map((frame) => times[frame]);
  const loaded = new Set();

  const source = new MediaSource();
  video.src = URL.createObjectURL(source);
  await next(source, "sourceopen");
  URL.revokeObjectURL(video.src);
  source.duration = times.at(-1);
  const buffer = source.addSourceBuffer(preview_type);

  async function append(piece) {
    const [start_frame, end_frame] = framesOf(piece);
    const response = await fetched(fileUrl(file.content, "preview", { start_frame, end_frame }), {
      signal,
    });
    const bytes = await response.arrayBuffer();
    const [start, end] = timesOf(piece);
    // The window cuts off the silence with which the sound's encoder pads each piece.
    buffer.appendWindowStart = 0;
    buffer.appendWindowEnd = end + ROUNDING_SECONDS;
    buffer.appendWindowStart = Math.max(start - ROUNDING_SECONDS, 0);
    buffer.timestampOffset = start;
    buffer.appendBuffer(bytes);
    await next(buffer, "updateend");
    loaded.add(piece);
  }

  async function dropFarthest(from) {
    const [piece] = [...loaded].sort((one, other) => Math.abs(other - from) - Math.abs(one - from));
    const [start, end] = timesOf(piece);
    loaded.delete(piece);
    buffer.remove(Math.max(start - ROUNDING_SECONDS, 0), end - ROUNDING_SECONDS);
    await next(buffer, "updateend");
  }

  const loadAhead = latestOnly(async () => {
    const now = Math.floor(frameAt(file, video.currentTime) / pieceFrames);
    const ahead = Array.from({ length: PIECES_AHEAD }, (_, step) =>
      Math.min(now + step, lastPiece),
    );
    const missing = ahead.find((piece) => !loaded.has(piece));
    if (missing === undefined) {
      if (ahead.includes(lastPiece) && source.readyState === "open") source.endOfStream();
      return;
    }
    if (loaded.size >= MOST_PIECES) await dropFarthest(now);
    await append(missing);
    loadAhead();
  });
  const keepUp = () => loadAhead().catch((error) => signal.aborted || onError(error));
  video.onseeking = video.ontimeupdate = keepUp;
  keepUp();
}
