// @ts-check
// Draws frames that Moonscope has laid out. A page holds each distinct shape once, in #shapes.
/* exported drawFrames */

const FRAME_MILLISECONDS = 45;

const shapePool = [
  .../** @type {HTMLTemplateElement} */ (
    document.getElementById("shapes")
  ).content.querySelectorAll("svg > *"),
];
/** @type {Map<Element, number>} */
const motionTimers = new Map();

/**
 * @param {Element} svg
 * @param {string[]} frames each the numbers of its shapes, such as "0-4 9 12-13"
 * @param {number} milliseconds for each
 */
function drawFrames(svg, [frame, ...later], milliseconds = FRAME_MILLISECONDS) {
  clearTimeout(motionTimers.get(svg));
  const shapes = (frame.match(/\S+/g) ?? []).flatMap((run) => {
    const [first, last = first] = run.split("-").map(Number);
    return shapePool.slice(first, last + 1);
  });
  svg.replaceChildren(...shapes.map((shape) => shape.cloneNode(true)));
  if (later.length > 0)
    motionTimers.set(svg, window.setTimeout(drawFrames, milliseconds, svg, later, milliseconds));
}
