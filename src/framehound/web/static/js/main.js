// Puts the page together, and keeps it in step with the address.

import { keepPolling, status } from "./activity.js";
import { follow, here } from "./address.js";
import { loadBasket } from "./basket.js";
import { h } from "./dom.js";
import { header, markPage } from "./header.js";
import { onKeys, showShortcuts } from "./keys.js";
import { showFailure } from "./parts/toast.js";
import { showPlayer } from "./player/dialog.js";
import { focusSearch, showWords } from "./search/box.js";
import { acceptFiles } from "./search/intake.js";
import { showTools, tools } from "./search/tools.js";
import { restoreTheme } from "./theme.js";
import { refreshIfIdle, showPage, view } from "./view.js";

let previous = { player: {} };

function show(isReturn) {
  const now = here();
  const onlyPlayerChanged =
    now.page === previous.page && (now.player.watch || previous.player.watch);
  previous = now;
  showPlayer(now.player);
  if (onlyPlayerChanged) return;
  markPage(now.path);
  showWords(now.path === "/" ? now.params.get("q") : "");
  if (now.path === "/") showTools(now.params);
  showPage({ isReturn });
}

restoreTheme();
const skip = h("button.skip", { onclick: () => view.focus() }, "Skip to the results");
document.body.append(skip, header, h(".columns", {}, tools, view));
addEventListener("unhandledrejection", (event) => showFailure(event.reason));
onKeys(document.body, { "/": focusSearch, "?": showShortcuts });
acceptFiles();
await Promise.allSettled([keepPolling(), loadBasket()]);
status.watch(refreshIfIdle);
follow(show);
