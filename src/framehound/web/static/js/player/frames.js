// Finding frames and segments in a file's details.

/** The index of the last of the rising `values` that is at most `limit`. */
function lastUpTo(values, limit, valueOf) {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (valueOf(values[middle]) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const frameAt = (file, seconds) =>
  Math.min(lastUpTo(file.playback.times, seconds, Number), file.frames - 1);

export const segmentAt = (file, frame) =>
  lastUpTo(file.segments, frame, (each) => each.start_frame);

/** A range of frames with its times, in the form of a hit. */
export function rangeOf(file, start_frame, end_frame) {
  const {
    content,
    path,
    offline,
    playback: { times },
  } = file;
  return {
    content,
    path,
    offline,
    start_frame,
    end_frame,
    start: times[start_frame],
    end: times[end_frame],
  };
}

/** The segments in runs of one scene. */
export const scenesOf = (file) => [
  ...Map.groupBy(file.segments, (segment) => segment.scene).values(),
];
