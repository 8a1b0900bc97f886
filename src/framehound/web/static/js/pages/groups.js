// Groups of shots and pictures with similar colors, from the largest down.

import { isEmpty } from "../activity.js";
import { addressOf } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { counted } from "../format.js";
import { icon } from "../icons.js";
import { caption, card, thumbnail } from "../parts/card.js";
import { endless, grid, PAGE_SIZE } from "../parts/grid.js";
import { emptyLibrary } from "../parts/states.js";
import { pageHead } from "./head.js";

export async function groupsPage(params) {
  if (isEmpty()) return emptyLibrary();
  const below = params.has("id") ? Number(params.get("id")) : null;
  const groups = await get("/groups", { below });
  if (below === null) {
    return h(
      "div",
      {},
      pageHead("Groups", "Shots and pictures, gathered by their colors"),
      groupGrid(groups),
    );
  }
  const load = async (offset) =>
    (await get(`/groups/${below}/items`, { top: PAGE_SIZE, offset })).map((hit) => card(hit));
  const smaller = groups.filter((group) => group.id !== below);
  const size = groups.reduce((sum, group) => sum + group.size, 0);
  return h(
    "div",
    {},
    pageHead(
      `A group of ${size.toLocaleString()}`,
      "The most typical first",
      h("a.button", { href: "#/groups" }, icon("back"), "All groups"),
    ),
    smaller.length && [
      h("h2.section", {}, "Smaller groups"),
      groupGrid(smaller),
      h("h2.section", {}, "Everything in it"),
    ],
    await endless(grid(), load),
  );
}

function groupGrid(groups) {
  const groupCard = ({ id, size, subgroups, examples }) => {
    const mosaic = h(
      ".tile.mosaic",
      {},
      examples.map((hit) => thumbnail(hit.content, hit.key_frame ?? hit.page ?? 0)),
    );
    const text = caption(counted(size, "item"), subgroups && counted(subgroups, "group"));
    return h("article.card", {}, h("a", { href: addressOf("/groups", { id }) }, mosaic, text));
  };
  const node = grid(groups.map(groupCard));
  node.classList.add("large");
  return node;
}
