// A small canvas on which to paint where the colors lie.

import { clamp, h, onDrag, percent } from "../dom.js";
import { arrows, onKeys } from "../keys.js";
import { refine } from "./query.js";
import { swatches } from "./swatches.js";

const [COLUMNS, ROWS] = [16, 8];
const BRUSH = 1.3; // Its radius, in cells.

let cells = decode("");
let paint = "#8fbde8";
let cursor = [COLUMNS / 2, ROWS / 2];

const canvas = h("canvas", { width: COLUMNS, height: ROWS });
const cursorMark = h(".cursor");
const pad = h(
  ".pad",
  { tabIndex: 0, role: "application", ariaLabel: "Sketch: arrows move the brush, Space paints" },
  canvas,
  cursorMark,
);
const custom = h("input", {
  type: "color",
  ariaLabel: "Exact paint",
  oninput: () => choose(custom.value),
});
const palette = swatches("Paint with", choose);
const eraser = h("button.quiet", { value: "", onclick: () => choose("") }, "Erase");
const clear = h("button.quiet", { onclick: () => refine({ sketch: null }) }, "Clear");
const where = h("input", {
  placeholder: "or write: blue above green",
  ariaLabel: "Colors in relations",
  onchange: () => refine({ where: where.value.trim() }),
});

export const sketchTool = {
  title: "Sketch",
  names: ["sketch", "where"],
  node: h(".tool", {}, pad, palette, h(".row", {}, custom, eraser, clear), where),
  show(params) {
    cells = decode(params.get("sketch") ?? "");
    where.value = params.get("where") ?? "";
    draw();
  },
};

function choose(color) {
  paint = color;
  custom.value = color || custom.value;
  for (const button of [...palette.children, eraser])
    button.ariaPressed = String(button.value === color);
}

function dab(x, y) {
  const isTouched = (index) =>
    Math.hypot((index % COLUMNS) + 0.5 - x, Math.floor(index / COLUMNS) + 0.5 - y) <= BRUSH;
  cells = cells.map((color, index) => (isTouched(index) ? paint : color));
  draw();
}

function draw() {
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, COLUMNS, ROWS);
  cells.forEach((color, index) => {
    context.fillStyle = color || "transparent";
    context.fillRect(index % COLUMNS, Math.floor(index / COLUMNS), 1, 1);
  });
  Object.assign(cursorMark.style, {
    left: percent(cursor[0] / COLUMNS),
    top: percent(cursor[1] / ROWS),
  });
  clear.disabled = !cells.some(Boolean);
}

/** Runs of cells, as in "48.3a7bd5-80". */
function encode() {
  const starts = [...cells.keys()].filter((index) => cells[index] !== cells[index - 1]);
  const run = (start, next) =>
    `${(starts[next + 1] ?? cells.length) - start}${cells[start].replace("#", ".")}`;
  return cells.some(Boolean) ? starts.map(run).join("-") : null;
}

function decode(text) {
  const runs = [...text.matchAll(/(\d{1,3})(?:\.([0-9a-f]{6}))?/g)];
  const painted = runs.flatMap(([, count, hex]) => Array(Number(count)).fill(hex && `#${hex}`));
  return Array.from({ length: COLUMNS * ROWS }, (_, index) => painted[index] ?? "");
}

const search = () => refine({ sketch: encode() });

let last;
onDrag(pad, {
  start: (place) => (last = place),
  move: (place) => {
    // A quick stroke reports few places, so the brush fills in those between.
    for (let step = 1; step <= COLUMNS; step++) {
      const [x, y] = place.map((to, axis) => last[axis] + ((to - last[axis]) * step) / COLUMNS);
      dab(x * COLUMNS, y * ROWS);
    }
    last = place;
  },
  end: search,
});
onKeys(pad, {
  ...arrows((across, down) => {
    cursor = [clamp(cursor[0] + across, 1, COLUMNS - 1), clamp(cursor[1] + down, 1, ROWS - 1)];
    draw();
  }),
  " ": () => {
    dab(...cursor);
    search();
  },
});
choose(paint);
