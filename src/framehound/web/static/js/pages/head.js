// The top of a page.

import { h } from "../dom.js";

export const pageHead = (title, note, ...actions) =>
  h(
    "header.page-head",
    {},
    h("div", {}, h("h1", {}, title), note && h("p.faint", {}, note)),
    h(".row", {}, actions),
  );
