// @ts-check
// Swaps frames that Moonscope has already drawn. It knows nothing of tables or layout.
"use strict";

const FRAME_MILLISECONDS = 45;
const STEP_MILLISECONDS = 2200;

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

const picture = element("picture", SVGSVGElement);
const slider = element("slider", HTMLInputElement);
const playButton = element("play", HTMLButtonElement);
const sources = element("sources", HTMLElement);
const output = element("output", HTMLElement);
const shapes = [...element("shapes", HTMLTemplateElement).content.querySelectorAll("svg > *")];
const steps = [...element("steps", HTMLTemplateElement).content.querySelectorAll("article")];
const narrowScreen = matchMedia("(max-width: 600px)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let current = 0;
let motionTimer = 0;
let playTimer = 0;

/** @param {string} frame the numbers of its shapes, such as "0-4 9 12-13" */
function draw(frame) {
  const content = document.createDocumentFragment();
  for (const run of frame.split(" ").filter(Boolean)) {
    const [first, last = first] = run.split("-").map(Number);
    for (let number = first; number <= last; ++number) content.append(shapes[number].cloneNode(true));
  }
  picture.replaceChildren(content);
}

/** @param {string[]} frames */
function run(frames) {
  clearTimeout(motionTimer);
  draw(frames[0]);
  if (frames.length > 1) motionTimer = setTimeout(run, FRAME_MILLISECONDS, frames.slice(1));
}

/** @param {HTMLElement} step */
function showCode(step) {
  const id = step.dataset.line ?? "";
  for (const source of sources.querySelectorAll("div")) source.hidden = !id.startsWith(`${source.id}-`);
  sources.querySelector(".current")?.classList.remove("current");
  const line = document.getElementById(id);
  if (line) {
    line.classList.add("current");
    const above = line.offsetTop - sources.scrollTop;
    if (above < 0 || above + line.offsetHeight > sources.clientHeight) {
      sources.scrollTop = line.offsetTop - sources.clientHeight / 2;
    }
  }
  for (const printed of output.querySelectorAll("span")) {
    printed.hidden = Number(printed.dataset.step) > Number(step.dataset.step);
  }
  output.scrollTop = output.scrollHeight;
}

/** @param {number} wanted an index into the steps */
function show(wanted) {
  const index = Math.max(0, Math.min(wanted, steps.length - 1));
  const moves = index === current + 1 && !reducedMotion.matches;
  current = index;
  const step = steps[index];
  const size = narrowScreen.matches ? "narrow" : "wide";
  const frames = (step.dataset[size] ?? "").split(",");
  picture.setAttribute("viewBox", picture.dataset[size] ?? "");
  run(moves ? frames : frames.slice(-1));
  element("narration", HTMLElement).replaceChildren(...step.cloneNode(true).childNodes);
  element("counter", HTMLElement).textContent = step.dataset.counter ?? "";
  slider.valueAsNumber = index;
  showCode(step);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(playTimer);
  playButton.setAttribute("aria-pressed", String(playing));
  if (!playing) return;
  const advance = () => {
    show((current + 1) % steps.length);
    if (current === steps.length - 1) setPlaying(false);
  };
  playTimer = setInterval(advance, STEP_MILLISECONDS);
  advance();
}

/** @param {number} index */
function goTo(index) {
  setPlaying(false);
  show(index);
}

function goToAddress() {
  const wanted = Number(location.hash.slice(1));
  goTo(steps.filter((step) => Number(step.dataset.step) <= wanted).length - 1);
}

/** @type {Record<string, () => void>} by the id of its button */
const actions = {
  first: () => goTo(0),
  back: () => goTo(current - 1),
  play: () => setPlaying(playButton.getAttribute("aria-pressed") !== "true"),
  forward: () => goTo(current + 1),
  last: () => goTo(steps.length - 1),
};

/** @type {Record<string, string | undefined>} */
const keys = {
  Home: "first", ArrowLeft: "back", PageUp: "back", " ": "play",
  ArrowRight: "forward", PageDown: "forward", End: "last",
};

for (const [id, action] of Object.entries(actions)) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}
addEventListener("keydown", (event) => {
  const id = keys[event.key];
  if (id === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[id]();
});
addEventListener("hashchange", goToAddress);
narrowScreen.addEventListener("change", () => show(current));
slider.max = String(steps.length - 1);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
goToAddress();
