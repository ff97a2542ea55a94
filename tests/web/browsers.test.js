// A shorter visit in Firefox, and in WebKitGTK, which is the nearest to Safari that runs here.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { eventually, linkTo, program, Tab, versions } from "./tab.js";

async function firefox(context) {
  // Without a window it has no WebGL.
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("firefox-esr", "firefox"),
    headless: false,
    defaultViewport: { width: 1280, height: 720 },
  });
  context.after(() => browser.close());
  return browser.newPage();
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The few functions of a Puppeteer page that a Tab needs, over WebDriver. */
async function webkit(context) {
  const port = await freePort();
  const driver = spawn(program("WebKitWebDriver"), [`--port=${port}`], { stdio: "ignore" });
  let base = `http://127.0.0.1:${port}`;
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  context.after(() => call("", undefined, "DELETE").finally(() => driver.kill()));
  await eventually(() => call("/status").catch(() => false));
  base += `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  await call("/window/rect", { width: 1280, height: 760 });
  const codes = {
    Enter: "\uE006",
    Shift: "\uE008",
    Control: "\uE009",
    Alt: "\uE00A",
    Escape: "\uE00C",
    End: "\uE010",
    ArrowUp: "\uE013",
    ArrowRight: "\uE014",
  };
  const act = (actions) => call("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  return {
    goto: (url) => call("/url", { url }),
    reload: () => call("/refresh", {}),
    evaluate: (code, ...args) =>
      call("/execute/sync", { script: `return (${code})(...arguments)`, args }),
    screenshot: async () => Buffer.from(await call("/screenshot"), "base64"),
    keyboard: {
      down: (key) => act([{ type: "keyDown", value: codes[key] ?? key }]),
      up: (key) => act([{ type: "keyUp", value: codes[key] ?? key }]),
      type: (text) =>
        act(
          [...text].flatMap((value) => [
            { type: "keyDown", value },
            { type: "keyUp", value },
          ]),
        ),
    },
  };
}

for (const [name, launch] of Object.entries({ firefox, webkit })) {
  test(`in ${name}`, async (context) => {
    const tab = new Tab(await launch(context));
    await tab.open("lesson=07-relocation&step=30");
    await tab.press("ArrowRight");
    await eventually(tab.narration, /^step 30 of/);
    await tab.screenshot(name);

    for (const version of versions) {
      const errors = `local t = {}
        for i = 1, 50 do t[i] = select(2, pcall(error, i)) end
        t.co = select(2, coroutine.resume(coroutine.create(function() error("inside") end)))
        local function deep() string.gsub("x", "x", deep) end
        t.deep = select(2, pcall(deep))
        error(#t .. " " .. t.co .. " " .. t.deep .. " " .. _VERSION)`;
      await tab.follow(linkTo(errors, `lua=${version}`));
      assert.match(
        await tab.status(),
        new RegExp(`50 linked.lua:3: inside .*stack overflow Lua ${version}`),
      );
      await tab.follow(linkTo("t = = 1", `lua=${version}`));
      assert.match(await tab.status(), /unexpected symbol/);
    }

    // The program throws and catches an exception of its own here.
    await tab.page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File(['{"format": "moonscope-trace", "version": 2, "lua": 7}'], "bad.json"),
      );
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await eventually(tab.status, /bad.json/);

    await tab.follow(linkTo("t = {1} while true do end"), { wait: false });
    await tab.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1500)));
    await tab.press("Escape");
    await eventually(tab.status, /stopped/);
    assert.match(await tab.narration(), /A new table/);

    await tab.follow(linkTo("t = 7", "lang=zh"));
    await tab.append(" x = 7");
    await tab.press("Control+a", "Control+c", "Control+End", "Enter", "Control+v");
    await eventually(tab.script, /^t = 7 x = 7\nt = 7 x = 7$/);
    await tab.reload();
    assert.match(await tab.title(), /^linked.lua\*/);
    await tab.screenshot(`${name}-chinese`);
  });
}
