// The page's traces against the desktop's, both exported as JSON.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import {
  ChromiumTab,
  desktop,
  launchChromium,
  linkTo,
  root,
  scratch,
  scratchFile,
  versions,
} from "./tab.js";

const browser = await launchChromium();
after(() => browser.close());

const scriptsIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".lua"))
    .map((name) => join(root, folder, name));

function desktopTrace(file, ...options) {
  const output = join(scratch, "desktop.json");
  const { status } = spawnSync(desktop, ["trace", file, "-o", output, ...options], { env: {} });
  assert.ok(status === 0 || status === 1, `the desktop ended with ${status}`);
  return JSON.parse(readFileSync(output));
}

// Raw bytes include padding, unused payloads and addresses inside the interpreter's own program. What is
// said about them, from their tags and sizes, stands in for them.
function withBytesAsTold(trace) {
  const file = scratchFile("bytes.json", JSON.stringify(trace));
  const told = execFileSync(desktop, ["explain", file, "--topic", "values"], { encoding: "utf8" });
  for (const block of trace.events.flatMap((event) => event.blocks ?? [])) {
    block.bytes = (block.bytes.text ?? block.bytes).length;
    block.payload &&= (block.payload.text ?? block.payload).length;
  }
  return { ...trace, digest: undefined, told };
}

// In 5.3 the registry has an address of the interpreter's as a key, so its nodes differ, and with
// them how many steps a store in it takes.
function withoutPlacedRegistry(trace) {
  const registry = trace.events.find(
    ({ type, nodes }) => type === "snapshot" && nodes.some((node) => node.key?.lightuserdata),
  );
  if (!registry) return trace;
  const events = trace.events.filter((event) => event.table !== registry.table);
  return {
    events: events.map((event) => ({ ...event, step: undefined })),
    output: trace.output.map((piece) => piece.text),
    mismatches: trace.events.filter((event) => event.type === "mismatch"),
  };
}

function assertSame(actual, expected, what) {
  const at = expected.events.findIndex(
    (event, index) => JSON.stringify(event) !== JSON.stringify(actual.events[index]),
  );
  assert.deepEqual(actual.events[at], expected.events[at], `${what}, event ${at}`);
  assert.deepEqual(actual, expected, what);
}

async function openTab(context) {
  const tab = await ChromiumTab.of(browser, context);
  // Painting is most of the time that these tests take.
  await tab.page.setViewport({ width: 320, height: 200 });
  await tab.open();
  return tab;
}

async function compareScript(tab, script, version, topic = "tables") {
  await tab.follow(linkTo(script, `lua=${version}&seed=9&topic=${topic}`));
  const expected = desktopTrace(
    scratchFile("linked.lua", script),
    "--lua",
    version,
    "--seed",
    "9",
    "--topic",
    topic,
  );
  assertSame(await tab.trace(), expected, `${topic} of ${script.slice(0, 60)}`);
  return expected;
}

for (const version of versions) {
  test(`every lesson on ${version}`, async (context) => {
    const tab = await openTab(context);
    const lessons = scriptsIn("assets/lessons");
    assert.ok(lessons.length > 0);
    for (const file of lessons) {
      const id = basename(file, ".lua");
      const { topic = "tables" } = JSON.parse(readFileSync(file.replace(/lua$/, "json")));
      await context.test(id, async () => {
        await tab.follow(`lua=${version}&lesson=${id}`);
        const traces = [
          await tab.trace(id),
          desktopTrace(file, "--lua", version, "--topic", topic),
        ];
        assertSame(
          ...(topic === "values" ? traces.map(withBytesAsTold) : traces).map(withoutPlacedRegistry),
          id,
        );
      });
    }
  });

  test(`every puzzle on ${version}`, async (context) => {
    const tab = await openTab(context);
    const puzzles = scriptsIn("tests/data/puzzles");
    assert.ok(puzzles.length > 0);
    for (const file of puzzles)
      await context.test(basename(file), () =>
        compareScript(tab, readFileSync(file, "utf8"), version),
      );
  });

  test(`random numbers, addresses and errors on ${version}`, async (context) => {
    const tab = await openTab(context);
    const { outcome } = await compareScript(
      tab,
      `local t = {}
       for i = 1, 400 do t[math.random(1000)] = math.random() end
       for _, seed in ipairs{0, 42, -7, 2147483647} do math.randomseed(seed) print(math.random(1000000)) end
       t[{}] = 1  t[function() end] = 2  t[coroutine.create(function() end)] = 3
       print(t, 1e15, 2^53, 1/3, -1/0, string.format("%5.2f %g", math.pi, math.exp(1)))
       local list = {}  for i = 1, 300 do list[i] = (i * 7919) % 307 end  table.sort(list)
       print(pcall(error, "caught"))  print(pcall(io.open, "x"))
       local co = coroutine.wrap(function() t.x = coroutine.yield() end)  co() co(1)
       local weak = setmetatable({{}}, {__mode = "v"})  collectgarbage()
       print(#weak, collectgarbage("count"))
       return t.missing.field`,
      version,
    );
    assert.equal(outcome.line, 11);
  });

  // These touch the registry, where some releases have addresses of their own data as keys.
  test(`hooks, finalizers and streams are checked against memory on ${version}`, async (context) => {
    const tab = await openTab(context);
    const script = `local t, lines = {}, 0
      debug.sethook(function() lines = lines + 1  t[lines * 7] = true end, "l")
      local function finalize() t.finalized = lines end
      if newproxy then getmetatable(newproxy(true)).__gc = finalize else setmetatable({}, {__gc = finalize}) end
      for i = 1, 50 do t["k" .. i] = i end
      collectgarbage()
      debug.sethook()
      io.stderr:write("aside")
      print(lines, t.finalized, io.read())`;
    await tab.follow(linkTo(script, `lua=${version}`));
    const trace = await tab.trace();
    assert.deepEqual(
      trace.events.filter((event) => event.type === "mismatch"),
      [],
    );
    const printed = ({ output }) => output.map((piece) => piece.stream + piece.text).join("");
    assert.equal(
      printed(trace),
      printed(desktopTrace(scratchFile("linked.lua", script), "--lua", version)),
    );
  });
}
