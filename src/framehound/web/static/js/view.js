// The main area. A page stays until the next is ready, and Back finds it as it was left.

import { here } from "./address.js";
import { fill, h } from "./dom.js";
import { basketPage } from "./pages/basket.js";
import { duplicatesPage } from "./pages/duplicates.js";
import { homePage, videosPage } from "./pages/files.js";
import { groupsPage } from "./pages/groups.js";
import { libraryPage } from "./pages/library.js";
import { storyboardPage } from "./pages/storyboard.js";
import { emptyState, failure, waiting } from "./parts/states.js";
import { resultsPage } from "./search/results.js";
import { tools } from "./search/tools.js";

const MOST_KEPT = 10;
const SLOW_MS = 1200;
// Each takes its parameters, and a signal that is aborted when the user leaves it.
const PAGES = {
  "/": (params) => (params.size ? resultsPage(params) : homePage()),
  "/videos": (params) => (params.has("id") ? storyboardPage(params) : videosPage()),
  "/groups": groupsPage,
  "/duplicates": duplicatesPage,
  "/basket": basketPage,
  "/library": libraryPage,
};
const SELF_UPDATING = ["/basket", "/library"];

export const view = h("main", { tabIndex: -1 });

const kept = new Map();
let shown = null;
let visit = new AbortController();

export async function showPage({ isReturn = false, quietly = false } = {}) {
  const { path, params, page } = here();
  visit.abort();
  const { signal } = (visit = new AbortController());
  if (shown) shown.scroll = scrollY;
  // Only now, because the column's coming or going moves the page.
  tools.hidden = path !== "/";
  if (isReturn && kept.has(page)) return place(kept.get(page));

  view.ariaBusy = String(!quietly);
  const slow = setTimeout(() => !signal.aborted && !quietly && place({ node: waiting() }), SLOW_MS);
  const next = { scroll: quietly ? scrollY : 0 };
  try {
    next.node = await (PAGES[path] ?? missingPage)(params, signal);
    if (!SELF_UPDATING.includes(path)) keep(page, next);
  } catch (error) {
    next.node = failure(error, () => showPage());
  }
  clearTimeout(slow);
  if (!signal.aborted) place(next);
}

/** Show what has been indexed meanwhile, unless the user is busy with what is there. */
export function refreshIfIdle() {
  const isListing = view.querySelector("[data-grows]") && view.ariaBusy !== "true";
  const isInUse = scrollY > 0 || view.querySelector(":focus, .card:hover") || here().player.watch;
  if (isListing && !isInUse) showPage({ quietly: true });
}

function place(page) {
  const hadFocus = view.matches(":focus-within");
  shown = page;
  fill(view, page.node).ariaBusy = "false";
  scrollTo(0, page.scroll ?? 0);
  if (hadFocus) (view.querySelector(".card > a") ?? view).focus({ preventScroll: true });
  document.title = [view.querySelector("h1")?.textContent, "Framehound"]
    .filter(Boolean)
    .join(" · ");
  dispatchEvent(new Event("pageshown"));
}

function keep(address, page) {
  kept.delete(address);
  kept.set(address, page);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
}

const missingPage = () =>
  emptyState("alert", "There is no such page", h("a.button", { href: "#/" }, "Go to the start"));
