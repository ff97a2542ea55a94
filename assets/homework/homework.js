// @ts-check
// Keeps a student's answers, saves them as the file to hand in, and plays replays. The page has
// frames.js and answers.js before it.
/* global all, drawFrames, isFinished, numbersIn, waysToAnswer */

const MOTION_MILLISECONDS = 80;

/** @param {HTMLElement} replay */
function setUpReplay(replay) {
  const steps = all(replay, "li");
  const [svg, back, counter, forward] = all(replay, "svg, nav > *");
  let current = 0;

  /** @param {number} by */
  function step(by) {
    current += by;
    const frames = (steps[current].dataset.frames ?? "").split(";");
    const moves = by > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    drawFrames(svg, moves ? frames : frames.slice(-1), MOTION_MILLISECONDS);
    steps.forEach((each, index) => (each.hidden = index !== current));
    counter.textContent = `${current + 1} / ${steps.length}`;
    back.toggleAttribute("disabled", current === 0);
    forward.toggleAttribute("disabled", current === steps.length - 1);
  }

  for (const button of [back, forward])
    button.addEventListener("click", () => step(Number(button.dataset.by)));
  step(0);
}

/**
 * @param {HTMLElement} question
 * @param {string} answer
 */
function showSolution(question, answer) {
  const [solution] = all(question, ".solution");
  const isRight = numbersIn(answer).join(" ") === solution.dataset.right;
  for (const verdict of all(solution, ".right, .wrong"))
    verdict.hidden = verdict.matches(".right") !== isRight;
  solution.hidden = false;
}

/** @param {HTMLElement} paper the footer, which says whose page this is */
function setUpPaper(paper) {
  const { assignment, student, name, file = "" } = paper.dataset;
  const [progress, save, message] = all(paper, "#progress, #save, #message");
  const questions = all(document, "[data-ask]");
  const storageKey = `moonscope-homework-${assignment}-${student}`;
  let answers = questions.map(() => "");
  let savedAnswers = "";

  /** @param {string} what */
  const tell = (what) => (message.textContent = message.dataset[what] ?? "");

  const asFile = () =>
    JSON.stringify(
      {
        format: "moonscope-answers",
        version: 1,
        assignment,
        student,
        name,
        saved: new Date().toISOString(),
        answers,
      },
      null,
      1,
    );

  /**
   * None unless it is this page's.
   * @param {string | null} text
   * @returns {string[] | undefined}
   */
  function answersIn(text) {
    try {
      const read = JSON.parse(text ?? "");
      if (read.assignment !== assignment || read.student !== student) return undefined;
      return questions.map((_, index) => String(read.answers[index] ?? ""));
    } catch {
      return undefined;
    }
  }

  const shows = questions.map((question, index) => {
    /** @param {string} answer */
    function give(answer) {
      for (const solution of all(question, ".solution")) solution.hidden = true;
      change(answers.map((each, at) => (at === index ? answer : each)));
    }
    question.querySelector(".clear")?.addEventListener("click", () => give(""));
    question
      .querySelector(".check")
      ?.addEventListener("click", () => showSolution(question, answers[index]));
    return waysToAnswer[question.dataset.ask ?? ""](question, give);
  });

  /** The numbers of those questions. */
  const unfinished = () =>
    questions.flatMap((question, index) => (isFinished(question, answers[index]) ? [] : index + 1));

  /** @param {string[]} given */
  function show(given) {
    answers = given;
    shows.forEach((each, index) => each(answers[index]));
    const count = questions.length - unfinished().length;
    progress.textContent = (progress.dataset.words ?? "").replace("#", String(count));
  }

  // Storage throws where the browser forbids it.
  /** @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      tell("unkept");
    }
  }

  /** @param {string[]} given */
  function change(given) {
    show(given);
    tell(savedAnswers && savedAnswers !== JSON.stringify(answers) ? "changed" : "");
    withStorage((storage) => storage.setItem(storageKey, asFile()));
  }

  const recall = () =>
    withStorage((storage) => show(answersIn(storage.getItem(storageKey)) ?? answers));

  save.addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([asFile(), "\n"], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: file }).click();
    savedAnswers = JSON.stringify(answers);
    const numbers = unfinished().join(", ");
    const warning = numbers && tell("unfinished").replace("#", numbers);
    message.textContent = `${warning} ${tell("saved")} ${file}`;
  });

  const load = /** @type {HTMLInputElement} */ (document.getElementById("load"));
  load.addEventListener("change", async () => {
    const loaded = answersIn((await load.files?.[0]?.text()) ?? null);
    load.value = "";
    if (!loaded) return void tell("foreign");
    const loses = answers.some((answer, index) => answer && answer !== loaded[index]);
    if (loses && !confirm(message.dataset.replace)) return;
    change(loaded);
    tell("loaded");
  });

  addEventListener("storage", recall);
  show(answers);
  recall();
}

all(document, ".replay").forEach(setUpReplay);
all(document, "#paper").forEach(setUpPaper);
