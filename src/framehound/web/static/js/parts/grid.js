// Grids of cards: moved through with the arrow keys, and endless if need be.

import { fill, h } from "../dom.js";
import { arrows, onKeys } from "../keys.js";
import { failure, waiting } from "./states.js";

export const PAGE_SIZE = 60;

export function grid(cards = []) {
  const node = h(".grid", {}, cards);
  onKeys(node, arrows(moveFocus));
  return node;
}

/** How many cards fit side by side. */
export function columnCount() {
  const probe = document.querySelector("main").appendChild(grid());
  const count = getComputedStyle(probe).gridTemplateColumns.split(" ").length;
  probe.remove();
  return count;
}

/**
 * Append to `list` the nodes that `load(offset)` gives, and more as its end comes into view.
 * Resolves after the first page: to null, if that is empty.
 */
export async function endless(list, load) {
  const end = h(".end");
  const observer = new IntersectionObserver(
    (entries) => entries.at(-1).isIntersecting && loadMore(),
    { rootMargin: "800px" },
  );
  let offset = 0;

  async function loadPage() {
    const nodes = await load(offset);
    offset += nodes.length;
    list.append(...nodes);
    if (nodes.length) observer.observe(end);
  }

  async function loadMore() {
    observer.disconnect();
    fill(end, waiting());
    await loadPage().then(
      () => fill(end),
      (error) => fill(end, failure(error, loadMore)),
    );
  }

  await loadPage();
  return offset ? h("div", {}, list, end) : null;
}

/** Across goes through the cards in order, and down to the nearest of the next row. */
function moveFocus(across, down, event) {
  const links = [...document.querySelectorAll("main .card > a")];
  const from = event.target.closest(".card")?.querySelector("a");
  if (!from) return;
  const to = across ? links[links.indexOf(from) + across] : nearestInNextRow(links, from, down);
  to?.focus({ preventScroll: true });
  to?.scrollIntoView({ block: "nearest" });
}

function nearestInNextRow(links, from, down) {
  const origin = from.getBoundingClientRect();
  const distance = (link) => {
    const { left, top } = link.getBoundingClientRect();
    const ahead = (top - origin.top) * down;
    return ahead > 1 ? 1000 * Math.round(ahead) + Math.abs(left - origin.left) : Infinity;
  };
  const distances = links.map(distance);
  const least = distances.reduce((one, other) => Math.min(one, other));
  return least < Infinity ? links[distances.indexOf(least)] : null;
}
