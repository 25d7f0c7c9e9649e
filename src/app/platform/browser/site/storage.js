// Keeps the program's own files in IndexedDB, which every tab of the site shares.

const FILES = "files";
/** A page that is being reloaded lets go of its locks within this many milliseconds. */
const LOCK_TIME = 500;

/** A copy of unsaved work belongs to one page at a time. All pages share the other files. */
const isCopy = (path) => path.includes("/rescued-");

let database;
let otherPages;
let complain;
let isWorkAtRisk = false;
let writesUnderWay = 0;
/** These copies could not be written, so their work is still at risk. */
const unwritten = new Set();
/** Holds the function that releases the lock on each of this page's copies. */
const releases = new Map();

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Takes a copy's lock until the page closes, and says whether it got it. */
function lock(path) {
  return new Promise((resolve) => {
    const hold = () =>
      new Promise((release) => {
        releases.set(path, release);
        resolve(true);
      });
    navigator.locks.request(path, { signal: AbortSignal.timeout(LOCK_TIME) }, hold).catch(() => resolve(false));
  });
}

const cannotKeep = (error) =>
  `This browser cannot keep unsaved work or settings, so save your work yourself: ${error?.message || error?.name}`;

/** Hands `putFile` the kept files, now and whenever another page changes one. Gives a complaint if it cannot. */
export async function openStorage(putFile, onError) {
  complain = onError;
  addEventListener("beforeunload", (event) => {
    if (isWorkAtRisk || writesUnderWay > 0 || unwritten.size > 0) {
      event.preventDefault();
    }
  });
  try {
    // Sites that share an origin, as on GitHub Pages, may run different versions.
    const name = `lifeshift ${new URL(".", location.href).pathname}`;
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    database = await resultOf(opening);
    otherPages = new BroadcastChannel(name);
    otherPages.onmessage = ({ data }) => putFile(data.path, data.bytes);
    const files = () => database.transaction(FILES).objectStore(FILES);
    const load = async (path) => {
      const bytes = (!isCopy(path) || (await lock(path))) && (await resultOf(files().get(path)));
      if (bytes) {
        putFile(path, bytes);
      }
    };
    await Promise.all((await resultOf(files().getAllKeys())).map(load));
    return null;
  } catch (error) {
    return cannotKeep(error);
  }
}

/** Makes a change to the files, and says whether it has reached the disk. */
async function change(make) {
  writesUnderWay += 1;
  try {
    const transaction = database.transaction(FILES, "readwrite");
    make(transaction.objectStore(FILES));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return true;
  } catch (error) {
    if (database && unwritten.size === 0) {
      complain(cannotKeep(error));
    }
    return false;
  } finally {
    writesUnderWay -= 1;
  }
}

let lastWrite = Promise.resolve(true);

export function keep(path, view) {
  // The view is of the program's memory, which may move or be used again.
  const bytes = view.slice();
  if (!isCopy(path)) {
    otherPages?.postMessage({ path, bytes });
  } else if (!releases.has(path) && database) {
    releases.set(path, () => {});
    lock(path);
  }
  lastWrite = change((files) => files.put(bytes, path));
  lastWrite.then((isWritten) => (isWritten || !isCopy(path) ? unwritten.delete(path) : unwritten.add(path)));
}

export async function forget(path) {
  unwritten.delete(path);
  writesUnderWay += 1;
  // A copy is removed when another has replaced it, so it stays if that one could not be written.
  if ((await lastWrite) || unwritten.size === 0) {
    await change((files) => files.delete(path));
  }
  writesUnderWay -= 1;
}

export function setWorkAtRisk(isAtRisk) {
  isWorkAtRisk = isAtRisk;
}
