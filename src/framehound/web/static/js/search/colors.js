// Colors, each with the share of the picture that it should cover.

import { fill, h } from "../dom.js";
import { iconButton } from "../icons.js";
import { refine } from "./query.js";
import { swatches } from "./swatches.js";

const MOST_COLORS = 5;
const STEP = 5;
const FIRST_SHARE = 40;

let colors = [];
const rows = h(".color-rows");

export const colorTool = {
  title: "Colors",
  names: ["color"],
  node: h(".tool", {}, swatches("Add", add), rows),
  show(params) {
    const text = params.get("color") ?? "";
    if (text === spelled()) return;
    const pairs = [...text.matchAll(/(#[0-9a-f]{6}) (\d+)%/g)];
    colors = pairs.map(([, color, share]) => ({ color, share: Number(share) }));
    fill(rows, colors.map(row));
  },
};

const spelled = () => colors.map(({ color, share }) => `${color} ${share}%`).join(", ");

const search = () => refine({ color: spelled() });

function add(color) {
  if (colors.some((each) => each.color === color)) return;
  const entry = { color, share: FIRST_SHARE };
  colors = [...colors.slice(1 - MOST_COLORS), entry];
  fill(rows, colors.map(row));
  makeRoomFor(entry);
  search();
}

/** The shares may total 100% at most, so the largest of the others give way. */
function makeRoomFor(entry) {
  while (colors.reduce((sum, { share }) => sum + share, 0) > 100) {
    const others = colors.filter((each) => each !== entry && each.share > STEP);
    (others.sort((one, other) => other.share - one.share)[0] ?? entry).share -= STEP;
  }
  colors.forEach(({ share }, index) => {
    rows.children[index].querySelector("[type=range]").value = share;
    rows.children[index].querySelector("output").value = `${share}%`;
  });
}

function row(entry) {
  const recolor = (event) => {
    entry.color = event.target.value;
    search();
  };
  const resize = (event) => {
    entry.share = Number(event.target.value);
    makeRoomFor(entry);
  };
  const remove = () => {
    colors = colors.filter((each) => each !== entry);
    fill(rows, colors.map(row));
    search();
  };
  return h(
    ".color-row",
    {},
    h("input", { type: "color", value: entry.color, ariaLabel: "Exact color", onchange: recolor }),
    h("input", {
      type: "range",
      min: STEP,
      max: 100,
      step: STEP,
      value: entry.share,
      ariaLabel: "Share",
      oninput: resize,
      onchange: search,
    }),
    h("output", {}, `${entry.share}%`),
    iconButton("close", "Remove this color", remove),
  );
}
