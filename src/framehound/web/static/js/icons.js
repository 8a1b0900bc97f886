// Line icons on a grid of 24 by 24.

import { h, svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const PATHS = {
  alert: `${RING}M12 7.5v5M12 16v.5`,
  back: "M15 6l-6 6 6 6",
  basket: "M3 9h18l-2 11H5zM8 9l3-5M16 9l-3-5",
  board: "M4 5h7v6H4zM13 5h7v6h-7zM4 13h7v6H4zM13 13h7v6h-7z",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  film: "M4 5h16v14H4zM8 5v14M16 5v14M4 10h4M4 14h4M16 10h4M16 14h4",
  forward: "M9 6l6 6-6 6",
  keys: "M3 7h18v11H3zM7 11h.1M11 11h.1M15 11h2M8 14.5h8",
  less: "M6 12h12",
  more: "M6 12h12M12 6v12",
  muted: "M4 10v4h4l5 4V6l-5 4zM17 10l4 4M21 10l-4 4",
  next: "M18 6v12M6 6l9 6-9 6z",
  pause: "M9 5v14M15 5v14",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15.5 9h.1",
  play: "M7 5l12 7-12 7z",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  previous: "M6 6v12M18 6l-9 6 9 6z",
  refresh: "M19 12a7 7 0 1 1-2.5-5.4M19 4v4h-4",
  region: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l5 5",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  sound: "M4 10v4h4l5 4V6l-5 4zM17 9a4 4 0 0 1 0 6",
  theme: `${RING}M12 3v18M12 8l5-3M12 13l8-5M12 18l9-5`,
  up: "M6 15l6-6 6 6",
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

export function iconButton(name, label, onclick, properties = {}) {
  const described = { type: "button", title: label, ariaLabel: label, onclick };
  return h("button.quiet.square", { ...described, ...properties }, icon(name));
}
