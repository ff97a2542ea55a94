// The real page in a real browser, driven as a user would, and read as a screen reader does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const root = fileURLToPath(new URL("../../", import.meta.url));
export const pageFile = join(root, "build/web/moonscope.html");
export const address = pathToFileURL(pageFile).href;
export const desktop = join(root, "build/bin/moonscope");
export const versions = ["5.1", "5.2", "5.3", "5.4", "5.5"];

export const scratch = mkdtempSync(join(tmpdir(), "moonscope-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function scratchFile(name, bytes) {
  mkdirSync(join(scratch, name, ".."), { recursive: true });
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

export function program(...names) {
  const paths = process.env.PATH.split(":").flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return paths.find(existsSync) ?? assert.fail(`${names[0]} is not on PATH`);
}

export const linkTo = (script, rest = "") =>
  `${rest}${rest && "&"}script=${encodeURIComponent(script)}`;

/** What `read` gives, once `holds` it. */
export async function eventually(read, holds = Boolean) {
  const end = Date.now() + 60_000;
  for (;;) {
    const value = await read();
    if (holds instanceof RegExp ? holds.test(value) : holds(value)) return value;
    assert.ok(
      Date.now() < end,
      `waited for ${holds}, and have ${JSON.stringify(value)?.slice(0, 600)}`,
    );
    await sleep(10);
  }
}

export function launchChromium(...flags) {
  return puppeteer.launch({
    executablePath: program("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
      ...flags,
    ],
    defaultViewport: { width: 1280, height: 720 },
  });
}

/** `page` is Puppeteer's, or has the same few functions. */
export class Tab {
  constructor(page) {
    this.page = page;
  }

  async open(link = "", base = address) {
    await this.page.goto("about:blank");
    await this.page.goto(`${base}#${link}`);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** As when a link is pasted into the address bar. */
  async follow(link, { wait = true } = {}) {
    await this.page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          history.replaceState(null, "", "#");
          addEventListener("hashchange", () => resolve(), { once: true });
          location.hash = hash;
        }),
      link,
    );
    if (wait) await this.settled();
  }

  title = () => this.page.evaluate(() => document.title);
  text = (id) => this.page.evaluate((name) => document.getElementById(name).textContent, id);
  narration = () => this.text("narration");
  status = () => this.text("status");
  link = () => this.page.evaluate(() => location.hash.slice(1));
  settled = () => eventually(this.title, / — Lua 5/);
  script = async () => decodeURIComponent(/script=(.*)/.exec(await this.link())?.[1] ?? "");

  /** Such as "Control+Enter". */
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split("+");
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  async type(text) {
    await this.page.keyboard.type(text);
  }

  /** Adds to the end of the script. */
  async append(text) {
    await this.press("Alt+e", "Control+End");
    await this.type(text);
  }

  /** In the menu that is open. Going up reaches the last entries sooner. */
  async highlight(label) {
    for (let tried = 0; tried < 40; tried++) {
      await this.press("ArrowUp");
      if ((await this.status()).startsWith(label)) return;
    }
    assert.fail(`the menu has no ${label}`);
  }

  async choose(label) {
    await this.highlight(label);
    await this.press("Enter");
  }

  /** The picture must have been painted: a blank canvas has one colour. They are kept to be looked at. */
  async screenshot(name) {
    const file = join(root, "build/web/screenshots", `${name}.png`);
    mkdirSync(join(file, ".."), { recursive: true });
    await eventually(
      async () => {
        writeFileSync(file, await this.page.screenshot());
        return Number(execFileSync("identify", ["-format", "%k", file]));
      },
      (colors) => colors > 200,
    );
    return file;
  }
}

/** In a profile of its own. Errors in the page, and any request that it makes, fail the test. */
export class ChromiumTab extends Tab {
  faults = [];

  static async of(browser, test, context) {
    const downloads = mkdtempSync(join(scratch, "downloads-"));
    const profile =
      context ??
      (await browser.createBrowserContext({
        downloadBehavior: { policy: "allow", downloadPath: downloads },
      }));
    const tab = Object.assign(new ChromiumTab(await profile.newPage()), { downloads, profile });
    tab.page.on("pageerror", (fault) => tab.faults.push(fault.message));
    tab.page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url()))
        tab.faults.push(request.url());
    });
    tab.page.on("console", (entry) => entry.type() === "error" && tab.faults.push(entry.text()));
    test.after(async () => {
      if (!context) await profile.close();
      assert.deepEqual(tab.faults, []);
    });
    return tab;
  }

  async downloaded(name) {
    const file = join(this.downloads, name);
    await eventually(() => existsSync(file) && !existsSync(`${file}.crdownload`));
    const bytes = readFileSync(file);
    rmSync(file);
    return bytes;
  }

  async export(label, name, dialogs = 2) {
    await this.press("Alt+Shift+E");
    await this.choose(label);
    await this.press(...Array(dialogs).fill("Enter"));
    return this.downloaded(name);
  }

  async trace(stem = "linked") {
    return JSON.parse(await this.export("Trace", `${stem}.json`, 1));
  }

  /** In the dialog that the key opens. */
  async pick(chord, ...files) {
    const chooser = this.page.waitForFileChooser();
    // A round trip, by which the browser has begun to wait.
    await this.title();
    await this.press(chord);
    await (await chooser).accept(files);
  }

  async drop(...files) {
    const session = await this.page.createCDPSession();
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  }
}
