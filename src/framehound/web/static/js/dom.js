// Building elements. Strings always become text, never markup.

/** h("a.chip.on", { href, onclick, "aria-label": name, style: { left: "5%" } }, ...children) */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  fill(node, ...children);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name === "style") Object.assign(node.style, value);
    else if (name.includes("-") || name === "list") node.setAttribute(name, value);
    else node[name] = value;
  }
  return node;
}

/** Replace a node's children. Lists are flattened, and what is false or empty is left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

export const percent = (share) => `${100 * share}%`;

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Where a pointer is in a node, as shares of its width and height. */
export function placeIn(node, event) {
  const box = node.getBoundingClientRect();
  return [
    clamp((event.clientX - box.left) / box.width, 0, 1),
    clamp((event.clientY - box.top) / box.height, 0, 1),
  ];
}

/** Call `move` with each place of a drag that starts on `node`, and then `end`. */
export function onDrag(node, { start, move, end }) {
  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    start?.(placeIn(node, event));
    move(placeIn(node, event));
  });
  node.addEventListener("pointermove", (event) => {
    if (node.hasPointerCapture(event.pointerId)) move(placeIn(node, event));
  });
  node.addEventListener("lostpointercapture", () => end?.());
}

/** Show a modal dialog, which a click beside it closes, and which then leaves the page. */
export function showDialog(dialog) {
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
