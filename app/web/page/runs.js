// Starting and ending workers: the other side of core/platform/web/process.cpp.
import { unpack } from "./parts.js";

// Nothing makes a worker wait for the page, so what it sends could pile up without end.
const largestBacklog = 256 << 20;

/** Keeps a worker ready, and each Lua compiled. */
export class Workers {
  #script = unpack("worker.js").then((bytes) =>
    URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })),
  );
  #spare = this.#start();
  /** @type {Map<string, Promise<WebAssembly.Module>>} */
  #modules = new Map();

  async #start() {
    return new Worker(await this.#script);
  }

  /** @param {string} name */
  moduleOf(name) {
    const module =
      this.#modules.get(name) ?? unpack(name).then((bytes) => WebAssembly.compile(bytes));
    this.#modules.set(name, module);
    return module;
  }

  /** @param {Promise<unknown>} done starting the next one would slow a short run down */
  take(done) {
    const worker = this.#spare;
    this.#spare = done.then(() => this.#start());
    return worker;
  }
}

export class Run {
  death = "the page ended it";
  outOfMemory = false;
  /** @type {Bytes[]} */
  #frames = [];
  #backlog = 0;
  #ended = false;
  #onEnd = () => {};
  #whenEnded = new Promise((resolve) => (this.#onEnd = () => resolve(undefined)));
  #worker;
  #assignment;
  #onNews;

  /**
   * @param {Workers} workers
   * @param {string} name
   * @param {Map<string, Bytes>} files
   * @param {() => void} onNews
   */
  constructor(workers, name, files, onNews) {
    this.#worker = workers.take(this.#whenEnded);
    this.#assignment = workers.moduleOf(name).then((module) => ({ name, module, files }));
    this.#onNews = onNews;
    this.#whenEnded.then(async () => (await this.#worker).terminate());
  }

  /** @param {Bytes} request */
  async begin(request) {
    try {
      const [worker, assignment] = await Promise.all([this.#worker, this.#assignment]);
      worker.onmessage = (event) => this.#take(event.data);
      worker.onerror = (event) =>
        this.#take({ death: event.message ?? "no Web Worker", outOfMemory: false });
      worker.postMessage({ ...assignment, request });
    } catch (fault) {
      this.#take({ death: String(fault), outOfMemory: false });
    }
  }

  /** @param {WorkerReport} report */
  #take(report) {
    if (this.#ended) return;
    if ("death" in report) {
      Object.assign(this, report);
      this.end();
    } else {
      this.#frames.push(report);
      this.#backlog += report.length;
      this.outOfMemory ||= this.#backlog > largestBacklog;
      if (this.outOfMemory) this.end();
    }
    this.#onNews();
  }

  isQuiet() {
    return !this.#ended && this.#frames.length === 0;
  }

  /** @param {Int8Array} into */
  read(into) {
    let filled = 0;
    while (this.#frames.length > 0 && filled < into.length) {
      const piece = this.#frames[0].subarray(0, into.length - filled);
      into.set(piece, filled);
      filled += piece.length;
      this.#frames[0] = this.#frames[0].subarray(piece.length);
      if (this.#frames[0].length === 0) this.#frames.shift();
    }
    this.#backlog -= filled;
    return filled;
  }

  /** What has arrived can still be read. */
  end() {
    this.#ended = true;
    this.#onEnd();
  }
}
