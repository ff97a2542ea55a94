// The page's figures for docs/performance.md: node tests/web/benchmark.js
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  ChromiumTab,
  desktop,
  eventually,
  launchChromium,
  linkTo,
  pageFile,
  root,
  scratchFile,
} from "./tab.js";

const report = (what, value, unit) =>
  console.log(`${what.padEnd(46)}${value.toFixed(2).padStart(9)} ${unit}`);
const median = (values) => values.sort((one, other) => one - other)[values.length >> 1];

async function repeated(times, measure) {
  const values = [];
  while (values.length < times) values.push(await measure());
  return values;
}

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The title changes in the frame that draws the run. */
function watchTitle() {
  window.shown = [];
  new MutationObserver(
    () => / — Lua 5/.test(document.title) && window.shown.push(performance.now()),
  ).observe(document, { subtree: true, childList: true });
  addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
}

async function inNewBrowser(link, measure) {
  const browser = await launchChromium();
  const tab = await ChromiumTab.of(browser, { after() {} });
  await tab.page.evaluateOnNewDocument(watchTitle);
  await tab.open(link);
  const result = await measure(tab, browser);
  await browser.close();
  return result;
}

/** From the key to the frame that shows its result. */
async function timeOfKey(tab, chord) {
  await sleep(700);
  await tab.page.evaluate(() => (window.shown = []));
  await tab.press(chord);
  await eventually(() => tab.page.evaluate(() => window.shown.length > 0));
  return tab.page.evaluate(() => window.shown[0] - window.pressed);
}

async function secondsOfCpu(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo
    .filter(({ type }) => /renderer|GPU/.test(type))
    .reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

report("size", statSync(pageFile).size / 1e6, "MB");
const firstPicture = (tab) => tab.page.evaluate(() => window.shown[0]);
report(
  "first picture, in a new browser",
  median(await repeated(5, () => inNewBrowser("", firstPicture))),
  "ms",
);

await inNewBrowser("lesson=07-relocation", async (tab, browser) => {
  report(
    "a lesson run again",
    median(await repeated(9, () => timeOfKey(tab, "Control+Enter"))),
    "ms",
  );
  report("a lesson on a version not used before", await timeOfKey(tab, "Alt+Shift+Digit5"), "ms");
  await sleep(5000);
  const [cpu, before] = [await secondsOfCpu(browser), await tab.page.metrics()];
  await sleep(10_000);
  report(
    "idle for 10 s: the page's code",
    ((await tab.page.metrics()).ScriptDuration - before.ScriptDuration) * 1000,
    "ms",
  );
  report("idle for 10 s: its processes", ((await secondsOfCpu(browser)) - cpu) * 1000, "ms");
});

for (const name of ["append", "queue", "string-keys", "small-objects"]) {
  const script = readFileSync(join(root, `tests/data/workloads/${name}.lua`), "utf8");
  const file = scratchFile(`${name}.lua`, script);
  await inNewBrowser(linkTo(script), async (tab) => {
    // Profiling adds under a tenth to the recording.
    const onDesktop = () =>
      timed(() => execFileSync(desktop, ["profile", file], { stdio: "ignore" }));
    const turns = await repeated(3, async () => [
      await timeOfKey(tab, "Control+Enter"),
      onDesktop(),
    ]);
    const [inPage, native] = [0, 1].map((side) => Math.min(...turns.map((turn) => turn[side])));
    report(`${name}: recording ${await tab.status()}`, inPage, "ms");
    report(`${name}: times the desktop's`, inPage / native, "");
    await tab.page.mouse.click(700, 668);
    const seeks = await repeated(20, async () => {
      const before = await tab.page.metrics();
      await tab.page.mouse.click(300 + Math.random() * 700, 668);
      return ((await tab.page.metrics()).ScriptDuration - before.ScriptDuration) * 1000;
    });
    report(`${name}: a click on the timeline, with frames`, median(seeks), "ms");
  });
}

const appends = "t = {} for i = 1, 200000 do t[#t + 1] = i end";
await inNewBrowser(linkTo(appends), async (tab) => {
  const exportStart = performance.now();
  const bytes = await tab.export("Trace", "linked.json", 1);
  report("JSON export", bytes.length / 1e3 / (performance.now() - exportStart), "MB/s");
  const file = scratchFile("long.json", bytes);
  const importStart = performance.now();
  await tab.drop(file);
  await eventually(tab.title, /^long.json — step/);
  report("JSON import", bytes.length / 1e3 / (performance.now() - importStart), "MB/s");
});
