// Uses the window with keys, a mouse and fingers.

import assert from "node:assert/strict";
import { bare, livePixels, sleep, until } from "./harness.js";

/** Sends one of Chromium's own touch events, with a finger at each place. */
async function touch(session, type, ...places) {
  await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
}

export function using(test) {
  test("a showpiece from the library plays its tour", async (user) => {
    await user.visit();
    await user.press("l");
    await user.enter("how a gun works");
    await user.untilTitle(/^How a gun works/);
    await until(async () => (await user.generation()) >= 3);
    assert.ok(livePixels(await user.screenshot()) > 500);
  });

  test("a tour makes its pastes, and makes them again after a rewind", async (user) => {
    await user.visit("pattern=block&paused");
    await user.call("open", "#C [[ PASTET EVERY 40 PASTE 2o$2o! 5 0 PASTEDELTA 5 0 PASTET 50 PASTE 3o! 0 9 ]]\n2o$2o!");
    await user.call("advance", 60);
    const later = await user.call("rle");
    await user.untilTitle(/generation 60 · population 11 /);
    await user.press("g");
    await user.enter("45");
    await user.untilTitle(/generation 45 · population 8 /);
    await user.call("advance", 15);
    assert.equal(await user.call("rle"), later);
  });

  test("cells are drawn, undone, redone and run", async (user) => {
    await user.visit("pattern=block&paused&view=0,0,20");
    const block = await user.call("rle");
    await user.press("1");
    await user.drag([200, 120], [245, 120]);
    await user.untilTitle(/edited.* population 7 /);
    await user.press("Control+z");
    assert.equal(await user.call("rle"), block);
    await user.press("Control+y", "Space");
    await user.untilTitle(/generation 1 · population 7 /);
    assert.match(await user.call("rle"), /\no\$o\$o/);
  });

  test("every colour mode, the counts and the graph are drawn, close up and from afar", async (user) => {
    await user.visit("pattern=r-pentomino&paused&generation=30&view=0,0,24");
    const seen = new Set();
    for (const key of ["c", "c", "c", "c", "c", "n", "p"]) {
      await user.press(key, "Space");
      await user.untilTitle(new RegExp(`generation ${31 + seen.size} `));
      seen.add((await user.screenshot()).data.toString("base64"));
    }
    await user.call("open", "#soup=0.35&rule=B3/S23:T512,512&view=0,0,6000");
    for (let generation = 6; generation <= 30; generation += 6) {
      await user.press("c");
      await user.call("advance", 6);
      await user.untilTitle(new RegExp(`generation ${generation} `));
    }
    assert.equal(seen.size, 7);
  });

  test("a pattern is identified and counted, and the atlas changes its rule", async (user) => {
    await user.visit("pattern=glider&paused");
    assert.equal(await user.copied(() => user.command("copy the apgcode")), "xq4_153");
    await user.call("open", "2o$2o9$30b3o!");
    await user.press("F7");
    await user.call("rle");
    await user.press("j");
    assert.match(await user.copied(() => user.press("Control+c")), /\n(2o\$2o|3o)!/);
    await user.press("r");
    await until(async () => livePixels(await user.screenshot()) > 5000, "the atlas's tori");
    await user.enter("HighLife");
    assert.match(await user.call("rle"), /rule = B36\/S23/);
  });

  test(
    "on a phone a tap draws, a pinch zooms, and a tapped field opens the keyboard",
    async (user) => {
      await user.visit("pattern=block&paused&view=0,0,20");
      assert.equal(await user.page.evaluate(() => board.width), 720);
      const session = await user.context.newCDPSession(user.page);
      const before = livePixels(await until(async () => user.screenshot().then((shot) => livePixels(shot) && shot)));
      await user.page.touchscreen.tap(20, 88);
      await user.frames();
      await touch(session, "touchStart", [180, 290], [220, 290]);
      for (const reach of [20, 30, 40]) {
        await touch(session, "touchMove", [200 - reach, 290], [200 + reach, 290]);
        await user.frames();
      }
      await touch(session, "touchEnd");
      await until(async () => livePixels(await user.screenshot()) > 3 * before, "the block to grow");
      assert.match(bare(await user.call("rle")), /\n2o\$2o!/);
      await user.page.touchscreen.tap(100, 150);
      await user.untilTitle(/edited.* population 5 /);

      await user.press("g");
      await sleep(300);
      await user.page.touchscreen.tap(220, 325);
      await user.page.waitForFunction(() => document.activeElement.id === "keyboard");
      await user.page.keyboard.insertText("129");
      await user.press("Backspace", "Enter");
      await user.untilTitle(/generation 12 /);
    },
    { viewport: { width: 360, height: 620 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
  );
}
