// Keeps the program's own files in IndexedDB, which every tab of the site shares.

const FILES = "files";
/** A page that is being reloaded lets go of its locks within this many milliseconds. */
const LOCK_TIME = 500;

/** A copy of unsaved work belongs to one page at a time. All pages share the other files. */
const isCopy = (path) => path.includes("/rescued-");

let database;
let otherPages;
let complain;
let hasComplained = false;
let isWorkAtRisk = false;
let writesUnderWay = 0;
/** These copies could not be written, so their work is still at risk. */
const unwritten = new Set();
/** This page has asked for the locks on these copies. */
const locked = new Set();
/** The last change was a failed attempt to write this copy. */
let justFailed = null;
/** Changes are made one after another. */
let lastChange = Promise.resolve();

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Takes a copy's lock until the page closes, and says whether it got it. */
function lock(path) {
  locked.add(path);
  return new Promise((resolve) => {
    const holdForEver = () => new Promise(() => resolve(true));
    navigator.locks.request(path, { signal: AbortSignal.timeout(LOCK_TIME) }, holdForEver).catch(() => resolve(false));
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

function commit(make) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(FILES, "readwrite");
    make(transaction.objectStore(FILES));
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Queues a change. The user hears only of the first failure, and of none if there is no storage at all. */
function change(work) {
  writesUnderWay += 1;
  const report = (error) => {
    if (database && !hasComplained) {
      hasComplained = true;
      complain(cannotKeep(error));
    }
  };
  lastChange = lastChange
    .then(work)
    .catch(report)
    .then(() => {
      writesUnderWay -= 1;
    });
}

export function keep(path, view) {
  // The view is of the program's memory, which may move or be used again.
  const bytes = view.slice();
  if (!isCopy(path)) {
    otherPages?.postMessage({ path, bytes });
  } else if (!locked.has(path)) {
    lock(path);
  }
  change(async () => {
    if (isCopy(path)) {
      unwritten.add(path);
    }
    justFailed = isCopy(path) ? path : null;
    await commit((files) => files.put(bytes, path));
    justFailed = null;
    unwritten.delete(path);
    if (isCopy(path)) {
      sessionStorage.setItem(path, "kept");
    }
  });
}

export function forget(path) {
  change(async () => {
    unwritten.delete(path);
    // A copy stays if it was to be replaced by one that could not be written.
    const isNeeded = justFailed !== null && justFailed !== path;
    justFailed = null;
    if (!isNeeded) {
      await commit((files) => files.delete(path));
      sessionStorage.removeItem(path);
    }
  });
}

/** Whether this tab of the browser had unsaved work before it was reloaded. */
export function wasReloadedWithWork() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return isReload && Boolean(database) && [...locked].some((path) => sessionStorage.getItem(path));
}

export function setWorkAtRisk(isAtRisk) {
  isWorkAtRisk = isAtRisk;
}
