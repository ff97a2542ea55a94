// @ts-check
// The ways to answer. An answer is a text, empty until it is given: numbers with spaces between
// them, or a script. Each way shows an answer, and calls `give` with the one that the student makes.
/* exported isFinished, waysToAnswer */

/** @typedef {(answer: string) => void} Give */
/** @typedef {(question: HTMLElement, give: Give) => (answer: string) => void} Way */

const NOWHERE = -1;

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
const all = (within, selector) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} answer */
const numbersIn = (answer) => (answer.match(/\S+/g) ?? []).map(Number);

/** @type {(button: Element, pressed: boolean) => void} */
const setPressed = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

/**
 * Moving an element takes the focus from it.
 * @param {() => void} move
 */
function keepingFocus(move) {
  const focused = document.activeElement;
  move();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** @type {Way} */
function clickNode(question, give) {
  const targets = all(question, ".target");
  const [output] = all(question, ".answer output");
  for (const target of targets) {
    const choose = () => give(target.dataset.node ?? "");
    target.addEventListener("click", choose);
    target.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose();
    });
  }
  return (answer) => {
    for (const target of targets) setPressed(target, target.dataset.node === answer);
    output.textContent = answer && (output.dataset.words ?? "").replace("#", answer);
  };
}

/** @type {Way} */
function placeKeys(question, give) {
  const items = all(question, ".item");
  const nodes = all(question, ".node");
  const [tray] = all(question, ".tray");
  const start = numbersIn(question.dataset.start ?? "");
  const sharesNodes = question.dataset.ask === "main_positions";
  let places = start;
  let held = NOWHERE;

  /** @param {number} item */
  function hold(item) {
    held = item;
    items.forEach((each, index) => setPressed(each, index === held));
  }

  /** @param {number} node */
  function drop(node) {
    if (held === NOWHERE) return;
    const moved = places.map((place, item) =>
      item === held ? node : place === node && !sharesNodes ? NOWHERE : place,
    );
    give(moved.join() === start.join() ? "" : moved.join(" "));
  }

  items.forEach((each, item) =>
    each.addEventListener("click", () => {
      if (held !== NOWHERE && held !== item && places[item] !== NOWHERE) drop(places[item]);
      else hold(held === item ? NOWHERE : item);
    }),
  );
  all(question, ".drop").forEach((each, node) => each.addEventListener("click", () => drop(node)));
  return (answer) => {
    places = answer ? numbersIn(answer) : start;
    hold(NOWHERE);
    keepingFocus(() =>
      items.forEach((each, item) => {
        (nodes[places[item]] ?? tray).append(each);
        each.classList.toggle("moved", places[item] !== start[item] || start[item] === NOWHERE);
      }),
    );
  };
}

/** @type {Way} */
function typeNumbers(question, give) {
  const fields = [...question.querySelectorAll("input")];
  const typed = () => {
    const parts = fields.map((field) => field.value.normalize("NFKC").replace(/\s/g, ""));
    return parts.some(Boolean)
      ? parts.map((part) => part.replace(/\.0*$/, "") || "?").join(" ")
      : "";
  };
  for (const field of fields) field.addEventListener("input", () => give(typed()));
  return (answer) => {
    if (answer === typed()) return;
    fields.forEach(
      (field, index) => (field.value = (answer.split(" ")[index] ?? "").replace("?", "")),
    );
  };
}

/** @type {Way} */
function putInOrder(question, give) {
  const items = all(question, ".item");
  const [tray, sequence] = all(question, ".tray, .sequence");
  /** @type {number[]} */
  let order = [];
  items.forEach((each, item) =>
    each.addEventListener("click", () =>
      give(
        (order.includes(item) ? order.filter((other) => other !== item) : [...order, item]).join(
          " ",
        ),
      ),
    ),
  );
  return (answer) => {
    order = numbersIn(answer).filter((item) => item in items);
    keepingFocus(() => {
      tray.append(...items);
      sequence.append(...order.map((item) => items[item]));
    });
  };
}

/** @type {Way} */
function chooseSome(question, give) {
  const buttons = all(question, ".item, .none");
  const values = buttons.map((each, index) => (each.matches(".none") ? NOWHERE : index));
  /** @type {number[]} */
  let chosen = [];
  buttons.forEach((each, index) =>
    each.addEventListener("click", () => {
      const value = values[index];
      const stays = (/** @type {number} */ other) =>
        other === value
          ? !chosen.includes(value)
          : chosen.includes(other) && Math.min(value, other) !== NOWHERE;
      give(values.filter(stays).join(" "));
    }),
  );
  return (answer) => {
    chosen = numbersIn(answer);
    buttons.forEach((each, index) => setPressed(each, chosen.includes(values[index])));
  };
}

/** @type {Way} */
function writeScript(question, give) {
  const [field] = question.querySelectorAll("textarea");
  field.addEventListener("input", () => give(field.value));
  return (answer) => {
    if (field.value !== answer) field.value = answer;
  };
}

/**
 * Of the answer on show: no key is left in the tray, and no field is empty.
 * @param {HTMLElement} question
 * @param {string} answer
 */
function isFinished(question, answer) {
  const { ask } = question.dataset;
  if (ask === "script" || ask === "freed") return answer.trim() !== "";
  return answer !== "" && !answer.includes("?") && !question.querySelector(".tray .item");
}

/** @type {Record<string, Way>} */
const waysToAnswer = {
  node: clickNode,
  main_positions: placeKeys,
  places: placeKeys,
  sizes: typeNumbers,
  length: typeNumbers,
  order: putInOrder,
  freed: chooseSome,
  script: writeScript,
};
