// One shot, picture or video in a grid.

import { addressOf, watching } from "../address.js";
import { fileUrl } from "../api.js";
import { basket, collected, toggleCollected } from "../basket.js";
import { h } from "../dom.js";
import { clock, counted, length, nameOf } from "../format.js";
import { icon, iconButton } from "../icons.js";
import { onKeys } from "../keys.js";
import { exampleOf, feedBack } from "../search/query.js";
import { outline } from "./region.js";
import { scrubOnHover } from "./scrub.js";

const TRANSITIONS = ["dissolve", "fade", "wipe"];

const basketButtons = new WeakMap();

/** The stored thumbnail, or with a `size` that very frame, if the file can be read. */
export function thumbnail(content, frame, size) {
  const stored = fileUrl(content, "thumbnail", { frame });
  const image = h("img", { alt: "", loading: "lazy", draggable: false });
  if (size) image.addEventListener("error", () => (image.src = stored), { once: true });
  image.src = size ? fileUrl(content, "still", { frame, size }) : stored;
  return image;
}

/** The address at which the player shows an item: anything with a content and perhaps frames. */
export function watchItem(item, frame, more = {}) {
  const range = item.end_frame && `${item.start_frame}-${item.end_frame}`;
  return watching({ watch: item.content, frame, range, box: item.region?.join(), ...more });
}

/** `item` has the fields of a search hit. `size` asks for its exact key frame. */
export function card(item, { title = nameOf(item.path), note = noteOn(item), size } = {}) {
  const frame = item.key_frame ?? item.page ?? 0;
  const isVideo = Boolean(item.end_frame);
  // Words are heard from their start.
  const opensAt = isVideo && item.reasons?.length ? item.start_frame : frame;
  const picture = tile(thumbnail(item.content, frame, size), item.region, [
    item.offline && h("span.flag", { title: `Connect ${item.offline}` }, icon("plug"), "Offline"),
    isVideo && h("span.length", {}, length(item.end - item.start)),
  ]);
  if (isVideo && !item.offline) scrubOnHover(picture, item);

  const example = exampleOf(item.content, frame);
  const more = () => feedBack("like", example);
  const less = () => feedBack("unlike", example);
  const keep = () => toggleCollected(item);
  const keepButton = iconButton("basket", "Basket", keep, { tabIndex: -1 });
  basketButtons.set(keepButton, item);
  markCollected(keepButton);
  const node = h(
    "article.card",
    { "data-content": item.content, "data-frame": frame },
    h(
      "a",
      { href: watchItem(item, opensAt), title: item.path },
      picture,
      caption(title, note),
      reasons(item),
    ),
    h(
      ".actions",
      {},
      iconButton("more", "More like this", more, { tabIndex: -1 }),
      iconButton("less", "Less like this", less, { tabIndex: -1 }),
      keepButton,
    ),
  );
  onKeys(node, { m: more, l: less, b: keep });
  return node;
}

/** A whole file. A video leads to its storyboard. */
export function coverCard(cover) {
  const { content, path, frame, frames } = cover;
  if (cover.kind === "picture") {
    const offline = cover.offline && "its drive";
    return card({ content, path, offline, page: frames > 1 ? frame : null });
  }
  const picture = tile(thumbnail(content, frame), null, [
    cover.offline && h("span.flag", {}, icon("plug"), "Offline"),
    h("span.length", {}, length(cover.duration)),
  ]);
  if (!cover.offline) scrubOnHover(picture, { content, start_frame: 0, end_frame: frames });
  const link = { href: addressOf("/videos", { id: content }), title: path };
  return h(
    "article.card",
    {},
    h("a", link, picture, caption(nameOf(path), counted(cover.shots, "shot"))),
  );
}

export const caption = (title, note) =>
  h(".caption", {}, h("span.name", {}, title), note && h("span.note", {}, note));

/** A picture fills its tile, unless that would cut off much of it, or its `region`. */
function tile(image, region, labels) {
  const shape = h(".shape", {}, image, region && outline(region));
  const node = h(".tile", {}, shape, labels);
  image.addEventListener("load", () => {
    const aspect = image.naturalWidth / image.naturalHeight;
    node.style.setProperty("--aspect", aspect);
    node.classList.toggle("whole", Boolean(region) || aspect < 1.25 || aspect > 2.5);
  });
  return node;
}

function noteOn(item) {
  if (item.end_frame) {
    return [TRANSITIONS.includes(item.kind) && item.kind, clock(item.start)]
      .filter(Boolean)
      .join(" at ");
  }
  return Number.isInteger(item.page) && `page ${item.page + 1}`;
}

const reasons = (item) => item.reasons?.length && h("p.reasons", {}, item.reasons.join(" · "));

function markCollected(button) {
  button.ariaPressed = String(Boolean(collected(basketButtons.get(button))));
}

function markAllCollected() {
  document.querySelectorAll(".card [aria-pressed]").forEach(markCollected);
}

basket.watch(markAllCollected);
addEventListener("pageshown", markAllCollected);
