// A value that several parts of the page show.

export class Shared {
  #watchers = new Set();

  constructor(value) {
    this.value = value;
  }

  set(value) {
    this.value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  /** Call `show` now and at each change, until `signal` is aborted. */
  watch(show, signal) {
    show(this.value);
    if (!signal?.aborted) this.#watchers.add(show);
    signal?.addEventListener("abort", () => this.#watchers.delete(show));
  }
}
