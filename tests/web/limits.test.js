// Long work: the page stays live, and the steps so far are kept.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ChromiumTab, eventually, launchChromium, linkTo, scratchFile, versions } from "./tab.js";

const browser = await launchChromium();
after(() => browser.close());

async function opened(context) {
  const tab = await ChromiumTab.of(browser, context);
  await tab.page.setViewport({ width: 640, height: 400 });
  await tab.open();
  return tab;
}

/** The fields of the form are the seed, and the limits on time, memory and steps. */
async function setLimit(tab, field, value) {
  await tab.press("Alt+,", ...Array(field).fill("Tab"), "Control+a");
  await tab.type(`${value}\n`);
  await tab.settled();
}

const start = "local t = {1, 2, 3} t.last = 4 print('so far') ";

for (const [name, endless] of Object.entries({
  "a loop": "while true do end",
  "a pattern": "string.rep('a', 5000):find('.-.-.-.-.-b')",
})) {
  test(`Stop and the time limit keep the steps before ${name} without end`, async (context) => {
    const tab = await opened(context);
    const assertKept = async (ending) => {
      const trace = await tab.trace();
      assert.equal(trace.outcome.ending, ending);
      assert.equal(trace.output.map((piece) => piece.text).join(""), "so far\n");
      assert.ok(trace.events.some((event) => event.begin?.key === "last"));
    };
    await setLimit(tab, 1, 2);
    await tab.follow(linkTo(start + endless));
    await assertKept("time_limit");
    await setLimit(tab, 1, 50);
    await tab.press("Control+Enter");
    await tab.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
    await tab.press("Escape");
    await tab.settled();
    await assertKept("stopped");
  });
}

test("every limit has its message, and the page goes on", async (context) => {
  const tab = await opened(context);
  await setLimit(tab, 1, 50);
  for (const [script, message] of [
    ["local s = 'x' while true do s = s .. s end", /no more memory to give/],
    ["local t = {} while true do t[#t + 1] = {} end", /no more memory|no room|reached their limit/],
    ["local s = ('x'):rep(1e6) while true do io.write(s) end", /no more memory|no room/],
  ]) {
    await tab.follow(linkTo(start + script));
    assert.match(await tab.status(), message);
    assert.match(await tab.narration(), /^step 1 of \d/);
  }
  await tab.follow("lesson=07-relocation");
  await setLimit(tab, 3, 10);
  assert.match(await tab.status(), /more steps than the limit/);
});

test("running out of the page's own memory is a message", async (context) => {
  const tab = await ChromiumTab.of(browser, context);
  await tab.page.evaluateOnNewDocument(() => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer.byteLength + Number(pages) * 65536 > 200e6)
        throw new RangeError("out of memory");
      return grow.call(this, pages);
    };
  });
  await tab.open();
  await tab.follow(linkTo("local t = {} for i = 1, 1e9 do t['k' .. i] = i end"));
  assert.match(await tab.status(), /no more memory to give/);
  assert.match(await tab.title(), /^linked.lua — step 1 of [\d,]{6}/);
  await tab.follow("lesson=07-relocation");
  assert.match(await tab.narration(), /The question/);
});

test("deep recursion is Lua's own error on every version", async (context) => {
  const tab = await opened(context);
  for (const version of versions) {
    for (const script of [
      "local function f() return 1 + f() end f()",
      "local function f() string.gsub('x', 'x', f) end f()",
      "local function f() assert(coroutine.resume(coroutine.create(f))) end f()",
    ]) {
      await tab.follow(linkTo(script, `lua=${version}`));
      assert.match(
        await tab.status(),
        /linked.lua.*stack overflow|C stack overflow/,
        `${version} ${script}`,
      );
    }
  }
});

test("keys work in the middle of a long recording, export and import", async (context) => {
  const tab = await opened(context);
  // The menu can only open if the work has given way to the key.
  const assertLive = async (label) => {
    await tab.press("Alt+k", "ArrowUp");
    await eventually(tab.status, /^With a copy/);
    assert.match(await tab.title(), label);
    await tab.press("Escape");
  };
  await tab.follow(linkTo("t = {} for i = 1, 1e9 do t[i % 100] = i end"), { wait: false });
  await assertLive(/Recording/);
  await tab.press("Escape");
  await tab.settled();

  await tab.follow(linkTo("t = {} for i = 1, 150000 do t[i] = i end"));
  const steps = /step 1 of [\d,]+/.exec(await tab.title())[0];
  await tab.press("Alt+Shift+E");
  await tab.choose("Trace");
  await tab.press("Enter", "ArrowRight");
  assert.match(await tab.narration(), /^step (?!1 )/);
  assert.equal(await tab.status(), "Exporting");
  await tab.drop(scratchFile("long.json", await tab.downloaded("linked.json")));
  await eventually(tab.title, /Reading/);
  await assertLive(/Reading/);
  await eventually(tab.title, new RegExp(`^long.json — ${steps}`));
});
