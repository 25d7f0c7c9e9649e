// Does for the program what only a page can. `page.rs` says what each function is for.

const element = (id) => document.getElementById(id);

export const canvas = element("board");
export const picker = element("picker");

let program;
let hasFailed = false;
let rejectCalls;

/** This promise is rejected if the program stops, and is never resolved. */
export const failure = new Promise((_, reject) => {
  rejectCalls = reject;
});
failure.catch(() => {});

export function attach(started) {
  program = started;
}

export function reveal() {
  element("cover").hidden ||= !hasFailed;
}

function cover(part, reason) {
  if (!hasFailed) {
    hasFailed = true;
    element("cover").hidden = false;
    element("loading").hidden = true;
    element(part).hidden = false;
    element("reason").textContent = reason;
    rejectCalls(new Error(reason));
  }
}

export function fail(reason) {
  cover("failure", reason);
}

export function failForLackOfGpu() {
  element("insecure").hidden = isSecureContext;
  cover("no-gpu", "This browser does not offer WebGPU.");
}

export function setTitle(title) {
  document.title = title;
}

export function wake() {
  program.wake();
}

export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function pickFiles() {
  picker.click();
}

export function copy(text) {
  navigator.clipboard.writeText(text).catch(() => {
    download("copied.txt", new TextEncoder().encode(text));
    program.complain("The browser did not allow copying, so the text was downloaded as copied.txt");
  });
}

export async function readClipboard(opens) {
  try {
    const text = await navigator.clipboard.readText();
    if (opens) {
      program.openText(text);
    } else {
      program.paste(text);
    }
  } catch {
    program.complain("The browser did not allow reading the clipboard. Paste with the keyboard instead");
  }
}

/** This target hears a `change` event with the sides of the text field in use, after each frame. */
export const textField = new EventTarget();

export function setTextField(sides) {
  textField.dispatchEvent(new CustomEvent("change", { detail: [...sides] }));
}

export function userAgent() {
  return navigator.userAgent;
}

export async function adapterName() {
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
  return [adapter?.info?.vendor, adapter?.info?.architecture].join(" ").trim() || "the GPU";
}
