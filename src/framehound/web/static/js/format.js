// Values as people read them.

const SEPARATOR = /[\\/]/;

export const nameOf = (path) => path.split(SEPARATOR).at(-1);

export const folderOf = (path) => path.slice(0, -nameOf(path).length - 1);

export const counted = (count, noun) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** Seconds as 1:02 or 1:00:02. */
export function clock(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

export const length = (seconds) => (seconds < 60 ? `${seconds.toFixed(1)} s` : clock(seconds));

export function size(bytes) {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 4);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

export function progressText({ task, done, total, unit }) {
  const [part, whole] = [done, total].map(Math.round);
  if (unit === "bytes") return `${task}: ${size(part)} of ${size(whole)}`;
  return `${task}: ${part.toLocaleString()} of ${whole.toLocaleString()} ${unit}`;
}

/** A message from the server, with a capital and a period. Paths and names keep their case. */
export function sentence(text) {
  const capitalized = text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.?…]$/.test(text) ? capitalized : `${capitalized}.`;
}
