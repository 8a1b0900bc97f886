// What a clip was cut from: a timeline of its sources, and a card for each stretch.

import { get } from "../api.js";
import { collect } from "../basket.js";
import { h, percent } from "../dom.js";
import { counted, length, nameOf } from "../format.js";
import { icon } from "../icons.js";
import { card, watchItem } from "../parts/card.js";
import { grid } from "../parts/grid.js";
import { emptyState } from "../parts/states.js";
import { toast } from "../parts/toast.js";

const HUES = [65, 235, 155, 330, 200, 25, 290, 115];

export async function sourcesOf(upload, scope) {
  const stretches = await get(`/uploads/${upload.id}/trace`, scope);
  if (!stretches.length) {
    return emptyState(
      "film",
      "No source found",
      `No part of \`${upload.name}\` was cut from an indexed video`,
    );
  }
  const sources = [...new Set(stretches.map((stretch) => stretch.content))];
  const colorOf = ({ content }) =>
    `oklch(76% 0.12 ${HUES[sources.indexOf(content) % HUES.length]})`;
  const duration = stretches[0].query_duration;
  const traced = stretches.reduce((sum, each) => sum + each.query_end - each.query_start, 0);
  const keepAll = async () => {
    await collect(stretches);
    toast(`Added ${counted(stretches.length, "range")} to the basket.`);
  };
  return h(
    "section.sources",
    {},
    h(
      "header.page-head",
      {},
      h(
        "div",
        {},
        h("h2", {}, upload.name),
        h(
          "p.faint",
          {},
          `${length(traced)} of ${length(duration)} traced to ${counted(sources.length, "source")}`,
        ),
      ),
      h("button", { onclick: keepAll }, icon("basket"), "Add all to basket"),
    ),
    h(
      ".track",
      {},
      stretches.map((stretch, index) => block(stretch, index + 1, colorOf(stretch))),
    ),
    h(
      ".ruler.faint",
      {},
      [0, 0.25, 0.5, 0.75, 1].map((share) => h("span", {}, length(share * duration))),
    ),
    grid(stretches.map((stretch, index) => stretchCard(stretch, index + 1, colorOf(stretch)))),
  );
}

function block(stretch, number, background) {
  const { query_start, query_end, query_duration, path, timecode } = stretch;
  const [left, width] = [query_start, query_end - query_start].map((seconds) =>
    percent(seconds / query_duration),
  );
  const link = {
    href: watchItem(stretch, stretch.start_frame),
    title: `${nameOf(path)} at ${timecode}`,
  };
  return h(
    "a",
    { ...link, style: { left, width, background } },
    h("b", {}, String(number)),
    nameOf(path),
  );
}

function stretchCard(stretch, number, background) {
  const { speed, backward, mirrored, uncertainty, others } = stretch;
  const reasons = [
    `From ${stretch.timecode}`,
    Math.abs(speed - 1) > 0.02 && `${Math.round(100 * speed)}% speed`,
    backward && "backward",
    mirrored && "mirrored",
    uncertainty > 0.2 && `±${length(uncertainty)}`,
    others.length && `also in ${others.map((other) => nameOf(other.path)).join(", ")}`,
  ].filter(Boolean);
  const key_frame = Math.floor((stretch.start_frame + stretch.end_frame) / 2);
  const title = [h("b.number", { style: { background } }, String(number)), nameOf(stretch.path)];
  return card({ ...stretch, key_frame, reasons }, { title, note: "", size: 480 });
}
