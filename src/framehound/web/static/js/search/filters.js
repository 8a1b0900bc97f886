// Conditions that every hit must meet.

import { status } from "../activity.js";
import { fill, h } from "../dom.js";
import { nameOf } from "../format.js";
import { refine } from "./query.js";

const KINDS = { "": "Everything", picture: "Pictures", shot: "Shots", transition: "Transitions" };

const option = (value, text) => h("option", { value, title: value }, text);
const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
const input = (name, type, more) => h("input", { name, type, ...more });
const seconds = (name) => input(name, "number", { min: 0, step: "any", placeholder: "seconds" });

const folders = h("select", { name: "folder" });
const node = h(
  "form.tool",
  {
    onchange: ({ target }) => refine({ [target.name]: target.value.trim() }),
    onsubmit: () => false,
  },
  field(
    "Show",
    h(
      "select",
      { name: "kind" },
      Object.entries(KINDS).map((kind) => option(...kind)),
    ),
  ),
  field("Folder", folders),
  h(
    ".pair",
    {},
    field("At least", seconds("min_duration")),
    field("At most", seconds("max_duration")),
  ),
  field("Taken from", input("after", "text", { placeholder: "2019 or 2019-06-30" })),
  field("Taken before", input("before", "text")),
  field("Tag", input("tag", "text")),
  h(
    ".pair",
    {},
    field("Camera", input("camera", "text")),
    field("Creator", input("creator", "text")),
  ),
);

export const filterTool = {
  title: "Filters",
  names: [...node.elements].map((control) => control.name),
  node,
  show(params) {
    listFolders(params.get("folder"));
    for (const control of node.elements) control.value = params.get(control.name) ?? "";
  },
};

function listFolders(chosen) {
  const paths = new Set([...(status.value?.roots ?? []), chosen].filter(Boolean));
  fill(
    folders,
    option("", "All folders"),
    [...paths].map((path) => option(path, nameOf(path) || path)),
  );
  folders.value = chosen ?? "";
}

status.watch(() => listFolders(folders.value));
