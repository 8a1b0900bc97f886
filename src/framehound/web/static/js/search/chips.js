// The parts of the query in a row, each with a button that removes it.

import { fileUrl, uploadPictureUrl } from "../api.js";
import { h, showDialog } from "../dom.js";
import { nameOf } from "../format.js";
import { icon, iconButton } from "../icons.js";
import { thumbnail } from "../parts/card.js";
import { outline, RegionPicker } from "../parts/region.js";
import { exampleOf, parseExample, refine } from "./query.js";
import { toolsButton } from "./tools.js";

const LABELS = {
  q: (words) => `“${words}”`,
  color: () => "Colors",
  sketch: () => "Sketch",
  where: (text) => text,
  by: () => "Weights",
  kind: (kind) => `Only ${kind}s`,
  file: () => "In one video",
  folder: (path) => `In ${nameOf(path)}`,
  min_duration: (seconds) => `At least ${seconds} s`,
  max_duration: (seconds) => `At most ${seconds} s`,
  after: (date) => `From ${date}`,
  before: (date) => `Before ${date}`,
  tag: (text) => `Tag: ${text}`,
  camera: (text) => `Camera: ${text}`,
  creator: (text) => `Creator: ${text}`,
};

export function queryBar(params) {
  const parts = [...params];
  const replacing =
    (name, value) =>
    (...others) => {
      const values = params.getAll(name).flatMap((each) => (each === value ? others : [each]));
      refine({ [name]: values, ...(value === params.get("source") && { source: null }) });
    };
  const examples = ["like", "unlike"].flatMap((side) => parts.filter(([name]) => name === side));
  const labeled = parts.filter(([name]) => Object.hasOwn(LABELS, name));
  return h(
    ".query-bar",
    {},
    toolsButton(),
    examples.map(([side, text]) => exampleChip(side, parseExample(text), replacing(side, text))),
    params.has("source") &&
      !params.has("like") &&
      textChip("Your clip", replacing("source", params.get("source"))),
    labeled.map(([name, value]) => textChip(LABELS[name](value), replacing(name, value))),
    h("a.button.quiet", { href: "#/" }, "Clear"),
  );
}

const textChip = (label, replace) =>
  h(
    "span.chip",
    {},
    h("span", {}, label),
    iconButton("close", `Remove ${label}`, () => replace()),
  );

function exampleChip(side, example, replace) {
  const { id, frame, region, isUpload } = example;
  const image = isUpload
    ? h("img", { src: uploadPictureUrl(id), alt: "" })
    : thumbnail(id, frame, 256);
  const label = `${side === "like" ? "More" : "Less"} like this example. Mark a region of it`;
  return h(
    `.example.${side}`,
    {},
    h(
      "button.shape",
      { title: label, ariaLabel: label, onclick: () => pickRegion(example, replace) },
      image,
      region && outline(region),
    ),
    h("span.side", {}, icon(side === "like" ? "more" : "less")),
    iconButton("close", "Remove this example", () => replace()),
  );
}

function pickRegion({ id, frame, region, isUpload }, replace) {
  const search = () => {
    dialog.close();
    replace(exampleOf(id, frame, picker.region));
  };
  const confirm = h("button.primary", { onclick: search });
  const picker = new RegionPicker({
    onChange: (marked) =>
      (confirm.textContent = marked ? "Search for this region" : "Search for the whole picture"),
    onEnter: search,
  });
  const image = h("img", {
    alt: "",
    src: isUpload ? uploadPictureUrl(id) : fileUrl(id, "still", { frame, size: 1280 }),
  });
  image.onerror = () => image.replaceWith(thumbnail(id, frame));
  const dialog = h(
    "dialog.region-dialog",
    { ariaLabel: "Mark a region" },
    h(
      "header",
      {},
      h("h2", {}, "Drag around what matters"),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h(".well", {}, h(".shape", {}, image, picker.node)),
    h(
      "footer",
      {},
      h("button.quiet", { onclick: () => picker.set(null) }, "Whole picture"),
      confirm,
    ),
  );
  showDialog(dialog);
  picker.set(region);
  picker.focus();
}
