// The page of a search: the verdict on an upload first, then the ranked hits.

import { activity, isEmpty, meaning } from "../activity.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { card } from "../parts/card.js";
import { endless, grid, PAGE_SIZE } from "../parts/grid.js";
import { emptyLibrary, emptyState, growing, later, waiting } from "../parts/states.js";
import { queryBar } from "./chips.js";
import { refine } from "./query.js";
import { sourcesOf } from "./sources.js";
import { verdictOn } from "./verdict.js";

export async function resultsPage(params) {
  if (isEmpty()) return emptyLibrary();
  const title = h("h1.unseen", {}, params.get("q") ?? "Search");
  if (!params.has("source")) return h("div", {}, title, queryBar(params), await hits(params));

  const upload = await get(`/uploads/${encodeURIComponent(params.get("source"))}`);
  const scope = { file: params.get("file"), folder: params.get("folder") };
  const answer =
    upload.kind === "picture"
      ? later(() => verdictOn(upload, scope), waiting("Looking for its source…", []))
      : later(() => sourcesOf(upload, scope), waiting("Tracing its sources…", ["trace"]));
  const findAlike = h(
    "button",
    { onclick: () => refine({ like: upload.id }) },
    "Find shots that look like this clip",
  );
  const alike = params.has("like") ? later(() => hits(params)) : findAlike;
  return h(
    "div",
    {},
    title,
    queryBar(params),
    h(".answer", {}, answer),
    h("h2.section", {}, "Look-alikes"),
    alike,
  );
}

async function hits(params) {
  const load = async (offset) => {
    const page = new URLSearchParams([...params, ["top", PAGE_SIZE], ["offset", offset]]);
    page.delete("source");
    return (await get("/search", page)).map((hit) => card(hit));
  };
  return (await endless(grid(), load)) ?? nothingFound(params);
}

function nothingFound(params) {
  const lacksMeaning = params.has("q") && !meaning.value.available;
  const state = emptyState(
    "search",
    "Nothing found",
    params.size > 1 && "Every part of the query must hold. Try removing one",
    lacksMeaning && "Words are looked up in file names, tags, subtitles and metadata",
    lacksMeaning && meaning.value.advice,
    activity.value.indexing.running && "Indexing is still running, so more may turn up",
  );
  return growing(state);
}
