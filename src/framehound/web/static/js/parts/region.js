// A rectangle on a picture: left, top, right and bottom, as shares of its width and height.

import { clamp, fill, h, onDrag, percent } from "../dom.js";
import { arrows, onKeys } from "../keys.js";

const SMALLEST = 0.03;
const STEP = 0.02;
const MIDDLE = [0.3, 0.3, 0.7, 0.7];

export function outline([left, top, right, bottom]) {
  const [width, height] = [right - left, bottom - top].map(percent);
  return h(".outline", { style: { left: percent(left), top: percent(top), width, height } });
}

export const isPartial = (region) =>
  region.some((edge, side) => Math.abs(edge - (side > 1)) > 0.02);

export function parseRegion(text) {
  const edges = text?.split(",").map(Number);
  return edges?.length === 4 && edges.every((edge) => edge >= 0 && edge <= 1) ? edges : null;
}

/** A layer on which the pointer or the arrow keys mark a region. A mere click is `onClick`. */
export class RegionPicker {
  region = null;
  node = h(".picker", {
    tabIndex: -1,
    role: "application",
    ariaLabel: "Region: arrows move it, Shift and arrows resize it, Enter searches",
  });
  #onChange;

  constructor({ onChange, onClick, onEnter }) {
    this.#onChange = onChange;
    let from, before;
    onDrag(this.node, {
      start: (place) => ([from, before] = [place, this.region]),
      move: (to) => this.set(spanned(from, to)),
      end: () => this.region || before || onClick?.(),
    });
    const nudge = (across, down, event) => this.#nudge(across * STEP, down * STEP, event.shiftKey);
    onKeys(this.node, { ...arrows(nudge), Enter: onEnter });
    // Only the keyboard focuses it, so that after a click the arrows still step through frames.
    this.node.addEventListener("mousedown", (event) => event.preventDefault());
  }

  set(region) {
    this.region = region?.map((edge) => Number(edge.toFixed(3))) ?? null;
    fill(this.node, region && outline(region));
    this.#onChange?.(this.region);
  }

  /** Hand it to the keyboard. */
  focus() {
    this.set(this.region ?? MIDDLE);
    this.node.focus();
  }

  #nudge(across, down, resizes) {
    const [left, top, right, bottom] = this.region ?? MIDDLE;
    if (resizes) {
      const [x, y] = [
        clamp(right + across, left + SMALLEST, 1),
        clamp(bottom + down, top + SMALLEST, 1),
      ];
      return this.set([left, top, x, y]);
    }
    const [x, y] = [clamp(across, -left, 1 - right), clamp(down, -top, 1 - bottom)];
    this.set([left + x, top + y, right + x, bottom + y]);
  }
}

function spanned([x1, y1], [x2, y2]) {
  if (Math.min(Math.abs(x2 - x1), Math.abs(y2 - y1)) < SMALLEST) return null;
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}
