// The basket's items, and the changes to them.

import * as api from "./api.js";
import { toast } from "./parts/toast.js";
import { Shared } from "./shared.js";

export const basket = new Shared([]);

export const loadBasket = async () => basket.set(await api.get("/basket"));

/** The basket's own copy of an item, if it has one. */
export const collected = (item) =>
  basket.value.find(
    (each) =>
      each.content === item.content &&
      each.page === (item.page ?? null) &&
      each.start_frame === (item.start_frame ?? null) &&
      each.end_frame === (item.end_frame ?? null),
  );

const add = ({ content, start, end, page }) => api.post("/basket", { content, start, end, page });

export async function collect(items) {
  for (const item of items) await add(item);
  await loadBasket();
}

export async function toggleCollected(item) {
  const own = collected(item);
  if (own) return takeOut(own);
  await collect([item]);
  toast("Added to the basket.");
}

export async function change(item, changes) {
  basket.set(await api.patch(`/basket/${item.id}`, changes));
}

export async function takeOut(item) {
  const position = basket.value.findIndex((each) => each.id === item.id);
  await api.remove(`/basket/${item.id}`);
  await loadBasket();
  toast("Removed from the basket.", { undo: async () => change(await add(item), { position }) });
}

export async function emptyBasket() {
  const items = basket.value;
  await api.remove("/basket");
  await loadBasket();
  toast("Emptied the basket.", { undo: () => collect(items) });
}
