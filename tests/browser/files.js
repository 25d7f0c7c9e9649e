// Opens, drops, pastes and downloads files.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { bare, converted, GLIDER, livePixels } from "./harness.js";

/** This zip holds the glider as `in.rle`. */
const ZIP = Buffer.from(
  "UEsDBBQAAAAIAAAAIQDCYK0ODAAAAAoAAAAGAAAAaW4ucmxlS8pXMUrKVzHOVwQAUEsBAhQDFAAAAAgAAAAhAMJgrQ4MAAAACgAAAAYAAAAAAAAAAAAAAIABAAAAAGluLnJsZVBLBQYAAAAAAQABADQAAAAwAAAAAAA=",
  "base64",
);
const RULE = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";

export function files(test) {
  test("every format is dropped, and files are picked and pasted", async (user) => {
    await user.visit("pattern=block&paused");
    const names = ["a.rle.gz", "a.mc", "a.cells", "a.lif", "a.json", "a.pbm"];
    const png = new PNG({ width: 3, height: 3 });
    png.data.fill(255);
    for (const cell of [1, 5, 6, 7, 8]) {
      png.data.fill(0, 4 * cell, 4 * cell + 3);
    }
    const all = [
      ...names.map((name) => [name, converted(GLIDER, name)]),
      ["a.zip", ZIP],
      ["a.png", PNG.sync.write(png)],
    ];
    for (const [name, bytes] of all) {
      await user.drop({ [name]: bytes });
      await user.untilTitle(new RegExp(`^${name} `));
      assert.equal(bare(await user.call("rle")), bare(converted(bytes)), name);
    }

    const [chooser] = await Promise.all([user.page.waitForEvent("filechooser"), user.press("Control+o")]);
    const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await chooser.setFiles([file("dot.rle", "x = 1, y = 1, rule = Fade\nA!"), file("Fade.rule", RULE)]);
    await user.untilTitle(/^dot.rle /);
    await user.call("advance", 1);
    assert.match(await user.call("rle"), /\nB!\n+@RULE Fade/);

    await user.call("open", "2o$2o!");
    await user.page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER);
    await user.press("Control+v");
    await user.call("rle");
    await user.drag([150, 120], [150, 120]);
    await user.untilTitle(/population 9 /);
  });

  test("patterns, pictures and graphs are saved as downloads", async (user) => {
    await user.visit(`rle=${encodeURIComponent(GLIDER)}&generation=4&paused`);
    await user.press("Control+s");
    const pattern = await user.download(() => user.enter("mine.mc.gz"));
    assert.equal(pattern.name, "mine.mc.gz");
    assert.equal(bare(converted(pattern.bytes)), `#CXRLE Pos=1,1 Gen=4\n${GLIDER}\n`);

    await user.press("p");
    await user.call("advance", 40);
    await user.untilTitle(/generation 44 /);
    const table = await user.download(() => user.command("graph as csv"));
    assert.match(table.bytes.toString(), /^generation,population\n(\d+,5\n)+$/);
    const graph = await user.download(() => user.command("graph as png"));
    assert.ok(livePixels(PNG.sync.read(graph.bytes)) > 1000);

    await user.press("f", "Control+e");
    await user.page.mouse.click(300, 274);
    await user.frames();
    const picture = await user.download(() => user.press("Enter"));
    assert.equal(picture.name, "mine.png");
    assert.ok(livePixels(PNG.sync.read(picture.bytes)) > 2000);
  });
}
