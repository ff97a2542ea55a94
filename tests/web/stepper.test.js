// @ts-check
// The page that `moonscope render -o x.html` writes, in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  ChromiumTab,
  desktop,
  eventually,
  launchChromium,
  root,
  scratch,
  scratchFile,
} from "./tab.js";

/** @typedef {import("node:test").TestContext} Context */
/** @typedef {import("puppeteer-core").Page} Page */

const browser = await launchChromium();
after(() => browser.close());

const lessons = join(root, "assets/lessons");
const phones = [
  [360, 640],
  [390, 844],
  [640, 360],
  [844, 390],
].map(([width, height]) => ({
  width,
  height,
  isMobile: true,
  hasTouch: true,
}));

// Line 4 relocates a key, and string.rep is a library's, whose steps are not shown. The rest is
// text that markup could mistake for its own.
const script = scratchFile(
  "test.lua",
  Buffer.concat([
    Buffer.from(`local t = {[100] = 1, [107] = 2, [121] = 3, [109] = 4, ['中文'] = '<b>&'}
print(string.rep('</template><i>', 1))
-- </script><script>document.title = 'broken'</script> \x01 {braces} `),
    Buffer.from([0xff]),
    Buffer.from("\nt[104] = '</script>'\nprint('at last')\n"),
  ]),
);

let pages = 0;

/** @type {(file: string, ...options: string[]) => string} */
function exported(file, ...options) {
  const page = join(scratch, `page-${++pages}.html`);
  const language = options.includes("--lang") ? [] : ["--lang", "en"];
  const { status, stderr } = spawnSync(desktop, [
    "render",
    file,
    "-o",
    page,
    ...language,
    ...options,
  ]);
  assert.ok(status !== null && status !== 2, String(stderr));
  return pathToFileURL(page).href;
}

/** @type {(context: Context, address: string) => Promise<Page>} */
async function opened(context, address) {
  const { page } = await ChromiumTab.of(browser, context);
  await page.goto(address);
  return page;
}

/** What a reader gets of an element. @type {(page: Page, selector: string) => Promise<string>} */
const textOf = (page, selector) =>
  page.$eval(selector, (each) =>
    (each instanceof HTMLElement ? each.innerText : (each.textContent ?? "")).trim(),
  );
/** @param {Page} page */
const position = async (page) => Number(/\d+/.exec(await textOf(page, "#counter")));
/** @param {Page} page */
const hashOf = (page) => page.evaluate(() => location.hash);
/** @param {Page} page */
const entries = (page) => page.evaluate(() => history.length);

/** @type {(page: Page, ...keys: import("puppeteer-core").KeyInput[]) => Promise<void>} */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @type {(page: Page, name: string) => Promise<unknown>} */
function screenshot(page, name) {
  const folder = join(root, "build/web/screenshots");
  mkdirSync(folder, { recursive: true });
  return page.screenshot({ path: `${folder}/stepper-${name}.png` });
}

/** Takes over the page's timers, and gives a way to run the longest, which tells its delay.
 * @param {Page} page */
async function stoppedClock(page) {
  const clock = await page.evaluateHandle(() => {
    /** @type {Map<number, {delay: number, run: () => void}>} */
    const timers = new Map();
    let count = 1000;
    Object.assign(window, {
      /** @type {(run: Function, delay: number, ...rest: unknown[]) => number} */
      setTimeout(run, delay, ...rest) {
        timers.set(++count, { delay, run: () => run(...rest) });
        return count;
      },
      clearTimeout: timers.delete.bind(timers),
    });
    return timers;
  });
  return () =>
    clock.evaluate((timers) => {
      const [[id, { delay, run }]] = [...timers].sort(([, a], [, b]) => b.delay - a.delay);
      timers.delete(id);
      run();
      return delay;
    });
}

test("the counter has no gaps, and the address has the number that --step takes", async (context) => {
  const page = await opened(context, exported(script));
  const last = Number(/of (\d+)/.exec(await textOf(page, "#counter"))?.[1]);
  const numbers = [];
  for (let step = 1; step < last; ++step) {
    assert.equal(await textOf(page, "#counter"), `step ${step} of ${last}`);
    numbers.push(Number((await textOf(page, "#number")).replace("--step ", "")));
    if (step > 1) assert.equal(await hashOf(page), `#${numbers.at(-1)}`);
    await press(page, "ArrowRight");
  }
  assert.equal(await hashOf(page), "#end");
  await press(page, "ArrowLeft");
  const number = numbers[last - 2];
  assert.ok(number > last - 1, "some steps are passed over");
  const title = await textOf(page, "#narration h2");
  await page.goto(exported(script, "--step", String(number)));
  assert.equal(await textOf(page, "#narration h2"), title);
  assert.equal(await textOf(page, "#number"), `--step ${number}`);
});

test("a link, a reload, Back and Forward land on the step", async (context) => {
  const address = exported(script);
  const page = await opened(context, `${address}#3`);
  assert.equal(await position(page), 3);
  await press(page, "ArrowRight", "End");
  const last = await position(page);
  await page.reload();
  assert.equal(await position(page), last);
  for (const [move, step] of [
    [-1, 4],
    [-1, 3],
    [1, 4],
  ]) {
    await page.evaluate((by) => history.go(by), move);
    await eventually(async () => (await position(page)) === step);
  }
  for (const [hash, step] of Object.entries({ 99999: last - 1, nonsense: 1, end: last })) {
    await page.goto(`${address}#${hash}`);
    await eventually(async () => (await position(page)) === step);
  }
});

test("playing, dragging and holding a key each make one entry in the history", async (context) => {
  const page = await opened(context, exported(script));
  const tick = await stoppedClock(page);
  /** @type {(gesture: () => Promise<void>) => Promise<void>} */
  const makesOneEntry = async (gesture) => {
    const [before, from] = [await entries(page), await position(page)];
    await gesture();
    assert.ok((await position(page)) >= from + 3);
    assert.equal(await entries(page), before + 1);
    assert.equal((await hashOf(page)).replace("#", "--step "), await textOf(page, "#number"));
  };
  await makesOneEntry(async () => {
    await press(page, "Space");
    for (let count = 0; count < 3; ++count) await tick();
    await press(page, "Space");
  });
  await makesOneEntry(async () => {
    for (let count = 0; count < 4; ++count) await page.keyboard.down("ArrowRight");
    await page.keyboard.up("ArrowRight");
  });
  await makesOneEntry(async () => {
    const { x, y, width } = (await (await page.$("#slider"))?.boundingBox()) ?? assert.fail();
    await page.mouse.move(x + width * 0.3, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.8, y + 20, { steps: 10 });
    await page.mouse.up();
  });
});

for (const [language, pattern, perMinute] of /** @type {const} */ ([
  ["en", /\S+/g, 280],
  ["zh", /\p{Script=Han}/gu, 300],
])) {
  test(`Play waits for a reader of ${language}, at the chosen speed, and stops at the end`, async (context) => {
    const page = await opened(context, exported(script, "--lang", language));
    const tick = await stoppedClock(page);
    const playThrough = async () => {
      const waits = [];
      await press(page, "Home");
      let known = await textOf(page, "#narration");
      await press(page, "Space");
      while (await page.$("#play[aria-pressed=true]")) {
        const words = await textOf(page, "#narration");
        const news = words.split("\n").filter((line) => !known.includes(line));
        const needed = ((news.join(" ").match(pattern)?.length ?? 0) / perMinute) * 60_000;
        waits.push({ needed, given: await tick() });
        known = words;
      }
      assert.equal(await hashOf(page), "#end");
      return waits;
    };
    const waits = await playThrough();
    assert.ok(waits.some(({ needed }) => needed > 5000));
    assert.deepEqual(
      waits.filter(({ needed, given }) => given < needed),
      [],
    );
    const given = waits.map((wait) => wait.given);
    assert.ok(Math.max(...given) > 2 * Math.min(...given));
    await page.select("#speed", "2");
    assert.deepEqual(
      (await playThrough()).map((wait) => wait.given * 2),
      given,
    );
  });
}

test("a step forward moves, and the user's text stays text", async (context) => {
  const page = await opened(context, `${exported(script)}#99999`);
  assert.equal(await page.title(), "test.lua");
  assert.equal(await textOf(page, "#sources .current"), "t[104] = '</script>'");
  assert.equal(await textOf(page, "#output"), "</template><i>");
  assert.match(await textOf(page, "#narration h2"), /104/);
  assert.match(await textOf(page, "#narration code"), /104/);
  for (const text of [/中文/, /<b>&/]) assert.match(await textOf(page, "#picture"), text);
  const tick = await stoppedClock(page);
  await press(page, "ArrowLeft", "ArrowRight");
  const drawn = () => page.$eval("#picture", (picture) => picture.innerHTML);
  const first = await drawn();
  for (let frame = 0; frame < 5; ++frame) await tick();
  assert.notEqual(await drawn(), first);
  await press(page, "Home");
  assert.equal(await textOf(page, "#output"), "");
});

test("a screen reader gets the step, the line and new output, and no outline", async (context) => {
  const page = await opened(context, exported(script));
  while (!(await textOf(page, "#output"))) await press(page, "ArrowRight");
  const counter = await textOf(page, "#counter");
  const slider = await page.accessibility.snapshot({
    root: (await page.$("#slider")) ?? undefined,
  });
  assert.equal(slider?.value, await position(page));
  assert.equal(await page.$eval("#slider", (each) => each.ariaValueText), counter);
  assert.equal((await page.$$("[aria-live]")).length, 1);
  const live = await textOf(page, "[aria-live]");
  for (const said of [counter, "line 4", "t[104] =", "</template><i>", await textOf(page, "h2")])
    assert.ok(live.includes(said), `${said} is not in ${live}`);
  await press(page, "ArrowRight");
  const next = await textOf(page, "[aria-live]");
  for (const unsaid of ["</template><i>", await textOf(page, "#outline ul")])
    assert.ok(!next.includes(unsaid), `${unsaid} is in ${next}`);
});

test("Space and the page keys leave a focused control alone", async (context) => {
  const long = scratchFile("long.lua", `t = {1, 2, 3, 4, 5, 6}${"\n--".repeat(200)}`);
  const page = await opened(context, exported(long));
  await press(page, "PageDown", "PageDown", "PageDown", "PageUp");
  assert.equal(await position(page), 3);
  await page.focus("#back");
  await press(page, "Space", "PageDown");
  assert.equal(await position(page), 2);
  await press(page, "ArrowRight");
  await page.focus("#speed");
  await press(page, "End");
  assert.equal(await page.$eval("select", (speed) => speed.value), "4");
  await page.focus("#sources");
  await press(page, "PageDown", "Space");
  await eventually(() => page.$eval("#sources", (sources) => sources.scrollTop > 0));
  assert.equal(await position(page), 3);
  await page.focus("#slider");
  await press(page, "Space", "ArrowRight");
  assert.equal(await position(page), 4);
  assert.ok(await page.$("#play[aria-pressed=false]"));
});

test("a click leaves the keys working, and the footer names those that work", async (context) => {
  const page = await opened(context, exported(script));
  await stoppedClock(page);
  for (const control of ["#forward", "#slider"]) {
    await page.click(control);
    assert.match(await textOf(page, "#keys"), /step\s+Space play\s+Home/);
    await press(page, "Home", "PageDown", "PageDown", "PageUp", "Space");
    assert.equal(await position(page), 3, control);
    assert.ok(await page.$("#play[aria-pressed=true]"));
    await press(page, "End");
    assert.equal(await hashOf(page), "#end");
  }
  await page.focus("#speed");
  await page.select("#speed", "2");
  await press(page, "Home");
  assert.equal(await position(page), 1);
  await page.click("#first");
  await press(page, "Tab", "PageDown");
  assert.equal(await position(page), 1);
  assert.match(await textOf(page, "#keys"), /step\s+Home/);
  await press(page, "End");
  assert.equal(await hashOf(page), "#end");
});

test("every tab stop has a name, and the picture is one image", async (context) => {
  const page = await opened(context, `${exported(script)}#3`);
  for (const root of await page.$$("[tabindex], button, input, select")) {
    const node = await page.accessibility.snapshot({ root, interestingOnly: false });
    assert.ok(node?.name, await root.evaluate((each) => each.id));
  }
  const root = (await page.$("#picture")) ?? assert.fail();
  const picture = await page.accessibility.snapshot({ root, interestingOnly: false });
  assert.equal(picture?.role, "image");
  assert.equal(picture.name, `Diagram: ${await textOf(page, "h2")}`);
});

test("the speed outlasts a reload", async (context) => {
  const page = await opened(context, exported(script));
  await page.select("#speed", "4");
  await page.reload();
  assert.equal(await page.$eval("select", (speed) => speed.value), "4");
});

test("a screen reader gets the end of long output and the start of a long line", async (context) => {
  const loud = scratchFile(
    "loud.lua",
    `for i = 1, 900 do print("row " .. i) end
local t = {} -- ${"long ".repeat(900)}
io.write(("中"):rep(9000), "!")`,
  );
  const page = await opened(context, exported(loud));
  assert.match(await textOf(page, "#fresh"), /^896 earlier lines, then:\s+row 897\n[^]*row 900$/);
  assert.ok((await textOf(page, "[aria-live]")).length < 1000);
  await press(page, "End");
  assert.match(await textOf(page, "#fresh"), /^…中{70,90}!$/);
});

test("on a phone long output shows its newest line, and the narration is whole", async (context) => {
  const loud = scratchFile(
    "wordy.lua",
    `local t = {[1001] = 1, [1002] = 2, [1003] = 3}
for i = 1, 60 do print(("word\t"):rep(30) .. i) end
t[1000001] = 1234567 -- ${"long ".repeat(20)}`,
  );
  const page = await opened(context, exported(loud));
  while (!(await textOf(page, "#output"))) await press(page, "ArrowRight");
  for (const phone of phones) {
    await page.setViewport(phone);
    await press(page, "ArrowLeft", "ArrowRight");
    assert.ok(await page.$eval("#narration", (each) => each.scrollHeight <= each.clientHeight + 1));
    assert.ok(await page.$eval("#fresh > :last-child", endIsInView), `at ${phone.width}`);
  }
});

/** Runs in the page. @param {Element} each */
function endIsInView(each) {
  const [{ left, bottom }] = [...each.getClientRects()].filter(({ width }) => width > 0).slice(-1);
  return each.contains(document.elementFromPoint(left + 2, bottom - 4));
}

test("a phone has the C line in view, and the source in the outline's place", async (context) => {
  const page = await opened(context, exported(script, "--source"));
  while (!/othern = /.test(await textOf(page, "#c-line"))) await press(page, "ArrowRight");
  assert.match(await textOf(page, "[aria-live]"), /ltable\.c:\d+ luaH_newkey/);
  assert.match(await textOf(page, "#picture"), /ltable\.c/);
  assert.ok(await page.$("#outline ul"));
  for (const phone of phones) {
    await page.setViewport(phone);
    await eventually(() => page.$("#outline #listing text"));
    assert.doesNotMatch(await textOf(page, "#picture"), /ltable\.c/);
    assert.match(await textOf(page, "#listing"), /ltable\.c/);
    for (const line of await page.$$("#c-line code"))
      assert.ok(await line.evaluate(endIsInView), `at ${phone.width}`);
  }
  await screenshot(page, "source");
});

test("the script has the room that no output needs, and lines start at their number", async (context) => {
  const file = scratchFile("tall.lua", `${"long_".repeat(9)} = {}${"\n--".repeat(18)}`);
  const page = await opened(context, exported(file));
  assert.ok(await page.$eval("#sources", (each) => each.scrollHeight <= each.clientHeight));
  const drop = await page.$eval("#sources li", (line) => {
    const text = new Range();
    text.selectNodeContents(line);
    return text.getBoundingClientRect().top - line.getBoundingClientRect().top;
  });
  assert.ok(drop < 10, `the text starts ${drop} pixels down`);
});

test("a run without steps is the one step that says how it ended", async (context) => {
  const page = await opened(context, exported(scratchFile("plain.lua", "print(1)")));
  assert.equal(await textOf(page, "#counter"), "step 1 of 1");
  assert.match(await textOf(page, "#narration h2"), /finished/);
  assert.equal(await textOf(page, "#sources li"), "print(1)");
  assert.equal(await textOf(page, "#output"), "1");
});

test("the page ends on how the run ended, with its line and the remaining output", async (context) => {
  const failing = scratchFile(
    "failing.lua",
    "local t = {1}\nprint('so far')\nerror('<no> more')\n",
  );
  const endless = scratchFile("endless.lua", "local t = {1}\nwhile true do t[1] = 2 end\n");
  const page = await opened(context, `${exported(failing)}#end`);
  assert.match(await textOf(page, "#narration"), /<no> more/);
  assert.equal(await textOf(page, "#sources .current"), "error('<no> more')");
  assert.equal(await textOf(page, "#output"), "so far");
  await screenshot(page, "error");
  await page.goto(`${exported(failing, "--no-caption")}#end`);
  assert.match(await textOf(page, "#output"), /^so far[^]*<no> more/);
  await page.goto(`${exported(endless, "--max-events", "50")}#end`);
  assert.match(await textOf(page, "#narration"), /limit of 50 events/);
  await page.goto(`${exported(script)}#end`);
  assert.match(await textOf(page, "#narration h2"), /finished/);
  assert.equal(await page.$("#sources .current"), null);
  assert.equal(await textOf(page, "#output"), "</template><i>\nat last");
  await page.goto(`${exported(script, "--step", "2-4")}#end`);
  assert.equal(await textOf(page, "#counter"), "step 3 of 3");
  assert.equal(await textOf(page, "#number"), "--step 4");
});

test("without captions the picture takes their room", async (context) => {
  const page = await opened(context, `${exported(script, "--no-caption")}#3`);
  const right = await page.$eval("main", (main) => innerWidth - main.getBoundingClientRect().right);
  assert.ok(right <= 10, `${right} pixels are left`);
  assert.match(await textOf(page, "[aria-live]"), /^step 3 of \d+\s+line 1/);
  await screenshot(page, "bare");
});

/** Runs in the page: steps to the end, and lists what a reader could not see on the way. */
function unreadable() {
  /** @param {string} id */
  const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const faults = [];
  for (
    let last = "";
    last !== part("counter").textContent;
    part("slider").dispatchEvent(new Event("input"))
  ) {
    last = part("counter").textContent ?? "";
    const frame = part("picture").getBoundingClientRect();
    for (const label of part("picture").querySelectorAll("text")) {
      const { left, right } = label.getBoundingClientRect();
      if (left < frame.left - 1 || right > frame.right + 1)
        faults.push(`${last}: ${label.textContent} is clipped`);
      const size = parseFloat(getComputedStyle(label).fontSize) * (label.getScreenCTM()?.d ?? 0);
      if (size < 11) faults.push(`${last}: ${label.textContent} has ${size} pixels`);
    }
    for (const each of document.querySelectorAll("#stage :not(svg *)")) {
      if (parseFloat(getComputedStyle(each).fontSize) < 11)
        faults.push(`${last}: small ${each.tagName}`);
    }
    for (const id of [
      "viewport",
      "narration",
      "statement",
      "fresh",
      "counter",
      "forward",
      "speed",
    ]) {
      const each = part(id);
      if (each.closest("[hidden]")) continue;
      const { top, bottom, left, right } = each.getBoundingClientRect();
      const middle = (left + right) / 2;
      const onTop = [top + 2, bottom - 2].every((y) =>
        each.contains(document.elementFromPoint(middle, y)),
      );
      if (!onTop || left < 0 || right > innerWidth + 1)
        faults.push(`${last}: ${id} is out of view`);
      if (id !== "viewport" && each.scrollHeight > each.clientHeight + 1)
        faults.push(`${last}: ${id} is cut`);
    }
    const [picture, viewport] = ["picture", "viewport"].map((id) =>
      part(id).getBoundingClientRect(),
    );
    const share =
      Math.min(1, viewport.width / picture.width) * Math.min(1, viewport.height / picture.height);
    if (share < 0.99) faults.push(`${last}: ${share.toFixed(2)} of the picture shows`);
    const lit = document.querySelector("#sources .current")?.textContent?.trim() ?? "";
    if (part("statement").innerText.replace(/\s+/g, " ") !== lit.replace(/\s+/g, " "))
      faults.push(`${last}: the line does not show`);
    /** @type {HTMLInputElement} */ (part("slider")).stepUp();
  }
  return faults;
}

for (const language of ["en", "zh"]) {
  test(`every step of every lesson can be read on a phone, in ${language}`, async (context) => {
    const page = await opened(context, "about:blank");
    await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
    const names = readdirSync(lessons).filter((name) => name.endsWith(".json"));
    assert.ok(names.length >= 26);
    const faults = [];
    for (const name of names) {
      const { topic = "tables", versions = ["5.4"] } = JSON.parse(
        readFileSync(join(lessons, name), "utf8"),
      );
      const file = join(lessons, name.replace(/json$/, "lua"));
      await page.setViewport(phones[0]);
      await page.goto(
        exported(file, "--lang", language, "--topic", topic, "--lua", versions.at(-1)),
      );
      for (const phone of phones) {
        await page.setViewport(phone);
        await page.$eval("button#first", (first) => first.click());
        assert.deepEqual(await page.evaluate(() => [innerWidth, innerHeight]), [
          phone.width,
          phone.height,
        ]);
        for (const fault of await page.evaluate(unreadable))
          faults.push(`${name} ${phone.width}x${phone.height} ${fault}`);
      }
    }
    assert.deepEqual(faults.slice(0, 5), []);
  });
}
