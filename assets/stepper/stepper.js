// @ts-check
// Swaps frames that Moonscope has already drawn. It knows nothing of tables.
/* global drawFrames */

const LOOKING_MILLISECONDS = 1500;
// About 200 words of English a minute, or 300 characters of Chinese.
const LETTER_MILLISECONDS = 60;
const IDEOGRAPH_MILLISECONDS = 200;

const SMALLEST_LABEL = 11.01; // CSS pixels, with a little for the browser's rounding
const LONGEST_STATEMENT = 200; // characters
const SPEED_KEY = "moonscope-speed";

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
const listing = element("listing", SVGSVGElement);
const slider = element("slider", HTMLInputElement);
const speed = element("speed", HTMLSelectElement);
const pane = part("viewport");
const sources = part("sources");
const output = part("output");
const printed = [...output.querySelectorAll("span")];
const excerpts = [...element("excerpts", HTMLTemplateElement).content.querySelectorAll("span")];
const steps = [...element("steps", HTMLTemplateElement).content.querySelectorAll("article")];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let current = 0;
let readingTime = 0;
let playTimer = 0;
let keyIsHeld = false;
let usesPointer = false; // and not Tab, to move the focus
let shownIn = "";

// The picture

/** @typedef {ReturnType<typeof layoutOf>} Layout */

/** @param {"wide" | "narrow" | "listing"} kind */
function layoutOf(kind) {
  const [measures, ...frames] = (steps[current].dataset[kind] ?? "").split(";");
  const [width, height, leastText, x, y] = measures.split(" ").map(Number);
  return { frames, width, height, x, y, leastScale: SMALLEST_LABEL / leastText };
}

/**
 * The panel's size is rounded, and a fraction too much would bring scroll bars.
 * @param {Layout} layout
 */
const scaleToFit = ({ width, height }) =>
  Math.min((pane.clientWidth - 1) / width, (pane.clientHeight - 1) / height);

/**
 * A narrow picture has no room for the C source, which then takes the outline's place.
 * @param {boolean} isNarrow
 */
function showOutlineOrListing(isNarrow) {
  const { frames, width, height, leastScale } = layoutOf("listing");
  if (isNarrow && frames.length > 0) {
    listing.setAttribute("viewBox", `0 0 ${width} ${height}`);
    listing.style.minWidth = `${width * leastScale}px`;
    drawFrames(listing, frames);
    part("outline").replaceChildren(listing);
  } else {
    fill("outline");
    scrollToCurrent(part("outline"));
  }
}

const paneSize = () => `${pane.offsetWidth} ${pane.offsetHeight}`;

/**
 * A picture that cannot be read whole is larger than its panel, and scrolls to where the step is.
 * @param {"moving" | "still"} manner
 */
function showPicture(manner) {
  Object.assign(picture.style, { width: "0", height: "0" }); // no scroll bars while measuring
  shownIn = paneSize();
  const wide = layoutOf("wide");
  const layout = scaleToFit(wide) >= wide.leastScale ? wide : layoutOf("narrow");
  showOutlineOrListing(layout !== wide);
  const { frames, width, height, x, y, leastScale } = layout;
  const scale = Math.max(scaleToFit(layout), leastScale);
  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  Object.assign(picture.style, { width: `${width * scale}px`, height: `${height * scale}px` });
  drawFrames(picture, manner === "moving" ? frames : frames.slice(-1));
  pane.scrollTo(x * scale - pane.clientWidth / 2, y * scale - pane.clientHeight * 0.7);
}

// The words

/** @param {string} id of a panel, which gets what the step has for it */
function fill(id) {
  const content = steps[current].querySelector(`[data-part="${id}"]`);
  part(id).replaceChildren(...(content ? [content.cloneNode(true)] : []));
}

/** @param {string} text */
function shortened(text) {
  const characters = [...text];
  if (characters.length <= LONGEST_STATEMENT) return text;
  return `${characters.slice(0, LONGEST_STATEMENT).join("")}…`;
}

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
  part("statement").textContent = shortened(line?.textContent?.trim() ?? "");
  line?.classList.add("current");
  scrollToCurrent(sources);
}

function showOutput() {
  for (const piece of printed) piece.hidden = Number(piece.dataset.index) > current;
  const fresh = excerpts.filter((piece) => Number(piece.dataset.index) === current);
  part("printed").hidden = fresh.length === 0;
  part("fresh").replaceChildren(...fresh.map((piece) => piece.cloneNode(true)));
}

function scrollToNewestOutput() {
  for (const panel of [output, part("fresh")]) panel.scrollTop = panel.scrollHeight;
}

const sentences = () =>
  [...document.querySelectorAll("#narration :is(h2, p), #statement")].map(
    (each) => each.textContent ?? "",
  );

/** @param {string[]} known the sentences that were there before */
function timeToRead(known) {
  const news = sentences().filter((sentence) => !known.includes(sentence));
  const text = news.join("") + part("fresh").textContent;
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
  const { counter = "", step: address, color = "", label = "" } = step.dataset;
  document.body.style.setProperty("--mechanism", color);
  picture.setAttribute("aria-label", label);
  fill("narration");
  fill("c-line");
  part("counter").textContent = part("spoken").textContent = counter;
  part("number").textContent = address === "end" ? "" : `--step ${address}`;
  slider.valueAsNumber = index + 1;
  slider.setAttribute("aria-valuetext", counter);
  showOutput(); // first, as it takes room from the script
  showLine(step);
  scrollToNewestOutput();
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

// Storage throws where the browser forbids it, as in a sandboxed frame.

function keepSpeed() {
  try {
    sessionStorage.setItem(SPEED_KEY, speed.value);
  } catch {
    // The speed lasts until a reload.
  }
}

function restoreSpeed() {
  try {
    const kept = sessionStorage.getItem(SPEED_KEY);
    for (const option of speed.options) if (option.value === kept) option.selected = true;
  } catch {
    // The usual speed stays.
  }
}

function changeSpeed() {
  keepSpeed();
  if (isPlaying()) playOn();
  if (usesPointer) speed.blur(); // or a clicker's next press would change it again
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
 * Whether what has the focus keeps the key. A click leaves the focus on a button or the slider
 * without the reader meaning to work it by keyboard.
 * @param {string} key
 */
function belongsToFocus(key) {
  const focused = document.activeElement;
  if (!focused || focused === document.body) return false;
  if (focused === speed) return true;
  if (focused === slider || focused instanceof HTMLButtonElement)
    return !usesPointer && (key === " " || key.startsWith("Page"));
  return key.startsWith("Arrow")
    ? focused.scrollWidth > focused.clientWidth
    : focused.scrollHeight > focused.clientHeight;
}

/** The footer names only the keys that would work now. */
function showKeys() {
  for (const hint of part("keys").querySelectorAll("span"))
    hint.style.visibility = belongsToFocus(hint.dataset.key ?? "") ? "hidden" : "";
}

function releaseKey() {
  if (!keyIsHeld) return;
  keyIsHeld = false;
  keepAddress("replaceState");
}

for (const id of Object.keys(actions)) part(id).addEventListener("click", () => perform(id));
addEventListener("keydown", (event) => {
  keyIsHeld = event.repeat;
  if (event.key === "Tab") usesPointer = false;
  const id = keys[event.key];
  if (!id || event.altKey || event.ctrlKey || event.metaKey || belongsToFocus(event.key)) return;
  event.preventDefault();
  if (id !== "play" || !event.repeat) perform(id);
});
addEventListener("pointerdown", () => (usesPointer = true));
for (const type of ["focusin", "focusout", "click", "keyup"]) addEventListener(type, showKeys);
addEventListener("keyup", releaseKey);
addEventListener("blur", releaseKey);
addEventListener("hashchange", () => pauseAt(indexInAddress()));
slider.addEventListener("input", () => pauseAt(slider.valueAsNumber - 1));
slider.addEventListener("change", () => keepAddress());
speed.addEventListener("change", changeSpeed);
new ResizeObserver(() => paneSize() !== shownIn && showPicture("still")).observe(pane, {
  box: "border-box",
});
restoreSpeed();
slider.max = String(steps.length);
current = indexInAddress();
show(current);
