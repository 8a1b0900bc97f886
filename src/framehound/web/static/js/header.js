// The bar at the top: the search box, the pages, and the state of the server.

import { activity, status, trouble } from "./activity.js";
import { basket } from "./basket.js";
import { fill, h, percent } from "./dom.js";
import { iconButton } from "./icons.js";
import { showShortcuts } from "./keys.js";
import { prose } from "./parts/states.js";
import { searchBox } from "./search/box.js";
import { toggleTheme } from "./theme.js";

const basketCount = h("span.badge");
const libraryState = h("span.badge");
const banner = h(".banner", { role: "alert" });
const links = [
  h("a", { href: "#/videos" }, "Videos"),
  h("a", { href: "#/groups" }, "Groups"),
  h("a", { href: "#/duplicates" }, "Duplicates"),
  h("a", { href: "#/basket" }, "Basket", basketCount),
  h("a", { href: "#/library" }, "Library", libraryState),
];

export const header = h(
  "header.top",
  {},
  h(
    "a.brand",
    { href: "#/", ariaLabel: "Framehound" },
    h("img", { src: "/icon.svg", alt: "" }),
    h("span", {}, "Framehound"),
  ),
  searchBox,
  h("nav", {}, links),
  h(
    ".settings",
    {},
    iconButton("keys", "Keyboard shortcuts", showShortcuts),
    iconButton("theme", "Dark or light", toggleTheme),
  ),
  banner,
);

export function markPage(path) {
  for (const link of links) link.ariaCurrent = link.hash === `#${path}` ? "page" : null;
}

function showLibraryState({ indexing: { running, progress } }) {
  const problems = status.value?.problems.length;
  const share = progress?.total ? progress.done / progress.total : 0;
  fill(libraryState, running ? `${Math.floor(100 * share)}%` : problems && String(problems));
  libraryState.title = running ? "Indexing" : "Files with problems";
  libraryState.classList.toggle("plain", !running);
  header.style.setProperty("--indexed", percent(running ? share : 0));
}

activity.watch(showLibraryState);
status.watch(() => showLibraryState(activity.value));
basket.watch((items) => fill(basketCount, items.length && String(items.length)));
trouble.watch((text) => {
  if (banner.title !== (text ?? "")) fill(banner, text && prose(text)).title = text ?? "";
});
