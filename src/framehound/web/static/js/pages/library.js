// The library: progress, what it holds, offline files, and each problem with its reason.

import { activity, loadStatus, meaning, status } from "../activity.js";
import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { clock, counted, folderOf, nameOf, progressText, sentence, size } from "../format.js";
import { icon } from "../icons.js";
import { endless, PAGE_SIZE } from "../parts/grid.js";
import { later, prose } from "../parts/states.js";
import { pageHead } from "./head.js";

export async function libraryPage(params, signal) {
  await loadStatus();
  const onclick = async () => activity.set({ ...activity.value, indexing: await post("/index") });
  const refresh = h("button", { onclick }, icon("refresh"), "Refresh");
  const [progress, holdings] = [h(".panel.indexing", { role: "status" }), h("div")];
  const node = h(
    ".narrow",
    {},
    pageHead("Library", status.value.library, refresh),
    progress,
    holdings,
  );
  let shown;
  activity.watch(({ indexing }) => {
    refresh.disabled = indexing.running;
    if (shown !== JSON.stringify(indexing)) fill(progress, indexingState(indexing));
    shown = JSON.stringify(indexing);
  }, signal);
  status.watch(
    (held) => fill(holdings, figures(held), folders(held), problems(held), offline(held)),
    signal,
  );
  return node;
}

function indexingState({ running, progress, report, error }) {
  if (running) {
    const bar = h("progress", progress?.total ? { max: progress.total, value: progress.done } : {});
    return [h("p", {}, progress ? progressText(progress) : "Looking for files…"), bar];
  }
  if (!report)
    return h("p.notice", {}, icon("alert"), h("span", {}, prose(error ?? "indexing has not run")));
  const counts = {
    new: report.analyzed,
    "moved or copied": report.recognized,
    unchanged: report.unchanged,
    deleted: report.deleted,
  };
  const changes = Object.entries(counts)
    .filter(([, count]) => count)
    .map(([what, count]) => `${count.toLocaleString()} ${what}`);
  return h("p.row", {}, icon("check"), "Up to date", h("span.faint", {}, changes.join(" · ")));
}

function figures({ videos, duration, shots, pictures }) {
  const values = { Videos: videos, Footage: clock(duration), Shots: shots, Pictures: pictures };
  const figure = ([name, value]) =>
    h(".panel", {}, h("dt.faint", {}, name), h("dd", {}, value.toLocaleString()));
  return h("dl.figures", {}, Object.entries(values).map(figure));
}

const heading = (title, count) =>
  h("h2.section", {}, title, h("span.faint", {}, count.toLocaleString()));

const fileRow = (path, text) =>
  h(
    "li",
    {},
    h("p", {}, h("b", {}, nameOf(path)), " ", h("span.faint", {}, folderOf(path))),
    text && h("p", {}, text),
  );

function folders({ roots }) {
  const limit = `Stills and clips to search with may have up to ${size(activity.value.upload_limit)}`;
  const hints = [
    "Add one with `framehound serve FOLDER`, and remove one with `framehound forget FOLDER`",
    meaning.value.advice,
    limit,
  ];
  return [
    heading("Folders", roots.length),
    roots.length &&
      h(
        "ul.panel.listing",
        {},
        roots.map((root) => fileRow(root)),
      ),
    h(
      ".hints",
      {},
      hints.filter(Boolean).map((hint) => h("p.faint", {}, prose(hint))),
    ),
  ];
}

function problems(held) {
  const some = (offset) =>
    held.problems
      .slice(offset, offset + PAGE_SIZE)
      .map(({ path, reason }) => fileRow(path, sentence(reason)));
  return [
    heading("Problems", held.problems.length),
    listing(held.problems.length, some, "Every file could be read."),
  ];
}

function offline(held) {
  const some = async (offset) =>
    (await get("/files", { only_offline: true, top: PAGE_SIZE, offset })).map(({ path }) =>
      fileRow(path),
    );
  return [
    heading("Offline", held.offline),
    held.offline &&
      h(
        "p.faint.hints",
        {},
        `${counted(held.offline, "file")} on absent drives can be searched, but not played.`,
      ),
    listing(held.offline, some, "Every file is within reach."),
  ];
}

const listing = (count, load, ifNone) =>
  count ? later(() => endless(h("ul.panel.listing"), load)) : h("p.faint", {}, ifNone);
