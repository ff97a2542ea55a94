// Locks that last as long as their tab, also if it crashes.
//
// A lock is an entry that names its tab. Each tab keeps a database of that name open, so a request to
// delete it succeeds once the tab has gone. Web Locks would do the same, but not on a plain http site.

const prefix = "moonscope-lock:";

export class Locks {
  #tab = `moonscope-tab-${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;
  /** @type {(string | undefined)[]} */
  #held = [];
  #watched = new Set([this.#tab]);
  #store;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    // The entries go at once, so that a reload finds its own draft free.
    addEventListener("pagehide", () => this.#release(this.#tab));
  }

  /** Resolves once the locks of tabs that have gone are free, or there is no telling. */
  async open() {
    const patience = new Promise((resolve) => setTimeout(resolve, 300));
    const tabs = this.#store.keys(prefix).map((key) => this.#store.get(key) ?? "");
    await Promise.race([
      patience,
      Promise.allSettled([this.#announce(), ...tabs.map((tab) => this.#watch(tab))]),
    ]);
  }

  #announce() {
    return new Promise((resolve) => {
      const request = indexedDB.open(this.#tab);
      request.onerror = request.onsuccess = resolve;
      // The listener keeps the connection from being collected.
      addEventListener("pagehide", () => {
        request.result?.close();
        indexedDB.deleteDatabase(this.#tab);
      });
    });
  }

  /** @param {string} tab */
  async #watch(tab) {
    if (this.#watched.has(tab)) return;
    this.#watched.add(tab);
    await new Promise((resolve) => {
      const request = indexedDB.deleteDatabase(tab);
      request.onerror = request.onblocked = resolve;
      request.onsuccess = () => resolve(this.#release(tab));
    });
  }

  /** @param {string} tab */
  #release(tab) {
    for (const key of this.#store.keys(prefix)) {
      if (this.#store.get(key) === tab) this.#store.remove(key);
    }
  }

  /**
   * A number to unlock it by, or -1 if it is held.
   * @param {string} name
   */
  lock(name) {
    const holder = this.#store.get(prefix + name);
    if (holder) this.#watch(holder).catch(console.warn);
    if (holder || this.#held.includes(name)) return -1;
    this.#store.set(prefix + name, this.#tab);
    return this.#held.push(name) - 1;
  }

  /** @param {number} number */
  unlock(number) {
    if (number < 0) return;
    this.#store.remove(prefix + this.#held[number]);
    this.#held[number] = undefined;
  }
}
