// The browser's storage, of which any use can be refused.

export class Store {
  #name;

  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  #attempt(use) {
    try {
      return use(window[this.#name]);
    } catch {
      return undefined;
    }
  }

  /** @param {string} start */
  keys(start) {
    return this.#attempt(Object.keys)?.filter((key) => key.startsWith(start)) ?? [];
  }

  /** @param {string} key */
  get(key) {
    return this.#attempt((storage) => storage.getItem(key));
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    return this.#attempt((storage) => (storage.setItem(key, value), true)) ?? false;
  }

  /** @param {string} key */
  remove(key) {
    this.#attempt((storage) => storage.removeItem(key));
  }
}
