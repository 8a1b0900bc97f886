// A picture, or the pages of a TIFF.

import { rewrite, watching } from "../address.js";
import { basket, collected, toggleCollected } from "../basket.js";
import { clamp, fill, h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { onKeys } from "../keys.js";
import { TagEditor } from "../parts/tags.js";
import { facts, reachNote, section } from "./facts.js";
import { Stage } from "./stage.js";

export function picturePlayer(file, wanted, { dialog, signal, neighbors }) {
  const stage = new Stage(file, wanted);
  const tags = new TagEditor(file.content, "Add a tag");
  const hasPages = file.frames > 1;
  const item = () => ({ content: file.content, page: hasPages ? stage.frame : null });
  const keep = () => toggleCollected(item());
  const keepButton = h("button", { onclick: keep });
  const pageNumber = h("span");

  const label = () =>
    fill(keepButton, icon("basket"), collected(item()) ? "Remove from basket" : "Add to basket");
  const turn = (pages) => {
    stage.show(clamp(stage.frame + pages, 0, file.frames - 1));
    pageNumber.textContent = `Page ${stage.frame + 1} of ${file.frames}`;
    if (pages) rewrite(watching({ watch: file.content, frame: stage.frame }));
    label();
  };
  const [back, forward] = [() => turn(-1), () => turn(1)];
  turn(0);
  basket.watch(label, signal);
  onKeys(dialog, {
    ArrowLeft: hasPages ? back : neighbors.previous,
    ArrowRight: hasPages ? forward : neighbors.next,
    b: keep,
    m: () => stage.searchLike(),
    r: () => stage.picker.focus(),
    t: () => tags.focus(),
  });

  const pager = h(
    ".transport.pager",
    {},
    iconButton("back", "Previous page", back),
    pageNumber,
    iconButton("forward", "Next page", forward),
  );
  return [
    h(".screen", {}, stage.node, hasPages && pager),
    h(
      "aside",
      {},
      reachNote(file),
      h(".stack", {}, stage.likeButton, stage.regionButton, keepButton),
      section("Tags", tags.node),
      section("File", facts(file)),
    ),
  ];
}
