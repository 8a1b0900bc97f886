// Showing, adding and removing a file's tags.

import { addressOf } from "../address.js";
import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { iconButton } from "../icons.js";

/** The tags of a whole file, or of one `range` of it at a time: `{ start, end }` in seconds. */
export class TagEditor {
  #path;
  #tags = [];
  #range;
  #list = h(".chips");
  #input;

  constructor(content, label, range = null) {
    this.#path = `/files/${content}/tags`;
    this.#range = range;
    const suggestions = h("datalist", { id: `keywords-${crypto.randomUUID()}` });
    const suggest = async () =>
      fill(
        suggestions,
        (await api.get("/keywords")).map((value) => h("option", { value })),
      );
    this.#input = h("input", {
      placeholder: label,
      ariaLabel: label,
      list: suggestions.id,
      onfocus: suggest,
    });
    const onsubmit = (event) => {
      event.preventDefault();
      return this.#add();
    };
    this.node = h("form.tags", { onsubmit }, this.#list, this.#input, suggestions);
    api.get(this.#path).then((tags) => this.#show(tags));
  }

  set range(range) {
    this.#range = range;
    this.#show(this.#tags);
  }

  focus() {
    this.#input.focus();
  }

  async #add() {
    const text = this.#input.value.trim();
    if (!text) return;
    this.#show(await api.post(this.#path, { text, ...this.#range }));
    this.#input.value = "";
  }

  #show(tags) {
    this.#tags = tags;
    const range = this.#range;
    const applies = ({ start, end }) =>
      range
        ? start !== null && start < range.end - 1e-4 && range.start + 1e-4 < end
        : start === null;
    const distinct = new Map(tags.filter(applies).map((tag) => [tag.text, tag]));
    fill(
      this.#list,
      [...distinct.values()].map((tag) => this.#chip(tag)),
    );
  }

  #chip({ text, field }) {
    const remove = async () => {
      this.#show(await api.remove(this.#path, { text, ...this.#range }));
      this.focus();
    };
    const link = h(
      "a",
      { href: addressOf("/", { tag: text }) },
      field === "tag" ? text : `${field}: ${text}`,
    );
    return h("span.chip", {}, link, iconButton("close", `Remove ${text}`, remove));
  }
}
