// Where a still is from: the still beside the matched frame, with the matched region outlined.

import { activity } from "../activity.js";
import { watching } from "../address.js";
import { get, uploadPictureUrl } from "../api.js";
import { collect } from "../basket.js";
import { h } from "../dom.js";
import { counted, folderOf, nameOf } from "../format.js";
import { icon } from "../icons.js";
import { thumbnail } from "../parts/card.js";
import { isPartial, outline } from "../parts/region.js";
import { offlineNote, prose } from "../parts/states.js";
import { copy, toast } from "../parts/toast.js";

const MOST_OTHERS = 6;

export async function verdictOn(upload, scope) {
  const { found, matches, note } = await get(`/uploads/${upload.id}/locate`, scope);
  const yours = figure(
    "Your still",
    h(".shape", {}, h("img", { src: uploadPictureUrl(upload.id), alt: upload.name })),
  );
  if (!found) return h("section.verdict.missed", {}, yours, miss(matches[0], note));

  const [best, ...others] = matches;
  const picture = h(
    "a.shape",
    { href: watchMatch(best), ariaLabel: "The matched frame" },
    thumbnail(best.content, frameOf(best), 1280),
    isPartial(best.region) && outline(best.region),
  );
  const kind = best.timecode ? "frame" : "picture";
  return h(
    "section.verdict",
    {},
    yours,
    figure(`The matched ${kind}`, picture),
    finding(best, others),
  );
}

const frameOf = (match) => match.frame ?? match.page ?? 0;

const watchMatch = (match) =>
  watching({
    watch: match.content,
    frame: frameOf(match),
    box: isPartial(match.region) ? match.region.join() : null,
  });

function figure(text, shape) {
  const image = shape.querySelector("img");
  image.onload = () =>
    shape.style.setProperty("--aspect", image.naturalWidth / image.naturalHeight);
  return h("figure", {}, h(".well", {}, shape), h("figcaption", {}, text));
}

const placeOf = (match) => [nameOf(match.path), match.timecode].filter(Boolean).join(" at ");

function finding(match, others) {
  const { path, content, timecode, time, page } = match;
  const keep = async () => {
    await collect([{ content, start: time, page }]);
    toast(`Added the ${timecode ? "shot" : "picture"} to the basket.`);
  };
  const copyButton = h(
    "button.timecode.quiet",
    { title: "Copy the timecode", onclick: () => copy(timecode) },
    timecode,
    icon("copy"),
  );
  return h(
    ".finding",
    {},
    h("p.outcome.found", {}, icon("check"), "Found"),
    h("h2", { title: path }, nameOf(path)),
    h("p.faint.path", { title: path }, `in ${nameOf(folderOf(path))}`),
    timecode && copyButton,
    h("p.faint", {}, remarks(match).join(" · ")),
    match.offline && offlineNote(match.offline),
    h(
      ".row",
      {},
      h(
        "a.button.primary",
        { href: watchMatch(match) },
        icon(timecode ? "play" : "picture"),
        timecode ? "Open at this frame" : "Open",
      ),
      h("button", { onclick: keep }, icon("basket"), "Add to basket"),
    ),
    others.length && alsoIn(others),
  );
}

function remarks({ frame, page, first_frame, last_frame, region, mirrored, rotation }) {
  return [
    frame !== null && `Frame ${frame}`,
    page !== null && `Page ${page + 1}`,
    first_frame !== last_frame && `frames ${first_frame} to ${last_frame} fit as well`,
    isPartial(region) && "cropped",
    mirrored && "mirrored",
    rotation && `turned by ${rotation}°`,
  ].filter(Boolean);
}

function alsoIn(others) {
  const link = (match) =>
    h("li", {}, h("a", { href: watchMatch(match), title: match.path }, placeOf(match)));
  return h(
    "details.others",
    { open: others.length < MOST_OTHERS },
    h("summary", {}, `Also in ${counted(others.length, "other place")}`),
    h("ul", {}, others.map(link)),
  );
}

function miss(nearest, note) {
  return h(
    ".finding",
    {},
    h("p.outcome", {}, icon("close"), "Not found"),
    h("h2", {}, "No indexed frame or picture matches this still"),
    activity.value.indexing.running &&
      h("p.faint", {}, "Indexing is still running, so try again later."),
    note && h("p.faint", {}, prose(note)),
    nearest &&
      h(
        "p.faint",
        {},
        "Similar, but not the same: ",
        h("a", { href: watchMatch(nearest) }, placeOf(nearest)),
      ),
  );
}
