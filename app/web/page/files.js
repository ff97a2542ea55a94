// The program's files lie in memory. Those in /kept, its settings and drafts, are in the browser's
// storage too, which tabs share. What it writes to /files is a download, and the latest scripts there
// are stored as well, for the list of recent files.
import { bytesOf } from "./parts.js";

const prefix = "moonscope:";
const mostScripts = 8;
const largestScript = 128 << 10;

/**
 * @param {string} name
 * @param {Blob} blob
 */
function download(name, blob) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class Files {
  #memory;
  #store;
  #locks;
  /** @type {Map<string, string>} the entries that memory has been filled from */
  #mirrored = new Map();

  /**
   * @param {MemoryFiles} memory
   * @param {import("./store.js").Store} store
   * @param {import("./locks.js").Locks} locks
   */
  constructor(memory, store, locks) {
    this.#memory = memory;
    this.#store = store;
    this.#locks = locks;
    memory.mkdirTree("/files");
    this.#mirror("/");
    // Another tab's script of the same name must not replace this one's.
    addEventListener("storage", () => this.#mirror("/kept/"));
  }

  /**
   * @param {string} path
   * @param {Bytes | string} bytes
   */
  put(path, bytes) {
    this.#memory.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#memory.writeFile(path, bytes, { canOwn: true });
  }

  /** @param {string} path */
  #forget(path) {
    this.#mirrored.delete(path);
    if (this.#memory.analyzePath(path).exists) this.#memory.unlink(path);
  }

  /**
   * An entry is the time of writing, a space, and a character for each byte.
   * @param {string} folder
   */
  #mirror(folder) {
    const stored = this.#store.keys(prefix + folder).map((key) => key.slice(prefix.length));
    for (const path of new Set([...stored, ...this.#mirrored.keys()])) {
      const entry = this.#store.get(prefix + path);
      if (!path.startsWith(folder) || entry === this.#mirrored.get(path)) continue;
      this.#forget(path);
      if (!entry) continue;
      this.put(path, bytesOf(entry.slice(entry.indexOf(" ") + 1)));
      this.#memory.utime(path, parseInt(entry), parseInt(entry));
      this.#mirrored.set(path, entry);
    }
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  #keep(path, bytes) {
    return this.#store.set(
      prefix + path,
      `${Date.now()} ${Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")}`,
    );
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  #addScript(path, bytes) {
    this.put(path, bytes);
    this.#store.remove(prefix + path);
    if (bytes.length <= largestScript) this.#keep(path, bytes);
    /** @param {string} key */
    const timeOf = (key) => parseInt(this.#store.get(key) ?? "0");
    const newestFirst = this.#store
      .keys(`${prefix}/files/`)
      .sort((one, other) => timeOf(other) - timeOf(one));
    for (const key of newestFirst.slice(mostScripts)) this.#store.remove(key);
  }

  /**
   * Empty, or why it failed.
   * @param {string} path
   * @param {Int8Array<ArrayBuffer>[]} pieces
   */
  write(path, pieces) {
    const whole = () => Uint8Array.from(pieces.flatMap((piece) => [...piece]));
    if (path.startsWith("/kept/")) {
      if (!this.#keep(path, whole()))
        return `the browser does not keep this page's data: ${this.#store.refusal}`;
      this.#mirror("/kept/");
      return "";
    }
    download(path.slice("/files/".length), new Blob(pieces, { type: "application/octet-stream" }));
    if (path.endsWith(".lua")) this.#addScript(path, whole());
    return "";
  }

  /** @param {string} path */
  remove(path) {
    this.#store.remove(prefix + path);
    this.#forget(path);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  move(from, to) {
    if (this.#keep(to, this.#memory.readFile(from))) this.remove(from);
  }

  /** @param {string} path */
  lock(path) {
    this.#mirror("/kept/");
    return this.#locks.lock(path);
  }

  /** @param {number} number */
  unlock(number) {
    this.#locks.unlock(number);
  }

  /**
   * Takes in what the user gave, and says which to open: a lesson's notes or a trace, or main.lua,
   * or the first. Large traces that were opened before give their memory back.
   * @param {File[]} given
   */
  async receive(given) {
    for (const name of this.#memory.readdir("/files")) {
      const replaced = given.some((file) => file.name === name);
      if (
        name.endsWith(".json") &&
        !replaced &&
        this.#memory.stat(`/files/${name}`).size > largestScript
      ) {
        this.#forget(`/files/${name}`);
      }
    }
    for (const file of given)
      this.#addScript(`/files/${file.name}`, new Uint8Array(await file.arrayBuffer()));
    const chosen =
      given.find((file) => file.name.endsWith(".json")) ??
      given.find((file) => file.name === "main.lua");
    return `/files/${(chosen ?? given[0]).name}`;
  }

  /**
   * What a script in this folder can require.
   * @param {string} folder
   */
  modulesIn(folder) {
    const names = folder
      ? this.#memory.readdir(folder).filter((name) => name.endsWith(".lua"))
      : [];
    return new Map(names.map((name) => [name, this.#memory.readFile(`${folder}/${name}`)]));
  }
}
