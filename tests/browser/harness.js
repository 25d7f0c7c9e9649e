// Serves the built site on loopback, and drives it in Chromium as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "target/web");
export const GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

/** A software driver draws a small window much faster. */
const WINDOW = { width: 800, height: 560 };
const PATIENCE = Number(process.env.PATIENCE ?? 180) * 1000;
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};
/** These give Chromium WebGPU on its own software driver, so the tests need no GPU. */
const FLAGS = [
  "--enable-unsafe-webgpu",
  "--ignore-gpu-blocklist",
  "--enable-gpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
];

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(path, "Chromium is missing; install it, or name it in the variable CHROMIUM");
  return path;
}

/** Serves the site under /site/, and an empty page at /lesson.html. */
function serve() {
  const server = createServer((request, response) => {
    const name = request.url.match(/^\/site\/([\w.]*)$/)?.[1];
    const path = name === undefined ? undefined : join(SITE, name || "index.html");
    if (request.url === "/lesson.html") {
      response.writeHead(200, { "content-type": "text/html" }).end('<!doctype html><link rel="icon" href="data:,">');
    } else if (path && existsSync(path)) {
      response.writeHead(200, { "content-type": TYPES[extname(path)] }).end(readFileSync(path));
    } else {
      response.writeHead(404).end();
    }
  });
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

export class Browser {
  static async start() {
    const self = new Browser();
    self.server = await serve();
    self.port = self.server.address().port;
    self.address = `http://127.0.0.1:${self.port}/site/`;
    self.chromium = await chromium.launch({ executablePath: findChromium(), headless: false, args: FLAGS });
    return self;
  }

  async stop() {
    await this.chromium.close();
    this.server.close();
  }

  /** Runs `use` as a user with a profile of their own. The console must stay clean, and no request leave the server. */
  async asUser(use, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await this.chromium.newContext({ viewport: WINDOW, permissions, ...options });
    context.setDefaultTimeout(PATIENCE);
    const faults = [];
    context.on("console", (message) => faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => {
      const isOurs = request.url().includes(`:${this.port}/`) && request.method() === "GET";
      faults.push(...(isOurs ? [] : [request.url()]));
    });
    try {
      await use(new User(context, await context.newPage(), this.address));
    } catch (error) {
      error.message += faults.map((fault) => `\nConsole: ${fault}`).join("");
      throw error;
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  }
}

export class User {
  constructor(context, page, address) {
    Object.assign(this, { context, page, address });
  }

  async inNewTab() {
    return new User(this.context, await this.context.newPage(), this.address);
  }

  /** Loads the page afresh, and waits until its board is on show. */
  async visit(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.address}#${fragment}`);
    await this.untilReady();
  }

  async reload() {
    await this.page.reload();
    await this.untilReady();
  }

  async untilReady() {
    await this.page.evaluate(() => lifeshift.ready);
    await this.page.waitForSelector("#cover", { state: "hidden" });
    await this.frames();
  }

  call(name, argument) {
    return this.page.evaluate(([name, argument]) => lifeshift[name](argument), [name, argument]);
  }

  /** Lets the window take in what has been pressed, and lay out whatever that opens. */
  async frames() {
    for (let frame = 0; frame < 4; frame++) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /** Types into the open dialog, and confirms it. */
  async enter(text) {
    await this.page.keyboard.type(text);
    await this.frames();
    await this.press("Enter");
  }

  async command(name) {
    await this.press("Control+k");
    await this.enter(name);
  }

  async drag([x, y], [toX, toY]) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.down();
    await this.page.mouse.move(toX, toY);
    await this.page.mouse.up();
    await this.frames();
  }

  /** Drops files, which are given as their contents by their names. */
  async drop(files) {
    const entries = Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]);
    await this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of entries) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      }
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, entries);
  }

  /** Gives the name and the bytes of the download that `cause` leads to. */
  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Gives the text that `cause` puts on the clipboard. */
  async copied(cause) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await cause();
    return until(() => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  untilTitle(pattern) {
    return until(async () => pattern.test(await this.page.title()), `the title to match ${pattern}`);
  }

  async generation() {
    return Number((await this.page.title()).match(/generation ([\d,]+)/)?.[1].replaceAll(",", "") ?? -1);
  }

  async screenshot() {
    return PNG.sync.read(await this.page.screenshot());
  }
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Gives the first answer that is truthy. */
export async function until(ask, what = ask.toString()) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
  }
  assert.fail(`waited in vain for ${what}`);
}

/** Runs the desktop's program, and gives its output. */
export function desktop(parameters, input, program = join(ROOT, "target/debug/lifeshift")) {
  return execFileSync(program, parameters, { input, maxBuffer: 1 << 28, stdio: "pipe" });
}

/** Has the desktop's program convert a pattern to the format of a file's name. */
export function converted(pattern, name = "out.rle") {
  const folder = mkdtempSync(join(tmpdir(), "lifeshift-"));
  desktop(["run", "-", "-g", "0", "-o", join(folder, name)], pattern);
  const bytes = readFileSync(join(folder, name));
  rmSync(folder, { recursive: true });
  return bytes;
}

/** Gives an RLE without its comments. Its place, its generation, its rule and its cells remain. */
export const bare = (rle) => rle.toString().replace(/^#(?!CXRLE).*\n/gm, "");

/** Counts the pixels of a picture that are near the cyan of a live cell, or the yellow of a newborn one. */
export function livePixels({ data }) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3);
    count += green > 160 && Math.abs(red - blue) > 60 ? 1 : 0;
  }
  return count;
}
