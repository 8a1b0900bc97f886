// The basket: its items with their in and out points.

import { details } from "../api.js";
import { basket, change, emptyBasket, loadBasket, takeOut } from "../basket.js";
import { clamp, fill, h } from "../dom.js";
import { counted, length, nameOf } from "../format.js";
import { iconButton } from "../icons.js";
import { thumbnail, watchItem } from "../parts/card.js";
import { emptyState } from "../parts/states.js";
import { exportBar } from "./export.js";
import { pageHead } from "./head.js";

export async function basketPage(params, signal) {
  await loadBasket();
  const [head, list, bar] = [h("div"), h("ol.basket"), exportBar()];
  const node = h(".narrow");
  basket.watch((items) => {
    if (!items.length)
      return fill(
        node,
        emptyState(
          "basket",
          "The basket is empty",
          "Press the basket on a result, or `B`, to collect it here",
        ),
      );
    const seconds = items.reduce((sum, item) => sum + (item.end - item.start), 0);
    const note = [counted(items.length, "item"), seconds && `${length(seconds)} of video`]
      .filter(Boolean)
      .join(" · ");
    fill(
      head,
      pageHead("Basket", note, h("button.quiet", { onclick: emptyBasket }, "Empty the basket")),
    );
    keepingFocus(list, () =>
      fill(
        list,
        items.map((item, index) => row(item, index, items.length)),
      ),
    );
    if (!node.contains(list)) fill(node, head, bar, list);
  }, signal);
  return node;
}

/** The rows are made anew at each change, and the keyboard should not notice. */
function keepingFocus(list, redraw) {
  const { ariaLabel } = document.activeElement;
  const item = document.activeElement.closest("[data-item]")?.dataset.item;
  redraw();
  if (item) list.querySelector(`[data-item="${item}"] [aria-label="${ariaLabel}"]`)?.focus();
}

function row(item, index, count) {
  const isVideo = item.start !== null;
  const end = (frame, ariaLabel) =>
    h(
      "a.well",
      { href: watchItem(item, frame, { item: item.id }), ariaLabel },
      thumbnail(item.content, frame, 320),
    );
  const move = (name, label, position) =>
    iconButton(name, label, () => change(item, { position }), {
      disabled: position < 0 || position >= count,
    });
  const extent = isVideo
    ? `${length(item.end - item.start)} · ${counted(item.end_frame - item.start_frame, "frame")}`
    : "Picture";
  return h(
    "li",
    { "data-item": item.id },
    h(
      ".ends",
      {},
      isVideo
        ? [
            end(item.start_frame, "Watch from the in point"),
            end(item.end_frame - 1, "Watch at the out point"),
          ]
        : end(item.page ?? 0, "Open"),
    ),
    h(
      ".about",
      {},
      h("p.name", { title: item.path }, nameOf(item.path)),
      h(
        "p.faint",
        {},
        extent,
        item.page !== null && `, page ${item.page + 1}`,
        item.offline && " · offline",
      ),
      isVideo && h(".row.points", {}, point(item, "start", "In"), point(item, "end", "Out")),
    ),
    h(
      ".row",
      {},
      move("up", "Move up", index - 1),
      move("down", "Move down", index + 1),
      iconButton("close", "Remove", () => takeOut(item)),
    ),
  );
}

/** `side` is "start" or "end". */
function point(item, side, label) {
  const value = item[`${side}_timecode`];
  const set = (moment) =>
    change(item, { [side]: moment }).catch((error) => {
      input.value = value;
      throw error;
    });
  const nudge = (frames) => async () => {
    const { times } = (await details(item.content)).playback;
    await set(times[clamp(item[`${side}_frame`] + frames, 0, times.length - 1)]);
  };
  const input = h("input.timecode", {
    value,
    ariaLabel: `${label} point`,
    spellcheck: false,
    onchange: () => set(input.value),
  });
  return h(
    ".row.point",
    {},
    h("span.faint", {}, label),
    iconButton("back", `${label} one frame earlier`, nudge(-1)),
    input,
    iconButton("forward", `${label} one frame later`, nudge(1)),
  );
}
