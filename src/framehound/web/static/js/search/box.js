// The one search box.

import { meaning } from "../activity.js";
import { h } from "../dom.js";
import { icon, iconButton } from "../icons.js";
import { searchWithFiles } from "./intake.js";
import { NO_EXAMPLES, query, refine } from "./query.js";

const input = h("input", {
  type: "search",
  ariaLabel: "Search",
  autocomplete: "off",
  spellcheck: false,
});
const chooser = h("input", { type: "file", multiple: true, hidden: true });

export const searchBox = h(
  "form.search-box",
  { role: "search", onsubmit },
  icon("search"),
  input,
  iconButton("picture", "Search with a still or a clip", () => chooser.click()),
  chooser,
);

export const showWords = (words) => (input.value = words ?? "");

export function focusSearch() {
  input.focus();
  input.select();
}

/** New words start a new search, though with the same colors and filters. */
function onsubmit(event) {
  event.preventDefault();
  const q = input.value.trim();
  refine(q && q !== query().get("q") ? { q, ...NO_EXAMPLES } : { q });
}

chooser.onchange = () => {
  const files = [...chooser.files];
  chooser.value = "";
  return searchWithFiles(files);
};

input.onkeydown = (event) => {
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  document.querySelector("main .card > a")?.focus();
};

meaning.watch(({ available }) => {
  input.placeholder = `${available ? "Describe a picture" : "Type words"}, or drop a still or a clip`;
});
