// Exporting the basket.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { prose, waiting } from "../parts/states.js";

const FORMATS = {
  "EDL (CMX 3600)": { format: "edl" },
  OpenTimelineIO: { format: "otio" },
  FCPXML: { format: "fcpxml" },
  CSV: { format: "csv" },
  "Clips (H.264)": { format: "clips", codec: "h264" },
  "Clips (ProRes)": { format: "clips", codec: "prores" },
};

export function exportBar() {
  const format = h(
    "select",
    {},
    Object.keys(FORMATS).map((name) => h("option", {}, name)),
  );
  const handles = h("input", {
    type: "number",
    min: 0,
    value: 0,
    title: "Frames to add before and after each range",
  });
  const button = h("button.primary", {}, icon("download"), "Export");
  const outcome = h(".outcome-notes", { role: "status" });
  const notice = (text) => h("p.notice", {}, icon("alert"), h("span", {}, prose(text)));

  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    fill(outcome, waiting("Exporting…", ["export_basket"]));
    try {
      const { id, name, notes } = await post("/exports", {
        ...FORMATS[format.value],
        handles: Number(handles.value),
      });
      h("a", { href: `/api/exports/${id}`, download: name }).click();
      fill(outcome, notes.map(notice));
    } catch (error) {
      fill(outcome, notice(error.message));
    }
    button.disabled = false;
  }

  const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
  return h(
    "form.export-bar",
    { onsubmit },
    field("Format", format),
    field("Handles, in frames", handles),
    button,
    outcome,
  );
}
