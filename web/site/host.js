// What the game asks of the page. `src/platform/browser.rs` is the other half.

import { showFailure } from "./cover.js";

export { addSound, cueMusic, playSound, queueMusic } from "./audio.js";

const picker = Object.assign(document.createElement("input"), { type: "file" });

export function pickFile() {
  picker.value = "";
  picker.click();
}

/**
 * Passes on each file that is picked or dropped, without its bytes if it cannot be read.
 * @param {number} mostBytes
 * @param {(name: string, bytes?: Uint8Array) => void} listener
 */
export function onFile(mostBytes, listener) {
  /** @param {File | undefined} file */
  const read = (file) =>
    file
      ?.slice(0, mostBytes)
      .arrayBuffer()
      .then(
        (buffer) => listener(file.name, new Uint8Array(buffer)),
        () => listener(file.name),
      );
  picker.addEventListener("change", () => read(picker.files?.[0]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    read(event.dataTransfer?.files[0]);
  });
}

/**
 * Tells when the tab is hidden, or the notice to turn the phone covers the game.
 * @param {() => void} listener
 */
export function onHidden(listener) {
  document.addEventListener("visibilitychange", () => document.hidden && listener());
  const notice = /** @type {HTMLElement} */ (document.getElementById("turn"));
  new ResizeObserver(() => notice.offsetHeight > 0 && listener()).observe(notice);
}

let wantsFullScreen = false;

/** A browser grants it only just after a gesture, so it is asked for again at each. */
function askForFullScreen() {
  if (wantsFullScreen && !document.fullscreenElement && navigator.userActivation?.isActive) {
    document.documentElement.requestFullscreen?.().catch(() => {});
  }
}

for (const type of ["pointerup", "keyup"]) addEventListener(type, askForFullScreen);

/** @param {boolean} isFull */
export function setFullScreen(isFull) {
  wantsFullScreen = isFull;
  askForFullScreen();
  if (!isFull && document.fullscreenElement) document.exitFullscreen();
}

/** @param {() => void} listener */
export function onWindowed(listener) {
  document.addEventListener("fullscreenchange", () => {
    if (document.fullscreenElement) return;
    wantsFullScreen = false;
    listener();
  });
}

/** @param {(fragment: string) => void} listener */
export function onLink(listener) {
  addEventListener("hashchange", () => listener(location.hash));
  listener(location.hash);
}

let hasUnsavedWork = false;

addEventListener("beforeunload", (event) => hasUnsavedWork && event.preventDefault());

/** @param {boolean} isUnsaved */
export function setUnsaved(isUnsaved) {
  hasUnsavedWork = isUnsaved;
}

/** @param {string} fragment */
export function showLink(fragment) {
  const address = new URL(location.href);
  address.searchParams.delete("level");
  address.hash = fragment;
  history.replaceState(null, "", address);
}

export function forgetLink() {
  showLink("");
}

/**
 * Returns what this tab has stored under `key`, which is `value` the first time.
 * @param {string} key
 * @param {string} value
 * @returns {string}
 */
export function rememberInTab(key, value) {
  try {
    const known = sessionStorage.getItem(key) ?? value;
    sessionStorage.setItem(key, known);
    return known;
  } catch {
    // Storage is turned off, so a reload joins as someone new.
    return value;
  }
}

/** @returns {string} */
export function page() {
  return new URL(".", location.href).href;
}

/** @returns {string} */
export function siteServer() {
  return document.querySelector("meta[name=longway-server]")?.getAttribute("content") || page();
}

/**
 * If the clipboard is refused, the link is left in the address bar.
 * @param {string} fragment
 * @returns {Promise<void>}
 */
export async function copyLink(fragment) {
  const link = location.origin + location.pathname + fragment;
  try {
    await navigator.clipboard.writeText(link);
  } catch (cause) {
    history.replaceState(null, "", link);
    throw new Error("the clipboard was refused", { cause });
  }
}

/**
 * @param {string} text
 * @returns {Promise<void>}
 */
export function copyText(text) {
  return navigator.clipboard.writeText(text);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function stopped() {
  showFailure("The game stopped because the graphics failed. Reload to carry on.");
}

/** @returns {boolean} */
export function isProbed() {
  return new URLSearchParams(location.search).has("probe");
}

/** @param {string} json */
export function publish(json) {
  Object.assign(globalThis, { longwayProbe: json });
}
