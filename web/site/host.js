// What the game asks of the page. `src/platform/browser.rs` is the other half.

import { showFailure } from "./cover.js";

export { load, save } from "./storage.js";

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

/** @param {() => void} listener */
export function onHidden(listener) {
  document.addEventListener("visibilitychange", () => document.hidden && listener());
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
