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

  /** Call `show` now and at each change. With a `node`, only until that has left the page. */
  watch(show, node) {
    let wasShown = false;
    const watcher = (value) => {
      if (wasShown && node && !node.isConnected) this.#watchers.delete(watcher);
      else show(value);
      wasShown ||= node?.isConnected;
    };
    this.#watchers.add(watcher);
    watcher(this.value);
  }
}
