// Times the engines on the CPU in Chromium, beside the desktop's release build on one thread.

import { join } from "node:path";
import { Browser, desktop, ROOT } from "./harness.js";

const PROGRAM = join(ROOT, "target/release/lifeshift");
const ROUNDS = 3;
const TARGET = 0.5;

const soup = (options) => desktop(["run", ...options.split(" "), "-g", "0", "-o", "-"], "", PROGRAM).toString();
const onOpenPlane = (rle) => rle.replace(/:P\d+,\d+/, "");

const JOBS = [
  ["CPU engine, Life", "cpu", soup("--size 2048 --edges torus"), 20_000],
  ["CPU engine, Star Wars", "cpu", soup("--size 1024 --edges torus --rule 345/2/4"), 1000],
  ["CPU engine, Bosco's rule", "cpu", soup("--size 1024 --edges torus --rule bosco --soup 0.5"), 1000],
  ["HashLife, a Life soup", "hashlife", onOpenPlane(soup("--size 2048")), 2 ** 17],
  ["HashLife, a Star Wars soup", "hashlife", onOpenPlane(soup("--size 256 --rule 345/2/4")), 2 ** 11],
];

async function inBrowser(user, engine, text, generations) {
  await user.drop({ "job.rle": text });
  await user.untilTitle(/^job.rle · generation 0 /);
  await user.command(`engine: ${engine}`);
  await user.call("advance", 0);
  return user.page.evaluate(async (generations) => {
    const started = performance.now();
    await lifeshift.advance(generations);
    return (performance.now() - started) / 1000;
  }, generations);
}

const browser = await Browser.start();
const options = { viewport: { width: 320, height: 240 } };
await browser.asUser(async (user) => {
  await user.visit("pattern=block&paused");
  for (const [name, engine, text, generations] of JOBS) {
    const parameters = ["run", "-", "--engine", engine, "--threads", "1", "-g", `${generations}`, "--json"];
    let [native, web] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      native = Math.min(native, JSON.parse(desktop(parameters, text, PROGRAM)).seconds);
      web = Math.min(web, await inBrowser(user, engine, text, generations));
    }
    const verdict = `(target ${TARGET}: ${native / web >= TARGET ? "met" : "MISSED"})`;
    console.log(`${name.padEnd(28)} ${web.toFixed(2)} s  ${(native / web).toFixed(2)} × as fast as native ${verdict}`);
  }
}, options);
await browser.stop();
