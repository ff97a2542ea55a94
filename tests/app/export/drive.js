// @ts-check
// Appended to an exported page by stepper_test.cpp.
(async () => {
  /** @type {string[]} */
  const findings = [];
  /** @type {(name: string, value: unknown) => void} */
  const note = (name, value) => void findings.push(`${name}: ${value}\n`);
  /** @param {string} selector */
  const textOf = (selector) => document.querySelector(selector)?.textContent ?? "";
  /** @param {string[]} keys */
  const press = (...keys) => keys.forEach((key) => dispatchEvent(new KeyboardEvent("keydown", { key })));
  /** @param {number} milliseconds */
  const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const printed = () => document.getElementById("output")?.innerText.trim();
  const drawn = () => document.getElementById("picture")?.innerHTML;

  note("opened", textOf("#counter"));
  press("Home", "ArrowRight", "ArrowRight", "ArrowLeft");
  note("after Home, Right, Right, Left", textOf("#counter"));
  document.getElementById("forward")?.click();
  note("after the forward button", textOf("#counter"));
  note("output at the start", printed());

  press("End");
  note("after End", textOf("#counter"));
  note("line", textOf("#sources .current"));
  note("output at the end", printed());
  note("picture has the user's text", ["中文", "<b>&"].every((text) => textOf("#picture").includes(text)));
  note("narration names the key", textOf("#narration h2").includes("104"));

  press("ArrowLeft", "ArrowRight");
  const moving = drawn();
  await wait(1000);
  note("a step moves", moving !== drawn());

  press("ArrowLeft", "ArrowLeft", "ArrowLeft", " ");
  await wait(10000);
  note("after playing", textOf("#counter"));
  note("title", document.title);
  note("fetched", performance.getEntriesByType("resource").length);
  document.documentElement.textContent = findings.join("");
})();
