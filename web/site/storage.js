// Bytes under keys, in IndexedDB.

const STORE = "files";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("longway", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Settles when the transaction does, because a full disk is reported only then.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await (database ??= open())).transaction(STORE, mode);
    const request = work(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (cause) {
    database = undefined;
    const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
    throw new Error(
      full ? "the browser's storage is full" : "the browser does not allow storage here",
      { cause },
    );
  }
}

/**
 * @param {string} key
 * @returns {Promise<Uint8Array | undefined>}
 */
export function load(key) {
  return transact("readonly", (store) => store.get(key));
}

/**
 * @param {string} key
 * @param {Uint8Array} bytes
 * @returns {Promise<IDBValidKey>}
 */
export function save(key, bytes) {
  return transact("readwrite", (store) => store.put(bytes, key));
}

/** @param {string} folder */
const within = (folder) => IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);

/**
 * @param {string} folder
 * @returns {Promise<[string, Uint8Array][]>}
 */
export async function list(folder) {
  /** @type {IDBRequest<IDBValidKey[]> | undefined} */
  let keys;
  const contents = await transact("readonly", (store) => {
    keys = store.getAllKeys(within(folder));
    return store.getAll(within(folder));
  });
  return contents.map((bytes, i) => [String(keys?.result[i]).slice(folder.length + 1), bytes]);
}

/**
 * Removes a key, or a folder of them.
 * @param {string} key
 * @returns {Promise<undefined>}
 */
export function remove(key) {
  return transact("readwrite", (store) => {
    store.delete(key);
    return store.delete(within(key));
  });
}
