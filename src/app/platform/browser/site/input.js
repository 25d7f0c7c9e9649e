// Passes on the input that winit does not: pastes, dropped files and a keyboard on the screen.

import { canvas, picker, textField } from "./host.js";
import { dropGivenFiles, hasShortcut, putFile } from "./lifeshift.js";

/** The files that are opened together may have this many bytes, since the page holds them in its memory. */
const MOST_BYTES = 512 * 2 ** 20;
/** The hidden field starts with these spaces, so that Backspace always has something to delete. */
const PADDING = " ".repeat(200);
/** A tap opens the keyboard if its text field has taken the focus within this many milliseconds. */
const TAP_TIME = 700;

export function listenForInput(program, embedded) {
  // winit cancels every key and wheel event that reaches the canvas.
  addEventListener("keydown", (event) => isForBrowser(event) && event.stopPropagation(), true);
  listenToScreenKeyboard(program);
  if (embedded) {
    // The wheel scrolls the page around the frame, until the board has been clicked.
    addEventListener("wheel", (event) => document.hasFocus() || event.stopPropagation(), true);
  } else {
    listenForFiles(program);
  }
}

function isForBrowser({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  // Windows reports AltGr, which types characters, as Ctrl and Alt.
  const hasCommand = (ctrlKey && !altKey) || metaKey;
  if (["Control", "Meta", "Shift", "Alt"].includes(key)) {
    return false;
  }
  if (hasCommand) {
    const letter = key.toLowerCase();
    const isEditing = ["a", "backspace", "home", "end"].includes(letter);
    // A paste comes as an event of its own.
    return letter === "v" || !(isEditing || /^[^\0-\x7f]$/.test(key) || hasShortcut(key, true, shiftKey));
  }
  if (altKey && key.startsWith("Arrow")) {
    return true;
  }
  return /^(F\d+|Tab)$/.test(key) && !hasShortcut(key, false, shiftKey && key !== "Tab");
}

function listenForFiles(program) {
  async function open(files) {
    try {
      if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
        throw new Error("a page opens at most 512 MiB at a time. Use lifeshift for the desktop");
      }
      const contents = await Promise.all(files.map((file) => file.arrayBuffer()));
      dropGivenFiles();
      const names = [];
      for (const [index, { name }] of files.entries()) {
        names.push(names.includes(name) ? `${index + 1}-${name}` : name);
        putFile(names[index], new Uint8Array(contents[index]));
      }
      program.openFiles(names);
    } catch (error) {
      program.complain(`Cannot open ${files[0].name}: ${error.message}`);
    }
  }
  const take = (event, transfer, takeText) => {
    event.preventDefault();
    const text = transfer.getData("text/plain");
    // Copying from a page or a spreadsheet may give a picture of the text as well.
    if (transfer.files.length > 0 && (event.type === "drop" || text === "")) {
      open([...transfer.files]);
    } else {
      takeText(text);
    }
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer, (text) => program.openText(text)));
  addEventListener("paste", (event) => take(event, event.clipboardData, (text) => program.paste(text)));
  picker.addEventListener("change", () => {
    open([...picker.files]);
    picker.value = "";
  });
}

/** A phone shows its keyboard only for a real text field, so a hidden one stands in for the one on the canvas. */
function listenToScreenKeyboard(program) {
  const keyboard = document.getElementById("keyboard");
  let sides = [];
  let tap = null;
  let typed = PADDING;

  function openIfTapped() {
    const [left, top, right, bottom] = sides;
    const isRecent = tap && performance.now() - tap.timeStamp < TAP_TIME;
    if (isRecent && left <= tap.x && tap.x <= right && top - 8 <= tap.y && tap.y <= bottom + 8) {
      tap = null;
      typed = keyboard.value = PADDING;
      keyboard.focus({ preventScroll: true });
    }
  }
  canvas.addEventListener("pointerup", (event) => {
    tap = event.pointerType === "mouse" ? null : event;
    openIfTapped();
  });
  textField.addEventListener("change", ({ detail }) => {
    sides = detail;
    if (sides.length > 0) {
      openIfTapped();
    } else if (document.activeElement === keyboard) {
      canvas.focus({ preventScroll: true });
    }
  });
  keyboard.addEventListener("input", () => {
    const [before, now] = [[...typed], [...keyboard.value]];
    const differing = before.findIndex((character, index) => character !== now[index]);
    const kept = differing < 0 ? before.length : differing;
    program.typeText(before.length - kept, now.slice(kept).join(""));
    typed = keyboard.value;
  });
  keyboard.addEventListener("keydown", ({ key }) => key === "Enter" && program.typeText(0, "\n"));
}
