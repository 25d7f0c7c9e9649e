// Follows, copies and embeds links.

import assert from "node:assert/strict";
import { bare, desktop, GLIDER, livePixels, until } from "./harness.js";

export function links(test) {
  test("a link opens a built-in pattern, an apgcode, a soup or RLE, and runs it", async (user) => {
    await user.visit("pattern=gosper-gun");
    await until(async () => (await user.generation()) > 0);
    for (const name of ["xs4_33", "soup:B3/S23:C1:k_1"]) {
      await user.page.goto(`${user.address}#pattern=${name}&paused`);
      await user.untilTitle(new RegExp(`^${name} `));
      assert.equal(bare(await user.call("rle")), bare(desktop(["run", name, "-g", "0", "-o", "-"])));
    }
    const name = '<img src=x onerror="console.log(1)">';
    await user.visit(`rle=${encodeURIComponent(`#N ${name}\n${GLIDER}`)}&paused`);
    await user.untilTitle(/population 5 /);
    assert.ok((await user.page.title()).startsWith(name));
    assert.equal(await user.page.locator("img").count(), 0);
  });

  test("a copied link gives the same board and view in another tab", async (user) => {
    await user.visit("pattern=acorn&rule=B36/S23&generation=150&paused&view=-9,4,90");
    const link = await user.copied(() => user.command("copy a link"));
    assert.ok(link.startsWith(`${user.address}#v=1&z=`) && link.includes("&view=-9,4,"), link);
    const rle = await user.call("rle");
    const other = await user.inNewTab();
    await other.visit(new URL(link).hash.slice(1));
    assert.equal(await other.call("rle"), rle);
    assert.equal(await other.copied(() => other.command("copy a link")), link);
  });

  test("a link that is wrong or asks for too much is refused, and the window works on", async (user) => {
    await assert.rejects(user.visit("soup=0.5&rule=B3/S23:T900000,900000"), /The link: .*over the limit/);
    await assert.rejects(user.call("open", "#patern=x&v=1"), /"patern" is not known/);
    await assert.rejects(user.call("open", "x = 3, y = 1\n3o$?!"), /line 2, column 4/);
    await assert.rejects(user.call("advance", -1), /whole number/);
    await user.call("open", "r-pentomino");
    await user.call("advance", 1103);
    await user.untilTitle(/generation 1,103 · population 116 /);
  });

  test("a page drives an embedded board, which keeps nothing and cannot be edited", async (user) => {
    await user.page.goto(new URL("/lesson.html", user.address).href);
    const embed = (address) =>
      user.page.evaluate(async (address) => {
        document.querySelector("iframe")?.remove();
        const frame = Object.assign(document.createElement("iframe"), { src: address, width: 500, height: 300 });
        await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
      }, `${address}#embed&pattern=blinker&paused`);

    await embed(user.address);
    const rle = await user.page.evaluate(async (text) => {
      const { lifeshift } = frames[0];
      await lifeshift.ready;
      return (await Promise.all([lifeshift.open(text), lifeshift.advance(4), lifeshift.rle()]))[2];
    }, GLIDER);
    assert.equal(rle, `#CXRLE Pos=1,1 Gen=4\n${GLIDER}\n`);
    await until(async () => livePixels(await user.screenshot()) > 1000, "the glider");
    await user.page.mouse.click(100, 100);
    await user.press("d", "o", "Control+a", "Delete");
    assert.equal(await user.page.evaluate(() => frames[0].lifeshift.rle()), rle);
    assert.deepEqual(await user.page.evaluate(() => indexedDB.databases()), []);

    await embed(user.address.replace("127.0.0.1", "localhost"));
    const answer = await user.page.evaluate(() => {
      const { port1, port2 } = new MessageChannel();
      frames[0].postMessage({ call: "advance", argument: 7 }, "*", [port2]);
      return new Promise((resolve) => {
        port1.onmessage = ({ data }) => resolve(data);
      });
    });
    assert.deepEqual(answer, { result: 7 });
  });
}
