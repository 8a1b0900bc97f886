// The panel beside the results. A narrow window shows it on request.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { colorTool } from "./colors.js";
import { filterTool } from "./filters.js";
import { sketchTool } from "./sketch.js";
import { weightTool } from "./weights.js";

// Each has a `title`, a `node`, the `names` of its parts of the query, and `show(params)`.
const TOOLS = [colorTool, sketchTool, weightTool, filterTool];

const sections = TOOLS.map(({ title, node }, index) =>
  h("details", { open: index < 2 }, h("summary", {}, title), node),
);

export const tools = h(
  "aside.tools",
  { ariaLabel: "Colors, sketch, weights and filters" },
  sections,
);

// An error page has no button that would close the sheet.
addEventListener("pageshown", () => {
  const button = document.querySelector(".tools-button");
  if (button) button.ariaExpanded = String(tools.classList.contains("opened"));
  else if (!document.querySelector("main > .waiting")) tools.classList.remove("opened");
});

export function showTools(params) {
  TOOLS.forEach((tool, index) => {
    sections[index].open ||= tool.names.some((name) => params.has(name));
    tool.show(params);
  });
}

export function toolsButton() {
  const onclick = () => (button.ariaExpanded = String(tools.classList.toggle("opened")));
  const button = h("button.tools-button", { onclick }, icon("sliders"), "Refine");
  return button;
}
