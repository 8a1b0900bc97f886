// The query. It lives in the address, under the names that the API takes.

import { addressOf, go, here } from "../address.js";
import { parseRegion } from "../parts/region.js";

/** A copy of the present query: an empty one on other pages. */
export function query() {
  const { path, params } = here();
  return path === "/" ? params : new URLSearchParams();
}

/** Search with these parts replaced. A part is a text, a list of texts, or empty to drop it. */
export function refine(changes) {
  const params = query();
  for (const [name, values] of Object.entries(changes)) {
    params.delete(name);
    for (const value of [values].flat()) params.append(name, value ?? "");
  }
  if (!params.get("like") && !params.get("unlike")) params.delete("by");
  go(addressOf("/", params));
}

export const NO_EXAMPLES = { source: null, like: [], unlike: [] };

/** `side` is "like" or "unlike". An example is on one side only. */
export function feedBack(side, example) {
  const without = (name) =>
    query()
      .getAll(name)
      .filter((other) => other !== example);
  const sides = { like: without("like"), unlike: without("unlike") };
  sides[side].push(example);
  refine({ ...sides, source: null });
}

export const exampleOf = (id, frame, region) =>
  `${id}${frame === undefined ? "" : `@${frame}`}${region ? `~${region.join()}` : ""}`;

export function parseExample(text) {
  const [, id, frame, region] = text.match(/^([^@~]*)(?:@(\d+))?(?:~(.*))?/);
  return { id, frame, region: parseRegion(region), isUpload: id.startsWith("tmp-") };
}
