// No one's work is lost: to a reload, a link, another tab, a crash or a browser that stores nothing.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  ChromiumTab,
  desktop,
  eventually,
  launchChromium,
  linkTo,
  root,
  scratchFile,
} from "./tab.js";

const browser = await launchChromium();
after(() => browser.close());

async function opened(context, link = "", beside = undefined) {
  const tab = await ChromiumTab.of(browser, context, beside?.profile);
  await tab.open(link);
  return tab;
}

const drafts = (tab) =>
  tab.page.evaluate(() =>
    Object.entries(localStorage)
      .filter(([key]) => /^moonscope:.*drafts/.test(key))
      .map(([, text]) => text.split("\n").at(-1))
      .sort(),
  );
const holds =
  (...texts) =>
  (found) =>
    found.join() === texts.join();

async function openFromFileMenu(tab, label) {
  await tab.press("F8");
  await tab.choose(label);
  await tab.settled();
}

test("edits and settings survive a reload, even the last key's", async (context) => {
  const tab = await opened(context);
  await tab.press("Alt+Shift+Digit2");
  await eventually(tab.title, /Lua 5.2/);
  await tab.append("-- mine");
  await tab.reload();
  assert.match(await tab.title(), /^example.lua\*/);
  await eventually(tab.script, /-- mine$/);
  await tab.open();
  assert.match(await tab.title(), /^example.lua\* .* Lua 5.2/);
});

test("an opened file survives a reload, with its edits, and is among the recent ones", async (context) => {
  const tab = await opened(context);
  await tab.drop(scratchFile("a.lua", "t = {1}\n"));
  await eventually(tab.script, /^t = \{1\}/);
  await tab.reload();
  assert.match(await tab.title(), /^a.lua —/);
  await tab.append("-- mine");
  await tab.reload();
  await tab.press("Control+s");
  assert.equal(String(await tab.downloaded("a.lua")), "t = {1}\n-- mine");
  assert.deepEqual(await drafts(tab), []);
  await tab.open("lesson=07-relocation");
  await openFromFileMenu(tab, "a.lua");
  await eventually(tab.script, /-- mine$/);
});

test("a link shows what it says, and the edits that it displaced wait in the menu", async (context) => {
  const tab = await opened(context, "lesson=07-relocation");
  await tab.append("-- mine");
  await tab.follow("lesson=07-relocation&step=3");
  assert.match(await tab.title(), /^07-relocation.lua — step 3 /);
  assert.match(await tab.status(), /drafts are waiting/);
  await tab.open(linkTo("t = {}"));
  await openFromFileMenu(tab, "Draft of");
  await eventually(tab.script, /-- mine$/);
});

test("two tabs keep their own drafts of one script", async (context) => {
  const one = await opened(context);
  await one.append("-- one");
  await eventually(() => drafts(one), holds("-- one"));
  const other = await opened(context, "", one);
  assert.match(await other.title(), /^example.lua —/);
  await other.append("-- other");
  await other.reload();
  await eventually(other.script, /-- other$/);
  await openFromFileMenu(other, "Discard my edits");
  await one.page.bringToFront();
  await one.reload();
  await eventually(one.script, /-- one$/);
  await eventually(() => drafts(one), holds("-- one"));
});

test("the draft of a tab that crashed comes back", async (context) => {
  const one = await opened(context);
  await one.append("-- mine");
  await eventually(() => drafts(one), holds("-- mine"));
  const crashed = new Promise((resolve) => one.page.once("error", resolve));
  (await one.page.createCDPSession()).send("Page.crash").catch(() => {});
  await crashed;
  const next = await opened(context, "", one);
  await eventually(next.script, /-- mine$/);
});

test("settings of a later version are set aside, not overwritten", async (context) => {
  const tab = await opened(context);
  await tab.page.evaluate(() =>
    localStorage.setItem("moonscope:/kept/settings.json", '1 {"version": 99}'),
  );
  await tab.reload();
  assert.match(await tab.status(), /set aside/);
  await tab.press("t");
  await tab.reload();
  assert.match(
    await tab.page.evaluate(() => localStorage.getItem("moonscope:/kept/settings.json.unread")),
    /"version": 99/,
  );
});

for (const [state, spoil] of Object.entries({
  refused: () => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  },
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
})) {
  test(`where storage is ${state}, leaving with edits asks first`, async (context) => {
    const tab = await ChromiumTab.of(browser, context);
    await tab.page.evaluateOnNewDocument(spoil);
    const asked = [];
    tab.page.on("dialog", (dialog) => (asked.push(dialog.type()), dialog.dismiss()));
    await tab.open();
    await tab.press("End");
    await tab.reload();
    assert.deepEqual(asked, []);
    await tab.append("-- mine");
    await tab.page.evaluate(() => location.reload());
    await eventually(() => asked, holds("beforeunload"));
    await tab.follow(linkTo("t = {}"));
    assert.match(await tab.status(), /Your edits cannot be kept/);
    await tab.press("Escape");
    await eventually(tab.script, /-- mine$/);
  });
}

test("files of the same name stay apart, also from a text that was saved", async (context) => {
  const tab = await opened(context);
  const first = scratchFile("one/main.lua", "t = {1}\n");
  const second = scratchFile("two/main.lua", 't = {1, 2} require "util"\n');
  await tab.drop(first, scratchFile("one/util.lua", ""), scratchFile("one/data.json", "[]"));
  await eventually(tab.script, /^t = \{1\}/);
  await tab.press("Alt+k");
  await tab.highlight("With another script");
  await tab.pick("Enter", second);
  await eventually(tab.title, /Lua 5.4 — Lua 5.4/);
  await eventually(tab.narration, /starts with 1 slot[^]*starts with 2 slots/);

  await tab.drop(second);
  await eventually(tab.status, /module 'util' not found/);
  await tab.append("-- mine");
  await tab.press("Control+s");
  await eventually(tab.script, /-- mine$/);
  await tab.drop(second);
  await eventually(tab.script, /"util"\n$/);
  await tab.reload();
  await tab.press("F8");
  await tab.press(...Array(7).fill("ArrowDown"), "Enter");
  await eventually(tab.script, /-- mine$/);
});

test("after a reload, edits of a linked script can still be discarded", async (context) => {
  const tab = await opened(context, linkTo("t = {1}", "name=task.lua"));
  await tab.append(" x = 1");
  await tab.reload();
  await openFromFileMenu(tab, "Discard my edits");
  await eventually(tab.script, /^t = \{1\}$/);
  assert.match(await tab.title(), /^task.lua —/);
});

test("a reload brings back modules, a lesson and a trace, or says that it cannot", async (context) => {
  const tab = await opened(context);
  const reloadAfter = async (name, ...files) => {
    await tab.drop(...files);
    await eventually(tab.title, new RegExp(`^${name} — step`));
    await tab.press("End");
    const before = [await tab.title(), await tab.narration()];
    await tab.reload();
    return [[await tab.title(), await tab.narration()], before];
  };
  const modules = [...Array(12).keys()].map((number) =>
    scratchFile(`m${number}.lua`, "t[#t + 1] = 1"),
  );
  assert.deepEqual(
    ...(await reloadAfter(
      "main.lua",
      ...modules,
      scratchFile("main.lua", "t = {} for i = 0, 11 do require('m' .. i) end"),
    )),
  );
  await tab.press("Alt+Shift+E");
  await tab.choose("Copy link");
  assert.match(await tab.status(), /without modules/);

  const lesson = [".lua", ".json"].map((extension) =>
    join(root, `assets/lessons/07-relocation${extension}`),
  );
  assert.deepEqual(...(await reloadAfter("07-relocation.lua", ...lesson)));
  const traceOf = (name, script) =>
    scratchFile(
      name,
      execFileSync(desktop, ["trace", scratchFile("run.lua", script), "--trust"], {
        maxBuffer: 1e8,
      }),
    );
  const small = traceOf("small.json", "t = {os.getenv('PATH') and 1}");
  assert.deepEqual(...(await reloadAfter("small.json", small)));
  await reloadAfter("large.json", traceOf("large.json", "t = {} for i = 1, 2000 do t[i] = i end"));
  assert.match(await tab.status(), /has not kept large.json/);
});

test("two tabs on one file see each other's saves, and ask before replacing one", async (context) => {
  const file = scratchFile("shared.lua", "t = {1}\n");
  const one = await opened(context);
  const other = await opened(context, "", one);
  for (const [tab, edit] of [
    [one, "-- one"],
    [other, "-- other"],
  ]) {
    await tab.page.bringToFront();
    await tab.drop(file);
    await eventually(tab.title, /^shared.lua — step/);
    await tab.append(edit);
  }
  await other.press("Control+s");
  await one.page.bringToFront();
  await eventually(one.status, /Another program changed this file/);
  await one.press("Control+s");
  assert.match(await one.status(), /The file has changed since/);
});

test("a save that the storage has no room for does not give way to the older text", async (context) => {
  const tab = await opened(context);
  await tab.drop(scratchFile("long.lua", `t = {}${" ".repeat(22_000)}`));
  await eventually(tab.title, /^long.lua — step/);
  await tab.page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await tab.append(`-- ${"mine ".repeat(8)}`);
  await eventually(tab.status, /storage is full/);
  await tab.press("Control+s");
  await tab.reload();
  assert.match(await tab.status(), /has not kept long.lua/);
});

test("Back returns to a file with its modules and edits, and Save as asks about a module", async (context) => {
  const tab = await opened(context);
  await tab.drop(
    scratchFile("back/main.lua", 'error((require "util"))\n'),
    scratchFile("back/util.lua", 'return "found"'),
  );
  await eventually(tab.status, /found/);
  await tab.append("-- mine");
  await eventually(() => tab.page.evaluate(() => history.state?.draft));
  await tab.page.evaluate(() => (location.hash = "lesson=07-relocation"));
  await eventually(tab.title, /^07-relocation.lua — step/);
  await tab.page.evaluate(() => history.back());
  await eventually(tab.title, /^main.lua\* — step/);
  assert.match(await tab.status(), /main.lua:1: found/);
  await tab.press("Control+Shift+S", "Control+a");
  await tab.type("util\n");
  assert.match(await tab.status(), /already there. Replace it\?/);
});
