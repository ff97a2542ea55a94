// Starts the program, and connects it with the browser.
import { Files } from "./files.js";
import { Keyboard, onMac } from "./keyboard.js";
import { Locks } from "./locks.js";
import { bytesOf, element, unpack } from "./parts.js";
import { firstPlace, keepPlace } from "./place.js";
import { Pointer } from "./pointer.js";
import { Run, Workers } from "./runs.js";
import { Schedule } from "./schedule.js";
import { Store } from "./store.js";

const canvas = element("canvas", HTMLCanvasElement);
const picker = element("picker", HTMLInputElement);
const message = element("message", HTMLElement);

/**
 * @param {"no-webgl" | "not-started" | "broken"} what
 * @param {unknown} cause
 */
function giveUp(what, cause) {
  message.lang = navigator.language.startsWith("zh") ? "zh" : "en";
  message.hidden = element(what, HTMLElement).hidden = false;
  element("cause", HTMLElement).textContent = String(cause);
}

/**
 * @param {string} id
 * @param {string} words
 */
function say(id, words) {
  const region = element(id, HTMLElement);
  if (region.textContent !== words) region.textContent = words;
}

/**
 * Follows the window's size and pixel ratio, and outlives a reset of the graphics card.
 * @param {Program} program
 * @param {() => void} redraw
 */
function keepCanvas(program, redraw) {
  const resize = () => {
    canvas.width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
    canvas.height = Math.max(Math.round(canvas.clientHeight * devicePixelRatio), 1);
    redraw();
  };
  const watchRatio = () => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, {
      once: true,
    });
    resize();
  };
  addEventListener("resize", resize);
  watchRatio();
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    program.restartGraphics();
    redraw();
  });
}

/**
 * @param {Program} program
 * @param {Files} files
 * @param {() => void} redraw
 */
function takeFiles(program, files, redraw) {
  /**
   * @param {FileList | null | undefined} list
   * @param {(path: string) => void} open
   */
  const take = async (list, open) => {
    const given = [...(list ?? [])];
    if (given.length === 0) return;
    await files.receive(given).then(open, () => program.unreadable(given[0].name));
    redraw();
  };
  addEventListener("storage", (event) => {
    files.refresh();
    if (event.key?.includes(":/files/")) redraw();
  });
  picker.addEventListener("change", () => take(picker.files, program.picked));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files, program.drop);
  });
}

/**
 * Lua's C source, which the first picture does not wait for.
 * @param {Files} files
 */
async function unpackSources(files) {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  /** @type {[string, string][]} */
  const sources = JSON.parse(new TextDecoder().decode(await unpack("sources")));
  // All in one go, so that the program never sees a part of a release.
  for (const [name, text] of sources) files.put(`/lua/${name}`, text);
}

async function start() {
  const workers = new Workers();
  const store = new Store("localStorage");
  const locks = new Locks(store);
  const module = unpack("program").then((bytes) => WebAssembly.compile(bytes));
  const [fonts] = await Promise.all([
    Promise.all(contents.fonts.map(unpack)),
    module,
    // Later, the first run would wait for each empty frame that is painted meanwhile.
    Promise.all(Object.keys(contents.releases).map((name) => workers.moduleOf(name))),
    locks.open(),
  ]);
  const page = {};
  /** @type {Program} */
  const program = await new Promise((resolve, reject) => {
    createProgram({
      page,
      instantiateWasm(imports, done) {
        module.then((compiled) => WebAssembly.instantiate(compiled, imports)).then(done, reject);
        return {};
      },
    }).then(resolve, reject);
  });

  const files = new Files(program.FS, store, locks);
  for (const [at, name] of contents.fonts.entries()) files.put(`/fonts/${name}`, fonts[at]);
  for (const [name, release] of Object.entries(contents.releases))
    files.put(`/workers/${name}`, release);

  /** @type {Promise<void> | undefined} */
  let sources;
  const afterFrame = () => {
    const { language, narration, status } = program.speech();
    if (narration) sources ??= unpackSources(files).then(redraw, console.warn);
    if (document.documentElement.lang !== language) document.documentElement.lang = language;
    say("narration", narration);
    say("status", status);
    notePlace();
  };
  const schedule = new Schedule(program, afterFrame, (fault) => giveUp("broken", fault));
  const redraw = () => {
    program.repaint();
    schedule.now();
  };
  const keyboard = new Keyboard(program, () => schedule.now());
  const pointer = new Pointer(canvas, program, schedule, keyboard);

  // All that the C++ side calls.
  Object.assign(page, {
    onMac,
    canvas,
    files,
    wake: () => schedule.soon(),
    /** @param {number} milliseconds */
    resumeIn: (milliseconds) => schedule.resumeIn(milliseconds),
    /** @type {(name: string, folder: string) => Run} */
    startRun: (name, folder) =>
      new Run(workers, name, files.modulesIn(folder), () => schedule.resumeIn(0)),
    /** @param {string} text */
    copy: (text) => keyboard.copy(text),
    pickFile() {
      picker.value = "";
      picker.click();
    },
    /** @param {boolean} wanted where it is refused, the presentation fills the page */
    setFullScreen(wanted) {
      if (wanted) document.documentElement.requestFullscreen?.().catch(console.warn);
      else if (document.fullscreenElement) document.exitFullscreen();
    },
    /** @param {Wishes} wishes */
    grant(wishes) {
      if (document.title !== wishes.title) document.title = wishes.title;
      canvas.style.cursor = wishes.cursor;
      keyboard.follow(wishes.caret);
      pointer.pixelsPerNotch = wishes.pixelsPerNotch;
    },
    /** @type {(width: number, height: number) => CanvasRenderingContext2D | null} */
    newPen(width, height) {
      if (document.fonts.size === 0) {
        for (const [at, name] of contents.fonts.entries())
          document.fonts.add(new FontFace(name, fonts[at]));
      }
      return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    },
    /** @param {CanvasRenderingContext2D} pen */
    pngOf: (pen) => bytesOf(atob(pen.canvas.toDataURL("image/png").split(",")[1])),
  });

  const [address] = location.href.split("#");
  const { link, key, draft } = firstPlace();
  const fault = program.start(address, link, key, draft);
  if (fault) return giveUp(canvas.getContext("webgl2") ? "not-started" : "no-webgl", fault);
  const notePlace = keepPlace(program, redraw);
  takeFiles(program, files, redraw);
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) program.stopPresenting();
    redraw();
  });
  message.hidden = true;
  keepCanvas(program, redraw);
}

start().catch((fault) => giveUp("not-started", fault));
