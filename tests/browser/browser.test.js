// Runs every test in one Chromium, which then compiles each shader only once.

import { after, describe, test } from "node:test";
import { cells } from "./cells.js";
import { files } from "./files.js";
import { Browser } from "./harness.js";
import { links } from "./links.js";
import { page } from "./page.js";
import { using } from "./using.js";

const browser = await Browser.start();
after(() => browser.stop());

/** Declares a test that gets a user of its own. */
const asUser = (name, use, options) => test(name, { timeout: 600_000 }, () => browser.asUser(use, options));

for (const group of [cells, using, links, files, page]) {
  describe(group.name, () => group(asUser));
}
