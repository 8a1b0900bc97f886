// The start page and the list of videos: the library's files as they are.

import { isEmpty, status } from "../activity.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { clock, counted } from "../format.js";
import { coverCard } from "../parts/card.js";
import { columnCount, endless, grid, PAGE_SIZE } from "../parts/grid.js";
import { emptyLibrary, emptyState, growing } from "../parts/states.js";
import { toolsButton } from "../search/tools.js";
import { pageHead } from "./head.js";

const ROWS_OF_VIDEOS = 2;

const covers = async (query) => (await get("/files", { top: PAGE_SIZE, ...query })).map(coverCard);

const allFiles = (query) => endless(grid(), (offset) => covers({ ...query, offset }));

export async function homePage() {
  if (isEmpty()) return emptyLibrary();
  const [videos, pictures] = await Promise.all([
    status.value?.pictures ? covers({ kind: "video", top: ROWS_OF_VIDEOS * columnCount() }) : null,
    allFiles({ kind: status.value?.pictures ? "picture" : "video" }),
  ]);
  const held = status.value;
  const heading = (title, count, link) =>
    h("h2.section", {}, title, h("span.faint", {}, count.toLocaleString()), link);
  const allVideos = held.videos > videos?.length && h("a", { href: "#/videos" }, "Show all");
  const page = h(
    "div",
    {},
    h(
      ".query-bar",
      {},
      toolsButton(),
      h(
        "p.faint",
        {},
        "Type words, drop or paste a still or a clip, paint a sketch, or start from anything below.",
      ),
    ),
    videos?.length && [heading("Videos", held.videos, allVideos), grid(videos)],
    held.pictures ? heading("Pictures", held.pictures) : heading("Videos", held.videos),
    pictures,
  );
  return growing(page);
}

export async function videosPage() {
  if (isEmpty()) return emptyLibrary();
  const list = await allFiles({ kind: "video" });
  if (!list)
    return growing(
      emptyState("film", "No videos yet", "Add a folder with `framehound serve ~/Videos`"),
    );
  const { videos, shots, duration } = status.value;
  const note = [counted(videos, "video"), counted(shots, "shot"), clock(duration)].join(" · ");
  return growing(h("div", {}, pageHead("Videos", note), list));
}
