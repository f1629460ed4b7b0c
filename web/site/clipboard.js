// Copying links and text.

import { setAddress } from "./address.js";

/** A claim that the game has not used by then is given up, which leaves the clipboard as it was. */
const LONGEST_CLAIM_MILLISECONDS = 10_000;

/** @type {{ supply: (text: Blob) => void, writing: Promise<void> } | undefined} */
let claim;

/** Call this within a gesture that will make the game copy something. The text may then follow later. */
export function claimClipboard() {
  if (!globalThis.ClipboardItem || !navigator.clipboard.write) return;
  /** @type {(text: Blob) => void} */
  let supply = () => {};
  /** @type {Promise<Blob>} */
  const text = new Promise((resolve, reject) => {
    supply = resolve;
    setTimeout(reject, LONGEST_CLAIM_MILLISECONDS, new Error("there was nothing to copy"));
  });
  const writing = navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  const made = { supply, writing };
  claim = made;
  for (const promise of [text, writing]) {
    promise.catch(() => {
      if (claim === made) claim = undefined;
    });
  }
}

/**
 * @param {string} text
 * @returns {Promise<void>}
 */
export function copyText(text) {
  if (!claim) return navigator.clipboard.writeText(text);
  const { supply, writing } = claim;
  claim = undefined;
  supply(new Blob([text], { type: "text/plain" }));
  return writing;
}

/**
 * If the clipboard is refused, the link is left in the address bar.
 * @param {string} fragment
 * @returns {Promise<void>}
 */
export async function copyLink(fragment) {
  const link = location.origin + location.pathname + fragment;
  try {
    await copyText(link);
  } catch (cause) {
    setAddress(link);
    throw new Error("the clipboard was refused", { cause });
  }
}
