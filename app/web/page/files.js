// The program's files lie in memory. Those in /kept, its settings and drafts, are in the browser's
// storage too, which tabs share. Files that the user gives together get a folder of their own in
// /files, and the latest few folders are stored as well. What is written there is a download.
import { bytesOf } from "./parts.js";

const prefix = "moonscope:";
/** @type {Record<string, string>} */
const refusals = {
  en: "The browser's storage is full or turned off, so edits and settings are not kept. Save your script.",
  zh: "浏览器的存储已满或被关闭，修改和设置无法保留。请保存你的脚本。",
};
const mostFolders = 8;
const largestFolder = 128 << 10;

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));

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
  /** @type {Map<string, string>} the stored texts that memory has been filled from */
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
    this.refresh();
  }

  /**
   * @param {string} path
   * @param {Bytes | string} bytes
   */
  put(path, bytes) {
    this.#memory.mkdirTree(folderOf(path));
    this.#memory.writeFile(path, bytes, { canOwn: true });
  }

  /** @param {string} path */
  #forget(path) {
    this.#mirrored.delete(path);
    if (this.#memory.analyzePath(path).exists) this.#memory.unlink(path);
  }

  /**
   * Takes in what other tabs have stored. An entry is the time of writing, a space, and a character
   * for each byte.
   */
  refresh() {
    const stored = this.#store.keys(prefix).map((key) => key.slice(prefix.length));
    for (const path of new Set([...stored, ...this.#mirrored.keys()])) {
      const entry = this.#store.get(prefix + path);
      // A script that is no longer stored may still be open here.
      if (!entry && path.startsWith("/kept/")) this.#forget(path);
      const text = entry?.slice(entry.indexOf(" ") + 1);
      if (!entry || text === undefined || text === this.#mirrored.get(path)) continue;
      this.put(path, bytesOf(text));
      this.#memory.utime(path, parseInt(entry), parseInt(entry));
      this.#mirrored.set(path, text);
    }
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  #keep(path, bytes) {
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    const kept = this.#store.set(prefix + path, `${Date.now()} ${text}`);
    if (kept) this.refresh();
    return kept;
  }

  #dropOldFolders() {
    const keys = this.#store.keys(`${prefix}/files/`);
    /** @param {string} key */
    const timeOf = (key) => parseInt(this.#store.get(key) ?? "0");
    keys.sort((one, other) => timeOf(other) - timeOf(one));
    const newest = [...new Set(keys.map(folderOf))].slice(0, mostFolders);
    // A draft's first line names its file.
    const headings = this.#store
      .keys(`${prefix}/kept/drafts`)
      .map((key) => this.#store.get(key)?.split("\n", 1))
      .join();
    for (const key of keys) {
      const hasDraft = headings.includes(`${folderOf(key).slice(prefix.length)}/`);
      if (!hasDraft && !newest.includes(folderOf(key))) this.#store.remove(key);
    }
  }

  /** @param {string} folder */
  #namesIn(folder) {
    return this.#memory.readdir(folder).filter((name) => name !== "." && name !== "..");
  }

  /**
   * Empty, or why it failed.
   * @param {string} path
   * @param {Int8Array<ArrayBuffer>[]} pieces
   */
  write(path, pieces) {
    const whole = () => Uint8Array.from(pieces.flatMap((piece) => [...piece]));
    if (path.startsWith("/kept/")) {
      return this.#keep(path, whole()) ? "" : refusals[document.documentElement.lang];
    }
    const name = path.slice(path.lastIndexOf("/") + 1);
    download(name, new Blob(pieces, { type: "application/octet-stream" }));
    // There is no telling whether the user lets a download happen, so a script is kept too.
    if (!/\.(json|svg|png|html)$/.test(name)) {
      this.put(path, whole());
      // An earlier text must not come back in its place.
      if (!this.#keep(path, whole())) this.#store.remove(prefix + path);
      this.#dropOldFolders();
    }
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
    this.refresh();
    return this.#locks.lock(path);
  }

  /** @param {number} number */
  unlock(number) {
    this.#locks.unlock(number);
  }

  /**
   * The folder that has just these, so that a script which is given again finds its draft.
   * @param {Map<string, Bytes>} given
   */
  #folderWith(given) {
    const folders = this.#namesIn("/files").map((name) => `/files/${name}`);
    return folders.find((folder) => {
      const names = this.#namesIn(folder);
      return (
        names.length === given.size &&
        names.every((name) => {
          const [old, fresh] = [this.#memory.readFile(`${folder}/${name}`), given.get(name)];
          return old.length === fresh?.length && old.every((byte, at) => byte === fresh[at]);
        })
      );
    });
  }

  #forgetLargeTraces() {
    for (const folder of this.#namesIn("/files")) {
      for (const name of this.#namesIn(`/files/${folder}`)) {
        const path = `/files/${folder}/${name}`;
        if (name.endsWith(".json") && this.#memory.stat(path).size > largestFolder)
          this.#forget(path);
      }
    }
  }

  /**
   * Takes in what the user gave, and says which to open: a lesson's notes, or main.lua, or a script.
   * @param {File[]} files
   */
  async receive(files) {
    this.#forgetLargeTraces();
    /** @type {Map<string, Bytes>} */
    const given = new Map();
    for (const file of files) given.set(file.name, new Uint8Array(await file.arrayBuffer()));
    const known = this.#folderWith(given);
    const folder = known ?? `/files/${crypto.getRandomValues(new Uint32Array(1))}`;
    const fits = files.reduce((size, file) => size + file.size, 0) <= largestFolder;
    for (const [name, bytes] of given) {
      if (!known) this.put(`${folder}/${name}`, bytes);
      if (fits) this.#keep(`${folder}/${name}`, bytes);
    }
    this.#dropOldFolders();
    const names = [...given.keys()];
    const chosen =
      names.find((name) => name.endsWith(".json") && given.has(name.replace(/json$/, "lua"))) ??
      names.find((name) => name === "main.lua") ??
      names.find((name) => name.endsWith(".lua"));
    return `${folder}/${chosen ?? names[0]}`;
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
