// Going from one result to the next without leaving the player.

import { go } from "../address.js";
import { iconButton } from "../icons.js";

/** The results before and after the one that the address names now. */
export function neighborsOfResult() {
  const links = [...document.querySelectorAll("main .card > a[href*='watch=']")];
  const index = links.findIndex((link) => link.hash === location.hash);
  const step = (name, label, link) => {
    const open = () => link && go(link.hash, { replace: true });
    return [open, iconButton(name, label, open, { disabled: !link, hidden: index < 0 })];
  };
  const [previous, backButton] = step("back", "Previous result", index > 0 && links[index - 1]);
  const [next, nextButton] = step("forward", "Next result", index >= 0 && links[index + 1]);
  return { own: links[index], previous, next, buttons: [backButton, nextButton] };
}
