// A choice of colors.

import { h } from "../dom.js";

const COLORS = {
  red: "#c8302a",
  orange: "#e8852a",
  yellow: "#ecd23c",
  green: "#4c8f34",
  teal: "#2a9d9a",
  "sky blue": "#8fbde8",
  blue: "#2c56b0",
  purple: "#7a48a8",
  pink: "#eb8fb4",
  brown: "#7a5234",
  sand: "#d6bc8e",
  white: "#f4f4f0",
  gray: "#858585",
  black: "#111111",
};

export function swatches(verb, choose) {
  const button = ([name, color]) =>
    h("button.swatch", {
      title: name,
      ariaLabel: `${verb} ${name}`,
      value: color,
      style: { background: color },
      onclick: () => choose(color),
    });
  return h(".swatches", {}, Object.entries(COLORS).map(button));
}
