// Notes of the writes that are on their way to IndexedDB.
//
// A tab that is closed or reloaded abandons its transactions, but `localStorage` is written at once.
// So each small write is noted there until it is done, and any tab finishes the ones that it finds.
// A write is guarded, which makes it harmless to try one twice.

/** @typedef {[key: string, bytes: Uint8Array | null]} Entry */
/** @typedef {[key: string, letters: string | null]} NotedEntry */

const PREFIX = "longway unfinished ";
const OWN_PREFIX = `${PREFIX}${Date.now()} ${Math.random()} `;
/** `localStorage` holds about five million letters, and is slow at that. */
const MAX_BYTES = 1_000_000;

let count = 0;

/**
 * @param {Entry | null} guard
 * @param {Entry[]} changes
 * @returns {string | undefined} The note's name.
 */
export function remember(guard, changes) {
  // A write that leaves its guard alone holds nothing that cannot be worked out again.
  if (!guard || !changes.some(([key]) => key === guard[0])) return undefined;
  const entries = [guard, ...changes];
  if (entries.reduce((sum, [, bytes]) => sum + (bytes?.length ?? 0), 0) > MAX_BYTES)
    return undefined;
  const name = OWN_PREFIX + String(count++).padStart(12, "0");
  try {
    localStorage.setItem(name, JSON.stringify(entries.map(toLetters)));
    return name;
  } catch {
    return undefined;
  }
}

/** @param {string | undefined} name */
export function forget(name) {
  try {
    if (name) localStorage.removeItem(name);
  } catch {
    // Storage has been blocked since the note was made. A note that stays is harmless.
  }
}

/**
 * Other tabs' notes, each tab's in order.
 * @returns {{ name: string, guard: Entry, changes: Entry[] }[]}
 */
export function leftovers() {
  try {
    const names = Object.keys(localStorage).filter(
      (name) => name.startsWith(PREFIX) && !name.startsWith(OWN_PREFIX),
    );
    return names.sort().map((name) => {
      const [guard, ...changes] = JSON.parse(localStorage[name]).map(toBytes);
      return { name, guard, changes };
    });
  } catch {
    return [];
  }
}

/**
 * @param {Entry} entry
 * @returns {NotedEntry}
 */
function toLetters([key, bytes]) {
  return [key, bytes && Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")];
}

/**
 * @param {NotedEntry} entry
 * @returns {Entry}
 */
function toBytes([key, letters]) {
  return [
    key,
    letters === null ? null : Uint8Array.from(letters, (letter) => letter.charCodeAt(0)),
  ];
}
