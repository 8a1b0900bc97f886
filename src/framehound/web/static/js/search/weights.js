// How much each family of descriptors counts when examples are compared.

import { meaning } from "../activity.js";
import { h } from "../dom.js";
import { refine } from "./query.js";

const STARTING_WEIGHTS = { color: 1, texture: 1, layout: 1, shape: 0, meaning: 0 };

const sliders = Object.keys(STARTING_WEIGHTS).map((name) =>
  h("input", { type: "range", name, min: 0, max: 2, step: 0.25, onchange: search }),
);
const labels = sliders.map((slider) => h("label.weight", {}, slider.name, slider));
const reset = h("button.quiet", { onclick: () => refine({ by: null }) }, "Back to automatic");
const note = h("p.faint");
const node = h("fieldset.tool", {}, labels, note, reset);

export const weightTool = {
  title: "Weights",
  names: ["by", "like", "unlike"],
  node,
  show(params) {
    const by = params.get("by");
    const given = by && Object.fromEntries(by.split(",").map((part) => [...part.split("="), 1]));
    const automatic = { ...STARTING_WEIGHTS, meaning: meaning.value.available ? 2 : 0 };
    for (const slider of sliders) slider.value = (given ?? automatic)[slider.name] ?? 0;
    node.disabled = !params.has("like") && !params.has("unlike");
    node.classList.toggle("automatic", !by);
    note.textContent = node.disabled
      ? "Choose “More like this” on a result first."
      : "Automatic, until you move one.";
    [note.hidden, reset.hidden] = [Boolean(by), !by];
    labels.at(-1).hidden = !meaning.value.available;
  },
};

function search() {
  const used = sliders.filter((slider) => slider.value > 0);
  refine({ by: used.map(({ name, value }) => `${name}=${value}`).join() });
}
