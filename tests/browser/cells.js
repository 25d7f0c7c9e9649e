// Compares the browser's cells with the desktop's plain reference.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bare, desktop, ROOT } from "./harness.js";

const TABLE = `@RULE Spin
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
var a={0,1,2}
var b={a}
var c={a}
0,1,a,b,c,1
1,2,a,b,c,2
2,0,a,b,c,0`;

/** Each family has a rule, a number of states to fill the soup with, and a number of generations. */
const FAMILIES = [
  ["B3/S23", 2, 250],
  ["B36/S23:T100+3,70", 2, 55],
  ["B2-a3/S12-k:K100*,70", 2, 31],
  ["B017/S1:P100,70", 2, 31],
  ["B2/S34H:C100,70", 2, 13],
  ["345/2/4:T100,70", 4, 31],
  ["LifeHistory", 7, 31],
  ["LifeSuper:T100,70", 24, 7],
  ["LifeInvestigator:T100,70", 21, 7],
  ["WireWorld", 4, 31],
  ["R5,C2,S33-57,B34-45:T100,70", 2, 7],
  ["Spin:T100,70", 3, 31],
  ["Nobili32", 24, 7],
];

/** Makes the RLE of a seeded soup of 64 × 64 cells, most of them in states 0 and 1. */
function soup(rule, states) {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % limit;
  };
  const cell = () => ".ABCDEFGHIJKLMNOPQRSTUVW"[below(below(4) === 0 ? states : 2)];
  const rows = Array.from({ length: 64 }, () => Array.from({ length: 64 }, cell).join(""));
  const table = rule.startsWith("Spin") ? TABLE : "";
  return `#CXRLE Pos=-32,-32\nx = 64, y = 64, rule = ${rule}\n${rows.join("$\n")}!\n${table}`;
}

async function compare(user, engine, [rule, states, generations]) {
  const text = soup(rule, states);
  await user.call("open", `#engine=${engine}&rle=${encodeURIComponent(text)}`);
  assert.equal(await user.call("advance", generations), generations);
  const expected = desktop(["run", "-", "--engine", "reference", "-g", `${generations}`, "-o", "-"], text);
  assert.equal(bare(await user.call("rle")), bare(expected), `${rule} on ${engine}`);
}

export function cells(test) {
  const small = { viewport: { width: 320, height: 240 } };
  test(
    "the GPU gives the reference's cells under every family of rules",
    async (user) => {
      await user.visit("pattern=block&paused");
      for (const family of FAMILIES) {
        await compare(user, "gpu", family);
      }
    },
    small,
  );

  test(
    "so do the CPU and HashLife",
    async (user) => {
      await user.visit("pattern=block&paused");
      for (const family of FAMILIES) {
        await compare(user, "cpu", family);
      }
      for (const family of [FAMILIES[0], ["B2-a3/S12-k", 2, 31], ["B36/S23", 2, 55], FAMILIES[9]]) {
        await compare(user, "hashlife", family);
      }
      await user.call("open", "#pattern=gosper-gun&engine=hashlife");
      assert.equal(await user.call("advance", 30n << 50n), 30n << 50n);
      await user.untilTitle(new RegExp(`population ${(36n + (5n << 50n)).toLocaleString("en")} `));
    },
    small,
  );

  test("Chromium's compiler accepts every shader", async (user) => {
    const folder = join(ROOT, "target/shaders");
    // A browser is never given the kernel for subgroups.
    const sources = readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), "utf8"))
      .filter((source) => !source.includes("subgroupShuffle"));
    sources.push(readFileSync(join(ROOT, "shaders/receipt.wgsl"), "utf8"));
    for (const name of readdirSync(join(ROOT, "shaders"), { recursive: true })) {
      const text =
        name.endsWith(".wgsl") && !/subgroups|two_rows/.test(name) ? readFileSync(join(ROOT, "shaders", name)) : "";
      for (const [, declared] of text.toString().matchAll(/^fn (\w+\()/gm)) {
        assert.ok(
          sources.some((source) => source.includes(`fn ${declared}`)),
          `no shader that was saved has ${name}`,
        );
      }
    }
    await user.page.goto(new URL("/lesson.html", user.address).href);
    const complaints = await user.page.evaluate(async (sources) => {
      const device = await (await navigator.gpu.requestAdapter()).requestDevice();
      const infos = await Promise.all(sources.map((code) => device.createShaderModule({ code }).getCompilationInfo()));
      return infos.flatMap((info) => info.messages.map(({ message }) => message));
    }, sources);
    assert.deepEqual(complaints, []);
  });
}
