// Short messages that go away by themselves.

import { fill, h } from "../dom.js";
import { prose } from "./states.js";

const node = h(".toast", { role: "status", popover: "manual" });
let timer;

export function toast(text, { undo, seconds = undo ? 8 : 2.5 } = {}) {
  const undoNow = () => {
    hideToast();
    return undo();
  };
  fill(node, h("span", {}, prose(text)), undo && h("button.quiet", { onclick: undoNow }, "Undo"));
  // Outside an open dialog, it could be neither pressed nor read out.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(node);
  node.showPopover();
  clearTimeout(timer);
  timer = setTimeout(hideToast, 1000 * seconds);
}

export const hideToast = () => node.remove();

export const showFailure = (error) => toast(error.message, { seconds: 8 });

export async function copy(text) {
  await navigator.clipboard.writeText(text);
  toast(`Copied \`${text}\`.`);
}
