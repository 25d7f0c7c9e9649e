// Tests what a page must live through: reloads, a lost device, a hidden tab and a browser with no WebGPU.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { livePixels, SITE, sleep, until } from "./harness.js";

const isSafeToLeave = (user) =>
  user.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));

const setHidden = (user, hidden) =>
  user.page.evaluate((hidden) => {
    Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

const corner = async (user) => [...(await user.screenshot()).data.subarray(0, 3)];

export function page(test) {
  test("unsaved work in every tab, and the settings, survive a reload and stay out of other pages", async (user) => {
    await user.visit("pattern=glider&paused&generation=8");
    const dark = await corner(user);
    await user.command("theme: light");
    await user.drag([150, 120], [150, 120]);
    await user.press("d");
    await user.untilTitle(/edited.* population 6 /);
    const first = await user.call("rle");
    await user.command("new tab");
    await user.press("d");
    await user.untilTitle(/edited.* population 1 /);
    const second = await user.call("rle");
    await until(() => isSafeToLeave(user));

    const other = await user.inNewTab();
    await other.visit("pattern=block&paused");
    await other.press("Enter");
    await other.untilTitle(/^Block · generation [1-9]/);
    await other.page.close();

    await user.reload();
    assert.notDeepEqual(await corner(user), dark);
    const boards = [await user.call("rle")];
    await user.command("next tab");
    boards.push(await user.call("rle"));
    assert.deepEqual(boards.sort(), [first, second].sort());
  });

  test("a lost device is replaced, and the board and its history go on", async (user) => {
    await user.page.addInitScript(() => {
      if (!navigator.gpu) {
        return;
      }
      const request = GPUAdapter.prototype.requestDevice;
      window.devices = [];
      GPUAdapter.prototype.requestDevice = async function (descriptor) {
        devices.push(await request.call(this, descriptor));
        return devices.at(-1);
      };
    });
    await user.visit("pattern=glider&paused&engine=gpu&generation=8");
    const before = await user.call("rle");
    await user.drag([150, 120], [150, 120]);
    await user.press("d");
    const edited = await user.call("rle");
    assert.notEqual(edited, before);
    await user.page.evaluate(() => devices[0].destroy());
    await user.page.waitForFunction(() => devices.length === 2);
    assert.equal(await user.call("rle"), edited);
    await until(async () => livePixels(await user.screenshot()) > 2000, "the picture");
    await user.press("Control+z");
    assert.equal(await user.call("rle"), before);
  });

  test("a hidden tab stands still", async (user) => {
    await user.visit("pattern=glider");
    await until(async () => (await user.generation()) > 0);
    await setHidden(user, true);
    await sleep(1500);
    const stopped = await user.generation();
    await sleep(1500);
    assert.equal(await user.generation(), stopped);
    await setHidden(user, false);
    await until(async () => (await user.generation()) > stopped);
  });

  test("endless work leaves the page alive, and Escape ends it", async (user) => {
    await user.visit("soup=0.35&rule=345/2/4:T512,512&engine=cpu&paused");
    const refusal = assert.rejects(user.call("advance", 1e12), /stopped/);
    await until(async () => (await user.generation()) > 0);
    await user.press("Escape");
    await refusal;
  });

  test("with no WebGPU, or no adapter, the page says what to do", async (user) => {
    const removals = [
      () => Object.assign(navigator.gpu ?? {}, { requestAdapter: async () => null }),
      () => delete Navigator.prototype.gpu,
    ];
    for (const removal of removals) {
      await user.page.addInitScript(removal);
      await assert.rejects(user.visit(), /does not offer WebGPU/);
      assert.match(await user.page.locator("#no-gpu").innerText(), /recent Chrome/);
      assert.ok(await user.page.locator("#no-gpu").isVisible());
    }
  });

  test("the download is under 5 MB", () => {
    const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
    assert.ok(sizes.reduce((sum, size) => sum + size) < 5e6, `${sizes}`);
  });
}
