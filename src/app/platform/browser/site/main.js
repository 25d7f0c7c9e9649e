// Starts the program, and gives the page its `window.lifeshift`.

import { attach, canvas, fail, failForLackOfGpu, failure } from "./host.js";
import { listenForInput } from "./input.js";
import init, { isEmbedded, Program, putFile } from "./lifeshift.js";
import { openStorage, wasReloadedWithWork } from "./storage.js";

const fragment = () => location.hash.slice(1);

/** A browser that emulates a phone reports its pixel ratio, but the real screen's pixels, and winit would use both. */
function agreeOnPixels() {
  const real = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, "devicePixelContentBoxSize")?.get;
  function get() {
    const { width, height } = this.contentRect;
    const [inlineSize, blockSize] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    const reported = real.call(this);
    return Math.abs(reported[0].inlineSize - inlineSize) <= 1 ? reported : [{ inlineSize, blockSize }];
  }
  if (real) {
    Object.defineProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize", { get });
  }
}

/** A program that runs out of memory stops without a word. */
function noticeCrash({ error, reason }) {
  if ((error ?? reason) instanceof WebAssembly.RuntimeError) {
    fail("It may have run out of memory.");
  }
}

async function start() {
  if (!navigator.gpu) {
    failForLackOfGpu();
    return failure;
  }
  await init();
  agreeOnPixels();
  addEventListener("error", noticeCrash);
  addEventListener("unhandledrejection", noticeCrash);
  const embedded = isEmbedded(fragment());
  const problem = embedded ? null : await openStorage(putFile, (cause) => program.complain(cause));
  const site = location.origin + location.pathname;
  const program = new Program(canvas, site, fragment(), wasReloadedWithWork());
  attach(program);
  listenForInput(program, embedded);
  addEventListener("hashchange", () => {
    if (isEmbedded(fragment()) !== embedded) {
      location.reload();
    } else if (fragment() !== "") {
      program.followLink(fragment());
    }
  });
  if (problem) {
    lifeshift.ready.finally(() => program.complain(problem)).catch(() => {});
  }
  return { program, embedded };
}

const started = start();
started.catch((error) => fail(error.message));

/** Makes a call, which fails too if the program stops first. */
async function call(name, argument = "") {
  const { program } = await started;
  const answer = new Promise((resolve, reject) => program.call(name, String(argument), resolve, reject));
  return Promise.race([answer, failure]);
}

const generationOf = (text) => (Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text));

const lifeshift = Object.freeze({
  ready: call("ready").then(() => {}),
  open: (text) => call("open", text).then(generationOf),
  advance: (generations) => call("advance", generations).then(generationOf),
  rle: () => call("rle"),
});
// The window shows the error, so nobody need wait for this promise.
lifeshift.ready.catch(() => {});
window.lifeshift = lifeshift;
addEventListener("message", answerParent);

/** Lets a page of another origin make the same calls, by sending a port for the answer. */
async function answerParent({ source, data, ports: [port] }) {
  if (source !== parent || !port || !Object.hasOwn(lifeshift, data?.call)) {
    return;
  }
  try {
    // Only an embedded board answers, since it holds nothing of the user's.
    if (!(await started).embedded) {
      throw new Error("Only a page whose link has embed takes messages.");
    }
    port.postMessage({ result: await (data.call === "ready" ? lifeshift.ready : lifeshift[data.call](data.argument)) });
  } catch (error) {
    port.postMessage({ error: error.message });
  }
}
