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

export const tools = h("aside.tools", { ariaLabel: "Colors, sketch, weights and filters" }, sections);

export function showTools(params) {
  TOOLS.forEach((tool, index) => {
    sections[index].open ||= tool.names.some((name) => params.has(name));
    tool.show(params);
  });
}

export function toolsButton() {
  const onclick = () => (button.ariaExpanded = String(tools.classList.toggle("opened")));
  const ariaExpanded = String(tools.classList.contains("opened"));
  const button = h("button.tools-button", { onclick, ariaExpanded }, icon("sliders"), "Refine");
  return button;
}
