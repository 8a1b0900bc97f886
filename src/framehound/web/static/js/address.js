// The address holds the page, its query and the open player, so Back and bookmarks work.

import { withQuery } from "./api.js";

const PLAYER = ["watch", "frame", "range", "box", "item"];

/** `params` are the page's own, and `player` those of the player above it. */
export function here() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const pairs = [...new URLSearchParams(query)];
  const params = new URLSearchParams(pairs.filter(([name]) => !PLAYER.includes(name)));
  const player = Object.fromEntries(pairs.filter(([name]) => PLAYER.includes(name)));
  return { path: path || "/", params, player, page: addressOf(path || "/", params) };
}

export const addressOf = (path, query) => `#${withQuery(path, query)}`;

/** The present page with the player above it. */
export function watching(player) {
  const { path, params } = here();
  for (const [name, value] of Object.entries(player)) params.set(name, value ?? "");
  return addressOf(path, params);
}

export function go(address, { replace = false } = {}) {
  const state = replace ? history.state : { from: here().page };
  history[replace || address === location.hash ? "replaceState" : "pushState"](state, "", address);
  dispatchEvent(new Event("navigated"));
}

/** Change the address alone, as the player does while it moves. */
export const rewrite = (address) => history.replaceState(history.state, "", address);

/** Step back if the player was opened from this page, so that Back does not reopen it. */
export function leavePlayer() {
  if (history.state?.from === here().page) history.back();
  else go(here().page, { replace: true });
}

/** Call `show` now and at every change, with whether it came from Back or Forward. */
export function follow(show) {
  history.scrollRestoration = "manual";
  history.replaceState(history.state, "", `/${location.hash}`); // The cookie has the token now.
  addEventListener("navigated", () => show(false));
  addEventListener("popstate", () => show(true));
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href"));
  });
  show(false);
}
