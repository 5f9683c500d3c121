// What the browser keeps between visits. Each shelf of the database holds blobs by name.
import { Trouble } from "./commands.js";

const VERSION = 1;
const SHELVES = ["games", "home"];

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template Result
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<Result>} use
 */
async function transact(name, mode, use) {
  const opening = indexedDB.open("nodeline", VERSION);
  opening.onupgradeneeded = () => SHELVES.forEach((shelf) => opening.result.createObjectStore(shelf));
  const database = await answer(opening);
  try {
    const transaction = database.transaction(name, mode);
    // Lack of room may come to light only as it commits.
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([use(transaction.objectStore(name)), committed]))[0];
  } finally {
    database.close();
  }
}

/** What cannot be stored is still kept for as long as the page is open. */
export class Shelf {
  /** @type {Map<string, Blob>} */
  #unstored = new Map();

  /** @param {"games" | "home"} name */
  constructor(name) {
    this.name = name;
  }

  /** A browser that has storage turned off has nothing in it, and says so when something is put.
   * @returns {Promise<NamedFile[]>} */
  async list() {
    const [names, blobs] = await transact(this.name, "readonly", (store) => Promise.all([answer(store.getAllKeys()), answer(store.getAll())]))
      .catch(() => [[], []]);
    /** @type {Map<string, Blob>} */
    const stored = new Map(names.map((name, i) => [String(name), blobs[i]]));
    return [...new Map([...stored, ...this.#unstored])].map(([name, blob]) => ({ name, blob }));
  }

  /** @param {NamedFile} file */
  async put({ name, blob }) {
    this.#unstored.set(name, blob);
    try {
      await transact(this.name, "readwrite", (store) => answer(store.put(blob, name)));
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw new Trouble(`${isFull ? "This browser's storage is full" : `This browser's storage failed (${error})`}, ` +
        `so ${name.split("/").pop()} will be lost when the page is closed.`);
    }
    if (this.#unstored.get(name) === blob) this.#unstored.delete(name);
  }

  /** @param {string} name */
  async remove(name) {
    this.#unstored.delete(name);
    await transact(this.name, "readwrite", (store) => answer(store.delete(name)));
  }
}
