// What the window does, and what a page should, in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  address,
  ChromiumTab,
  desktop,
  eventually,
  launchChromium,
  linkTo,
  pageFile,
  root,
  scratchFile,
  versions,
} from "./tab.js";

const browser = await launchChromium();
after(() => browser.close());

async function opened(context, link = "", prepare = () => {}) {
  const tab = await ChromiumTab.of(browser, context);
  await prepare(tab.page);
  await tab.open(link);
  return tab;
}

const lesson = (name) => join(root, "assets/lessons", name);
const pictureOf = async (tab) => {
  let last;
  // Until it has come to rest.
  return eventually(async () => {
    const [before, now] = [
      last,
      Buffer.from(await tab.page.screenshot({ clip: { x: 340, y: 90, width: 640, height: 380 } })),
    ];
    last = now;
    return before?.equals(now) && now;
  });
};

test("the page has at most 12 MB, and the notices of what it holds", async (context) => {
  assert.ok(statSync(pageFile).size <= 12e6);
  const notices = await (await opened(context)).text("notices");
  for (const name of ["Moonscope", "Lua 5.1", "Lua 5.5", "Dear ImGui", "FreeType", "Emscripten"])
    assert.ok(notices.includes(`== ${name}`), name);
});

test("a link's step is the command's, and a screen reader hears it", async (context) => {
  const tab = await opened(context, "lua=5.3&seed=9&step=28&lang=en&lesson=07-relocation");
  const told = execFileSync(
    desktop,
    ["explain", lesson("07-relocation.lua"), "--lua", "5.3", "--seed", "9", "--step", "28"],
    { encoding: "utf8", stdio: "pipe" },
  );
  const [count, title] = (await tab.narration()).split("\n");
  assert.match(count, /^step 28 of/);
  assert.ok(told.includes(title), title);
  assert.equal(await tab.page.$eval("#narration", (region) => region.ariaLive), "polite");
  await tab.press("ArrowRight");
  await eventually(tab.link, /^lua=5.3&seed=9&step=29&lang=en&lesson=07-relocation$/);
  await tab.reload();
  assert.match(await tab.title(), /^07-relocation.lua — step 29 of \d+ — Lua 5.3/);
});

test("the page holds each release's C source, and shows what the command does", async (context) => {
  const script = lesson("08-rehash.lua");
  const tab = await opened(context);
  await tab.press("v");
  for (const version of versions) {
    const told = execFileSync(
      desktop,
      ["explain", script, "--lua", version, "--step", "20", "--source"],
      { encoding: "utf8", stdio: "pipe" },
    );
    const lines = Array.from(told.matchAll(/^ +\| (.*)/gm), (found) => found[1]).join("\n");
    assert.match(lines, /^\w+\.[ch]:\d+ /);
    await tab.follow(`lua=${version}&step=20&lesson=08-rehash`);
    await eventually(tab.narration, (narration) => narration.includes(lines));
  }
  await tab.screenshot("chromium-source");
});

test("a link can lead to the step that says how the run ended", async (context) => {
  const tab = await opened(context, linkTo("t = {1}\nerror('late')"));
  await tab.press("End");
  await eventually(tab.link, /&end=1&/);
  await tab.open(await tab.link());
  assert.match(
    await tab.narration(),
    /^step 3 of 3\nThe script has failed, with an error from line 2/,
  );
});

test("every view, in both languages and themes", async (context) => {
  const tab = await opened(context, "lesson=24-closures&lang=zh&topic=tables");
  for (const [key, view] of ["值", "字符串", "闭包", "栈", "回收"].entries()) {
    await tab.press(String(key + 2));
    await eventually(tab.title, new RegExp(`Lua 5.4 — .*${view}`));
    await tab.press("End", "t");
    await tab.screenshot(`chromium-view-${key + 2}`);
  }
});

test("editing, the console, versions, compare, predict and the profile", async (context) => {
  const tab = await opened(context, linkTo("t = {}\n"));
  await tab.append("for i = 1, 9 do t[i] = i end");
  await tab.press("Control+Enter");
  await eventually(tab.narration, /^step 1 of \d\d/);
  await tab.press("Alt+l");
  await tab.type("t.x = 1\n");
  await eventually(tab.script, /end\nt.x = 1\n$/);
  await tab.press("Escape", "Alt+Shift+Digit1");
  await eventually(tab.title, /Lua 5.1/);
  await tab.press("Alt+k");
  await tab.choose("With Lua 5.5");
  await eventually(tab.title, /Lua 5.1 — Lua 5.5/);
  await tab.screenshot("chromium-compare");
  await tab.press("q");
  await eventually(tab.title, /Lua 5.1 — Your prediction/);
  await tab.press("PageDown");
  assert.match(await tab.narration(), /The answer: /);
  await tab.press("q", "Alt+p");
  await tab.screenshot("chromium-profile");
});

test("a presentation fills the screen, and ends with it", async (context) => {
  const tab = await opened(context, "lesson=07-relocation");
  await tab.press("p");
  await eventually(() => tab.page.evaluate(() => document.fullscreenElement !== null));
  await tab.screenshot("chromium-presentation");
  await tab.page.evaluate(() => document.exitFullscreen());
  await eventually(tab.title, (title) => !title.includes("presenting"));
});

test("scripts, their modules, traces and lessons are opened and dropped", async (context) => {
  const tab = await opened(context);
  await tab.pick("Control+o", scratchFile("作业 1.lua", "\uFEFFt = {}\r\nt.x = 1\r\n"));
  await eventually(tab.title, /^作业 1.lua — step 1/);

  await tab.drop(
    scratchFile("helper.lua", "return {n = 7}"),
    scratchFile("main.lua", 'error(require("helper").n + dofile("./helper.lua").n)'),
  );
  await eventually(tab.status, /14/);

  const trace = scratchFile(
    "run.json",
    execFileSync(desktop, ["trace", lesson("07-relocation.lua"), "--lua", "5.2"], {
      stdio: "pipe",
    }),
  );
  await tab.drop(trace);
  await eventually(tab.title, /^run.json — .* Lua 5.2/);
  assert.deepEqual(await tab.export("Trace", "run.json", 1), readFileSync(trace));
  await tab.drop(scratchFile("cut.json", readFileSync(trace).subarray(0, 900)));
  await eventually(tab.status, /^cut.json.*line \d+/);

  const notes = JSON.parse(readFileSync(lesson("07-relocation.json")));
  const own = scratchFile(
    "own.json",
    JSON.stringify({ ...notes, question: { en: "My own question?" } }),
  );
  await tab.drop(own);
  await eventually(tab.status, /own.lua cannot be read with it/);
  await tab.drop(scratchFile("own.lua", readFileSync(lesson("07-relocation.lua"))), own);
  await eventually(tab.narration, /My own question\?/);
});

test("a lesson is written, outlasts a reload, and is passed on as one file", async (context) => {
  const tab = await opened(context, linkTo("t = {}\nt.x = 1\n"));
  await tab.press("F4");
  await tab.choose("New lesson");
  for (const words of ["Mine", "Does it grow?", "It does."]) {
    await tab.type(words);
    await tab.press("Tab");
  }
  await tab.press("Enter", "r", "a");
  await tab.type("No room yet.");
  await tab.press("Enter");
  await eventually(tab.narration, /No room yet/);
  await tab.reload();
  await tab.press("F4");
  await tab.choose("Save it as one file");
  await tab.press("Enter");
  const passed = scratchFile("passed.json", await tab.downloaded("Mine.json"));
  assert.match(String(execFileSync(desktop, ["check", passed, "--lang", "en"])), /every stop/);

  const other = await opened(context);
  await other.drop(passed);
  await eventually(other.narration, /Does it grow\?/);
  await other.press("n");
  await eventually(other.narration, /No room yet/);
});

test("scripts and figures are downloads, and the rest says that it is not", async (context) => {
  const tab = await opened(context, linkTo('t = {["<键>"] = 1, ["->"] = 2}\n'));
  await tab.press("End", "Control+s", "Enter");
  assert.equal(String(await tab.downloaded("linked.lua")), 't = {["<键>"] = 1, ["->"] = 2}\n');
  assert.match(String(await tab.export("Vector picture", "linked.svg")), /^<svg[^]*&#60;键&#62;/);
  assert.match(String(await tab.export("Replay", "linked.html")), /^<!doctype html>/i);
  const png = scratchFile("figure.png", await tab.export("Picture", "linked.png"));
  assert.match(
    execFileSync("identify", ["-format", "%m %w %k", png], { encoding: "utf8" }),
    /^PNG 2560 \d{3,}$/,
  );
  execFileSync("cp", [png, join(root, "build/web/screenshots/figure.png")]);
  await tab.press("Alt+Shift+E");
  for (const label of ["Worksheet", "Animation", "Slides"]) {
    await tab.highlight(label);
    assert.match(await tab.status(), /desktop only$/);
  }
  await tab.press("Escape", "Alt+,", "ArrowUp", "Space", "Enter");
  assert.match(await tab.status(), /Only the desktop program can trust/);
});

test("the clipboard carries text both ways, and a link", async (context) => {
  const tab = await opened(context, linkTo("t = {'甲'} -- 100% & #1+1\n", "seed=5"));
  await tab.press("Alt+e", "Control+a", "Control+c", "Control+End", "Control+v", "Control+Enter");
  await eventually(tab.script, /^(t = \{'甲'\} -- 100% & #1\+1\n){2}$/);
  await tab.press("End", "Alt+Shift+E");
  await tab.choose("Copy link");
  const title = await tab.title();

  const other = await ChromiumTab.of(browser, context);
  await other.page.setContent("<textarea autofocus></textarea>");
  await other.page.focus("textarea");
  await other.press("Control+v");
  const link = await other.page.$eval("textarea", (field) => field.value);
  assert.ok(link.startsWith(`${address}#lua=5.4&seed=5&step=`), link);
  await other.open(link.split("#")[1]);
  assert.equal(await other.title(), title.replace("*", ""));
});

test("a script from a link is only text and Lua, and a bad link says what is wrong", async (context) => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const tab = await opened(context, linkTo(`t = {["${markup}"] = 1} error("${markup}", 0)`));
  await tab.press("End");
  assert.equal(await tab.status(), markup);
  assert.equal(await tab.page.$("img"), null);
  for (const [script, refusal] of [
    ["io.open('/kept/settings.json')", /io.open is blocked/],
    ["os.execute('ls')", /os.execute is blocked/],
    ["dofile('/kept/settings.json')", /cannot open/],
    ["assert(package.loadlib('x', 'y'))", /blocked/],
    ["assert(load(string.dump(function() end)))", /binary chunk is blocked/],
  ]) {
    await tab.follow(linkTo(script));
    assert.match(await tab.status(), refusal);
  }
  await tab.follow("lua=6.0&script=x");
  assert.match(await tab.status(), /“lua=6.0” makes no sense/);
  await tab.open("lesson=99-none");
  assert.match(await tab.status(), /no lesson “99-none”/);
});

test("the browser keeps its own keys", async (context) => {
  const tab = await opened(context);
  await tab.page.evaluate(() =>
    addEventListener("keydown", (event) => (window.claimed = event.defaultPrevented)),
  );
  const claims = async (chord) => (await tab.press(chord), tab.page.evaluate(() => window.claimed));
  for (const chord of [
    "Control+l",
    "Control+2",
    "Control+p",
    "Control+=",
    "Control+k",
    "Control+g",
    "Control+h",
    "Control+Shift+C",
    "Control+PageDown",
    "F12",
    "Alt+ArrowRight",
  ])
    assert.equal(await claims(chord), false, chord);
  for (const chord of ["ArrowRight", "Space", "Control+f", "Control+/", "Control+s"])
    assert.equal(await claims(chord), true, chord);
});

test("on a Mac, Cmd is for the shortcuts and Option for characters", async (context) => {
  const tab = await opened(context, linkTo("t = {}"), (page) =>
    page.setUserAgent({ userAgent: "Mac", platform: "MacIntel" }),
  );
  await tab.press("Control+e", "Meta+ArrowDown");
  const session = await tab.page.createCDPSession();
  await tab.type(" t");
  await session.send("Input.dispatchKeyEvent", {
    type: "keyDown",
    key: "[",
    code: "Digit5",
    text: "[",
    modifiers: 1,
  });
  await tab.type("1] = 2");
  await tab.press("Meta+ArrowLeft");
  await tab.type("local ");
  await tab.press("Meta+Enter");
  await eventually(tab.script, /^local t = \{\} t\[1\] = 2$/);
  await tab.press("F8");
  await tab.highlight("Save as");
  assert.match(await tab.status(), /Cmd\+Shift\+S/);
});

test("an input method composes at the caret", async (context) => {
  const tab = await opened(context, linkTo("\n\n\nt = {}\n"));
  await tab.append("t['");
  const session = await tab.page.createCDPSession();
  await session.send("Input.imeSetComposition", {
    text: "zhong wen",
    selectionStart: 9,
    selectionEnd: 9,
  });
  const { x, y } = await (await tab.page.$("#typing")).boundingBox();
  assert.ok(Math.hypot(x - 68, y - 172) < 20, `${x}, ${y}`);
  await tab.screenshot("chromium-composing");
  await session.send("Input.insertText", { text: "中文" });
  await tab.type("'] = 1");
  await eventually(tab.script, /\nt\['中文'\] = 1$/);
});

test("it follows the window's size and pixel ratio, and the mouse with them", async (context) => {
  const tab = await opened(context, "lesson=07-relocation&step=30");
  const pixels = () => tab.page.$eval("#canvas", (canvas) => `${canvas.width}x${canvas.height}`);
  await tab.page.setViewport({ width: 1100, height: 600, deviceScaleFactor: 1.5 });
  await eventually(pixels, /^1650x900$/);
  await tab.page.setViewport({ width: 1280, height: 720, deviceScaleFactor: 2 });
  await eventually(pixels, /^2560x1440$/);
  await tab.screenshot("chromium-ratio-2");
  await tab.page.mouse.click(205, 671);
  await eventually(tab.narration, /The answer/);
});

test("a trackpad zooms, and fingers tap, scroll and pinch", async (context) => {
  const long = `t = {1, 2, 3}${"\n-- more".repeat(80)}\nt.last = 1`;
  const tab = await opened(context, linkTo(long), (page) =>
    page.setViewport({ width: 1280, height: 720, hasTouch: true }),
  );
  const session = await tab.page.createCDPSession();
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  const slide = async (...paths) => {
    await touch("touchStart", ...paths.map((path) => path(0)));
    for (let step = 1; step <= 5; step++)
      await touch("touchMove", ...paths.map((path) => path(step)));
    await touch("touchEnd");
  };
  await tab.page.touchscreen.tap(164, 671);
  await eventually(tab.narration, /^step 2 of/);

  const fitted = await pictureOf(tab);
  await slide(
    (step) => [600 - 30 * step, 400],
    (step) => [700 + 30 * step, 400],
  );
  assert.ok(!fitted.equals(await pictureOf(tab)));
  await tab.press("f");
  assert.ok(fitted.equals(await pictureOf(tab)));
  await session.send("Input.dispatchMouseEvent", {
    type: "mouseWheel",
    x: 650,
    y: 420,
    deltaX: 0,
    deltaY: -40,
    modifiers: 2,
  });
  await eventually(
    () => pictureOf(tab),
    (picture) => !fitted.equals(picture),
  );
  assert.equal(await tab.page.evaluate(() => visualViewport.scale), 1);

  for (let times = 0; times < 8; times++) await slide((step) => [200, 370 - 52 * step]);
  await tab.page.touchscreen.tap(200, 467);
  await tab.type(" --!");
  await eventually(tab.script, /t.last = 1 --!$/);
});

test("the picture comes back after the graphics card was reset", async (context) => {
  const tab = await opened(context);
  const before = await pictureOf(tab);
  await tab.page.$eval("#canvas", async (canvas) => {
    const card = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = (name) =>
      new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    await Promise.all([event("webglcontextlost"), card.loseContext()]);
    await Promise.all([event("webglcontextrestored"), card.restoreContext()]);
  });
  assert.ok(before.equals(await pictureOf(tab)));
});

test("without WebGL it says why", async (context) => {
  const plain = await launchChromium("--disable-3d-apis");
  const tab = await ChromiumTab.of(plain, context);
  context.after(() => plain.close());
  await tab.page.goto(address);
  await eventually(
    () => tab.page.$eval("#message", (message) => message.innerText),
    /no WebGL 2, which draws/,
  );
});

test("from a plain http site it asks for nothing but itself", async (context) => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(pageFile));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close());
  // By another name than localhost, it is no secure context.
  const remote = await launchChromium("--host-resolver-rules=MAP course.test 127.0.0.1");
  const tab = await ChromiumTab.of(remote, context);
  context.after(() => remote.close());
  await tab.open(
    "lesson=07-relocation",
    `http://course.test:${server.address().port}/lua/moonscope.html`,
  );
  assert.equal(await tab.page.evaluate(() => isSecureContext), false);
  await tab.append("-- mine");
  await tab.reload();
  await eventually(tab.script, /-- mine$/);
  assert.deepEqual([...new Set(requests)], ["/lua/moonscope.html"]);
});

test("a folder, an unfit name and a range of stills are refused with the reason", async (context) => {
  const tab = await opened(context, "lesson=07-relocation");
  await tab.drop(join(root, "assets/lessons"));
  await eventually(tab.status, /^lessons could not be read. If it is a folder/);
  await tab.press("Control+s", "Control+a");
  await tab.type("..\n");
  assert.match(await tab.status(), /A name must be short/);
  await tab.press("Escape", "Alt+Shift+E");
  await tab.choose("Vector picture");
  await tab.press("Tab", "Control+a");
  await tab.type("29\n");
  assert.match(await tab.status(), /one step at a time/);
  await tab.press("Escape", "Alt+l");
  await tab.type("error('/files/ and the rest', 0)\n");
  await eventually(tab.status, /\/files\/ and the rest/);
});
