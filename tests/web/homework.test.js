// A class is given homework, answers it in Chromium, and is marked. The students here work their
// answers out from what their pages show, by Lua 5.4's rules, and never see the teacher's folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ChromiumTab, desktop, eventually, launchChromium, scratch, scratchFile } from "./tab.js";

const browser = await launchChromium();
after(() => browser.close());

const phone = { width: 360, height: 640, isMobile: true, hasTouch: true };
const list = scratchFile(
  "class.csv",
  "\ufeffStudent ID;Name\r\n1001;Ann Lee\r\n1002;Li Wei\r\n1003;Li Wei\r\n1004;<b>Zoë</b>\r\n",
);

const moonscope = (...words) =>
  execFileSync(desktop, [...words, "--lang", "en"], {
    cwd: scratch,
    encoding: "utf8",
    stdio: "pipe",
  });

moonscope("assign", "--students", list, "-o", "set");

const fileOf = (folder, id) =>
  readdirSync(join(scratch, folder)).find((name) => name.includes(`-${id}-`));

async function opened(context, folder, id, viewport) {
  const tab = await ChromiumTab.of(browser, context);
  if (viewport) await tab.page.setViewport(viewport);
  await tab.page.goto(pathToFileURL(join(scratch, folder, fileOf(folder, id))).href);
  return tab;
}

/** The keys of a script in the order that it uses them, as the page writes them. */
const keysIn = (script) =>
  [...script.matchAll(/\[(\d+)\]|[ .]([a-z]{4,})[=)]/g)].map(
    ([, number, word]) => number ?? `"${word}"`,
  );

/** The eight nodes once every key of the script is stored. */
function nodesAfter(keys, home) {
  const nodes = Array(8).fill(undefined);
  for (const key of keys) {
    const occupant = nodes[home(key)];
    const free = nodes.lastIndexOf(undefined);
    if (occupant && home(occupant) === home(key)) nodes[free] = key;
    else if (occupant) [nodes[free], nodes[home(key)]] = [occupant, key];
    else nodes[home(key)] = key;
  }
  return nodes;
}

const roundedUp = (count) => (count === 0 ? 0 : 2 ** Math.ceil(Math.log2(count)));

function sizesFor(keys) {
  const within = (size) => keys.filter((key) => Number(key) <= size).length;
  const slots = [16, 8, 4, 2, 1].find((size) => within(size) > size / 2) ?? 0;
  return [slots, roundedUp(keys.length - within(slots))];
}

function freedIn(script) {
  const refers = {};
  for (const [, a, b, c, d] of script.matchAll(/(\w)\.to, (\w)\.to = (\w), (\w)/g))
    Object.assign(refers, { [a]: c, [b]: d });
  const dropped = /(.*) = nil/.exec(script)[1].split(", ");
  const reached = new Set([..."abcdef"].filter((name) => !dropped.includes(name)));
  for (const name of reached) reached.add(refers[name]);
  return dropped.filter((name) => !reached.has(name));
}

function scriptFor(task) {
  const [first, slots, nodes] = task.match(/\d+/g).map(Number);
  if (task.includes("relocation")) {
    const twin = 7000 + (first % 7);
    const keys = [twin, twin + 7, first, first % 7 === 6 ? 7005 : 7006, twin + 14];
    return `local t = {${keys.map((key) => `[${key}]=1`)}}`;
  }
  const items = Math.min(slots, first - nodes / 2 - 1);
  return `t = {}\nfor i = 1, ${items} do t[i] = 1 end\nfor i = 1, ${first - items} do t["k" .. i] = 1 end`;
}

/** Answers a question, or with `errs` makes the mistake that is usual for it. */
async function answer(page, number, errs = false) {
  const question = await page.$(`section:nth-of-type(${number})`);
  const { ask, script, prompt, facts, items } = await question.evaluate((section) => {
    const texts = (selector) =>
      [...section.querySelectorAll(selector)].map((each) => each.textContent);
    const [prompt] = texts(".prompt");
    const [script, facts] = [texts(":scope > pre > *").join("\n"), texts(".fact").join(" ")];
    return { ask: section.dataset.ask, script, prompt, facts, items: texts(".item") };
  });
  const press = async (element) => {
    await element.evaluate((each) => each.scrollIntoView({ block: "center" }));
    await (page.viewport().hasTouch ? element.tap() : element.click({ offset: { x: 12, y: 12 } }));
  };
  const itemButtons = await question.$$(".item");
  const choose = (item) => press(itemButtons[items.indexOf(item)]);
  const put = async (key, node) => {
    await choose(key);
    const drop = (await question.$$(".drop"))[node];
    await drop.evaluate((each) => each.scrollIntoView({ block: "center" }));
    await drop.click({ offset: { x: 12, y: 12 } });
  };
  const type = async (...texts) => {
    for (const field of await question.$$("input, textarea"))
      await field.type(String(texts.shift()));
  };
  const home = (key) =>
    key.startsWith('"')
      ? Number(new RegExp(`${key} → (\\d+)`).exec(facts)[1]) % 8
      : Number(key) % 7;
  const keys = keysIn(script);

  if (ask === "main_positions") {
    for (const key of items) await put(key, errs ? (home(key) + 1) % 8 : home(key));
  } else if (ask === "node") {
    await press(await question.$(`[data-node="${nodesAfter(keys, home).indexOf(keys.at(-1))}"]`));
  } else if (ask === "places") {
    const [before, nodes] = [nodesAfter(keys.slice(0, 5), home), nodesAfter(keys, home)];
    // The mistake is that a guest never moves.
    for (const key of errs ? keys.slice(5) : keys) {
      const node = errs ? before.lastIndexOf(undefined) : nodes.indexOf(key);
      if (before[node] !== key) await put(key, node);
      if (errs) before[node] = key;
    }
  } else if (ask === "sizes") {
    await type(...(errs ? [0, 16] : sizesFor(keys)));
  } else if (ask === "length") {
    await type(Number(execFileSync("lua5.4", ["-e", script])));
  } else if (ask === "order") {
    for (const key of ["1", "2", ...nodesAfter(keys, home).filter(Boolean)]) await choose(key);
  } else if (ask === "freed") {
    for (const name of errs ? /(.*) = nil/.exec(script)[1].split(", ") : freedIn(script))
      await choose(name);
  } else {
    await type(errs ? "local t = {1, 2, 3}" : scriptFor(prompt));
  }
}

async function handIn(tab, id) {
  const name = fileOf("set/students", id).replace("html", "answers.json");
  await tab.page.click("#save");
  return scratchFile(`in/${name}`, await tab.downloaded(name));
}

test("a perfect, a mistaken and a half done homework get exactly their marks", async (context) => {
  const ann = await opened(context, "set/students", 1001, phone);
  for (let number = 1; number <= 10; number++) await answer(ann.page, number);
  assert.equal(await ann.text("progress"), "10 of 10 answered");
  assert.equal(await ann.page.evaluate(() => document.documentElement.scrollWidth), phone.width);
  await ann.screenshot("homework-phone");
  await handIn(ann, 1001);

  const li = await opened(context, "set/students", 1002);
  for (let number = 1; number <= 10; number++)
    await answer(li.page, number, [4, 5, 8, 9].includes(number));
  await handIn(li, 1002);

  const otherLi = await opened(context, "set/students", 1003);
  for (const number of [1, 2, 3]) await answer(otherLi.page, number);
  await otherLi.page.click("section:nth-of-type(7) .item");
  await otherLi.page.reload();
  assert.equal(await otherLi.text("progress"), "3 of 10 answered");
  const partway = await handIn(otherLi, 1003);
  const onPhone = await opened(context, "set/students", 1003, phone);
  await (await onPhone.page.$("#load")).uploadFile(partway);
  await eventually(() => onPhone.text("progress"), /3 of 10/);
  for (const number of [4, 5]) await answer(onPhone.page, number);
  await handIn(onPhone, 1003);

  moonscope("mark", "set", "in", "-o", "marks.csv");
  const rows = readFileSync(join(scratch, "marks.csv"), "utf8").trim().split("\r\n");
  assert.deepEqual(
    rows.slice(1).map((row) => row.split(",").slice(0, 14).join()),
    [
      "Ann Lee,1001,1,1,1,1,1,1,1,1,1,1,10,marked",
      "Li Wei,1002,1,1,1,0,0,1,1,0,0,1,6,marked",
      "Li Wei,1003,1,1,1,1,1,0,0,0,0,0,5,marked",
      "<b>Zoë</b>,1004,,,,,,,,,,,,missing",
    ],
  );

  const { page } = await opened(context, "set/feedback", 1002, phone);
  const replayed = await page.$$eval("section", (all) =>
    all.map((each) => !!each.querySelector(".replay")),
  );
  assert.deepEqual(
    replayed.flatMap((has, index) => (has ? [index + 1] : [])),
    [4, 5, 8, 9],
  );
  const replay = await page.$(".replay");
  const told = [];
  for (
    const forward = await replay.$("[data-by='1']");
    !(await forward.evaluate((each) => each.disabled));
  ) {
    await forward.click();
    told.push(await replay.$eval("li:not([hidden]) h3", (each) => each.textContent));
  }
  assert.match(told.join("\n"), /moves/);
});

test("a page takes only its own answers, and shows a name as text", async (context) => {
  const zoe = await opened(context, "set/students", 1004);
  assert.equal(
    await zoe.page.$eval("h1", (each) => each.textContent),
    "Homework: <b>Zoë</b> (1004)",
  );
  assert.equal(await zoe.page.$("[data-right], .solution, .replay"), null);
  await (await zoe.page.$("#load")).uploadFile(list);
  await eventually(() => zoe.text("message"), /does not hold answers to this page/);
});

test("a practice page says at once whether an answer is right, and replays it", async (context) => {
  moonscope("assign", "relocation", "--practice", "--students", list, "-o", "practice");
  const { page } = await opened(context, "practice/students", 1001);
  const shown = () => page.$eval("section", (each) => each.innerText);
  for (const errs of [true, false]) {
    await page.click(".clear");
    await answer(page, 1, errs);
    assert.doesNotMatch(await shown(), /The answer:/);
    await page.click(".check");
    assert.match(await shown(), errs ? /✗ Not right/ : /✓ Right/);
    assert.ok((await page.$$(".replay .picture svg > *")).length > 20);
  }
});

test("a lesson's revision page asks before it reveals", async (context) => {
  const notes = join(desktop, "../../share/moonscope/lessons/08-rehash.json");
  moonscope("render", notes, "-o", "revision.html");
  const tab = await ChromiumTab.of(browser, context);
  await tab.page.goto(pathToFileURL(join(scratch, "revision.html")).href);
  const shown = () => tab.page.evaluate(() => document.body.innerText);
  assert.match(await shown(), /page 1 of 8[^]*Which of the three will get an array slot/);
  assert.doesNotMatch(await shown(), /Only 6/);
  await tab.press("ArrowRight");
  assert.match(await shown(), /Stop 1 of 6[^]*nearly all holes/);
  await tab.press("End");
  assert.match(await shown(), /Only 6[^]*Now try/);
});
