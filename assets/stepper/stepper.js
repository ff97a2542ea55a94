// @ts-check
// Swaps frames that Moonscope has already drawn. It knows nothing of tables.

const FRAME_MILLISECONDS = 45;
const LOOKING_MILLISECONDS = 1500;
// About 200 words of English a minute, or 300 characters of Chinese.
const LETTER_MILLISECONDS = 60;
const IDEOGRAPH_MILLISECONDS = 200;
const MOST_OUTPUT_READ = 200; // characters

const SMALLEST_LABEL = 11; // CSS pixels
const MOST_LABEL_GROWTH = 1.35;
const LEAST_WIDE_SCALE = 0.65;
const LEAST_NARROW_SCALE = 0.7;
const BLANK_MARGIN = 8; // at each side of a picture, in its own lengths

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} id */
const part = (id) => element(id, HTMLElement);

const picture = element("picture", SVGSVGElement);
const slider = element("slider", HTMLInputElement);
const speed = element("speed", HTMLSelectElement);
const viewport = part("viewport");
const sources = part("sources");
const output = part("output");
const printed = [...output.querySelectorAll("span")];
const shapes = [...element("shapes", HTMLTemplateElement).content.querySelectorAll("svg > *")];
const steps = [...element("steps", HTMLTemplateElement).content.querySelectorAll("article")];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let current = 0;
let readingTime = 0;
let motionTimer = 0;
let playTimer = 0;
let keyIsHeld = false;
let shownIn = "";

// The picture

/** @param {string} frame the numbers of its shapes, such as "0-4 9 12-13" */
function shapesOf(frame) {
  return (frame.match(/\S+/g) ?? []).flatMap((run) => {
    const [first, last = first] = run.split("-").map(Number);
    return shapes.slice(first, last + 1);
  });
}

/** @param {Element} shape */
const typeSizeOf = (shape) => Number(shape.getAttribute("font-size") ?? Infinity);

/** @param {"wide" | "narrow"} kind */
function layoutOf(kind) {
  const [measures, ...frames] = (steps[current].dataset[kind] ?? "").split(";");
  const [whole, height, x, y] = measures.split(" ").map(Number);
  const width = whole - 2 * BLANK_MARGIN;
  // The panel's size is rounded, and a fraction too much would bring scroll bars.
  const across = (viewport.clientWidth - 1) / width;
  const fit = Math.min(across, (viewport.clientHeight - 1) / height);
  return { frames, width, height, x: x - BLANK_MARGIN, y, across, fit };
}

/**
 * Labels that are too small grow taller and keep their width, so that they run into nothing.
 * @param {string[]} frames
 * @param {number} scale
 */
function draw([frame, ...later], scale) {
  clearTimeout(motionTimer);
  picture.replaceChildren(...shapesOf(frame).map((shape) => shape.cloneNode(true)));
  const least = Math.ceil((10 * SMALLEST_LABEL) / scale + 0.1) / 10;
  const small = [...picture.querySelectorAll("text")].filter((label) => typeSizeOf(label) < least);
  const widths = small.map((label) => label.getComputedTextLength());
  small.forEach((label, index) => {
    label.setAttribute("font-size", String(least));
    label.setAttribute("textLength", String(widths[index]));
    label.setAttribute("lengthAdjust", "spacingAndGlyphs");
  });
  if (later.length > 0) motionTimer = window.setTimeout(draw, FRAME_MILLISECONDS, later, scale);
}

const viewportSize = () => `${viewport.offsetWidth} ${viewport.offsetHeight}`;

/**
 * A picture that cannot be read whole is larger than its panel, and scrolls to where the step is.
 * @param {"moving" | "still"} manner
 */
function showPicture(manner) {
  Object.assign(picture.style, { width: "0", height: "0" }); // no scroll bars while measuring
  shownIn = viewportSize();
  const wide = layoutOf("wide");
  const { frames, width, height, x, y, across, fit } =
    wide.fit >= LEAST_WIDE_SCALE ? wide : layoutOf("narrow");
  const atRest = frames.slice(-1);
  const smallest = Math.min(...shapesOf(atRest[0]).map(typeSizeOf));
  const scale = Math.max(
    fit >= LEAST_WIDE_SCALE ? fit : Math.min(across, LEAST_NARROW_SCALE),
    SMALLEST_LABEL / MOST_LABEL_GROWTH / smallest,
  );
  picture.setAttribute("viewBox", `${BLANK_MARGIN} 0 ${width} ${height}`);
  Object.assign(picture.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  draw(manner === "moving" ? frames : atRest, scale);
  viewport.scrollTo(x * scale - viewport.clientWidth / 2, y * scale - viewport.clientHeight * 0.7);
}

// The words

/** @param {HTMLElement} panel */
function scrollToCurrent(panel) {
  const line = panel.querySelector(".current")?.getBoundingClientRect();
  const { top, bottom, height } = panel.getBoundingClientRect();
  if (line && (line.top < top || line.bottom > bottom))
    panel.scrollTop += line.top - top - height / 3;
}

/** @param {HTMLElement} step */
function showLine({ dataset: { line: id = "", place = "" } }) {
  const line = document.getElementById(id);
  const shown = line?.closest(".source") ?? sources.firstElementChild;
  for (const source of sources.querySelectorAll("div")) source.hidden = source !== shown;
  sources.querySelector(".current")?.classList.remove("current");
  part("line").hidden = !place;
  part("place").textContent = place;
  part("statement").textContent = line?.textContent?.trim() ?? "";
  line?.classList.add("current");
  scrollToCurrent(sources);
}

function showOutput() {
  for (const piece of printed) piece.hidden = Number(piece.dataset.index) > current;
  output.scrollTop = output.scrollHeight;
  const fresh = printed.filter((piece) => Number(piece.dataset.index) === current);
  part("printed").hidden = fresh.length === 0;
  part("fresh").replaceChildren(...fresh.map((piece) => piece.cloneNode(true)));
  part("fresh").scrollTop = 0;
}

const sentences = () =>
  [...document.querySelectorAll("#narration :is(h2, p), #statement")].map(
    (each) => each.textContent ?? "",
  );

/** @param {string[]} known the sentences that were there before */
function timeToRead(known) {
  const news = sentences().filter((sentence) => !known.includes(sentence));
  const text = news.join("") + part("fresh").textContent?.slice(0, MOST_OUTPUT_READ);
  const ideographs = text.match(/\p{Script=Han}/gu)?.length ?? 0;
  return ideographs * IDEOGRAPH_MILLISECONDS + (text.length - ideographs) * LETTER_MILLISECONDS;
}

/** @param {number} wanted an index into the steps */
function show(wanted) {
  const index = Math.max(0, Math.min(wanted, steps.length - 1));
  const moves = index === current + 1 && !reducedMotion.matches;
  const known = sentences();
  current = index;
  const step = steps[index];
  const { counter = "", step: address, color = "" } = step.dataset;
  const [words = [], outline = []] = [...step.children].map((each) => [each.cloneNode(true)]);
  document.body.style.setProperty("--mechanism", color);
  part("narration").replaceChildren(...words);
  part("outline").replaceChildren(...outline);
  part("counter").textContent = part("spoken").textContent = counter;
  part("number").textContent = address === "end" ? "" : `--step ${address}`;
  slider.valueAsNumber = index + 1;
  slider.setAttribute("aria-valuetext", counter);
  showLine(step);
  showOutput();
  scrollToCurrent(part("outline"));
  showPicture(moves ? "moving" : "still");
  readingTime = timeToRead(known);
}

// The address: the number that --step takes, or "end"

function indexInAddress() {
  const address = location.hash.slice(1);
  if (address === "end") return steps.length - 1;
  const reached = steps.filter((step) => Number(step.dataset.step) <= Number(address));
  return Math.max(reached.length - 1, 0);
}

/**
 * One gesture makes one entry in the history, however many steps it passes.
 * @param {"pushState" | "replaceState"} write
 */
function keepAddress(write = "pushState") {
  if (!keyIsHeld && indexInAddress() !== current)
    history[write](null, "", `#${steps[current].dataset.step}`);
}

// Playing

const isPlaying = () => part("play").getAttribute("aria-pressed") === "true";

function pause() {
  clearTimeout(playTimer);
  part("play").setAttribute("aria-pressed", "false");
}

function playOn() {
  pause();
  if (current === steps.length - 1) return;
  part("play").setAttribute("aria-pressed", "true");
  const wait = (LOOKING_MILLISECONDS + readingTime) / Number(speed.value);
  playTimer = window.setTimeout(advance, wait, "replaceState");
}

/** @param {"pushState" | "replaceState"} write */
function advance(write) {
  show((current + 1) % steps.length);
  playOn();
  keepAddress(write);
}

// Input

/** @param {number} index */
function pauseAt(index) {
  pause();
  show(index);
}

/** @type {Record<string, () => void>} by the id of its button */
const actions = {
  first: () => pauseAt(0),
  back: () => pauseAt(current - 1),
  play: () => (isPlaying() ? pause() : advance("pushState")),
  forward: () => pauseAt(current + 1),
  last: () => pauseAt(steps.length - 1),
};

/** @type {Record<string, string | undefined>} */
const keys = {
  Home: "first",
  ArrowLeft: "back",
  PageUp: "back",
  " ": "play",
  ArrowRight: "forward",
  PageDown: "forward",
  End: "last",
};

/** @param {string} id */
function perform(id) {
  actions[id]();
  keepAddress();
}

/**
 * Whether what has the focus has a use of its own for the key.
 * @param {KeyboardEvent} event
 */
function belongsToFocus({ key, target }) {
  if (!(target instanceof HTMLElement) || target === document.body) return false;
  if (target === slider || target === speed) return true;
  if (target instanceof HTMLButtonElement) return !key.startsWith("Arrow");
  return key.startsWith("Arrow")
    ? target.scrollWidth > target.clientWidth
    : target.scrollHeight > target.clientHeight;
}

function releaseKey() {
  if (!keyIsHeld) return;
  keyIsHeld = false;
  keepAddress("replaceState");
}

for (const id of Object.keys(actions)) part(id).addEventListener("click", () => perform(id));
addEventListener("keydown", (event) => {
  keyIsHeld = event.repeat;
  const id = keys[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey || belongsToFocus(event)) return;
  event.preventDefault();
  if (id !== "play" || !event.repeat) perform(id);
});
addEventListener("keyup", releaseKey);
addEventListener("blur", releaseKey);
addEventListener("hashchange", () => pauseAt(indexInAddress()));
slider.addEventListener("input", () => pauseAt(slider.valueAsNumber - 1));
slider.addEventListener("change", () => keepAddress());
speed.addEventListener("change", () => isPlaying() && playOn());
new ResizeObserver(() => viewportSize() !== shownIn && showPicture("still")).observe(viewport, {
  box: "border-box",
});
slider.max = String(steps.length);
current = indexInAddress();
show(current);
