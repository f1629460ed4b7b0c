// What the game asks of the page. `src/platform/browser.rs` is the other half.

import { showFailure } from "./cover.js";

export { forgetLink, onBack, onLink, page, setCanGoBack, showLink, siteServer } from "./address.js";
export { addSound, cueMusic, playSound, queueMusic } from "./audio.js";
export { isInBackground, nextTask } from "./background.js";
export { copyLink, copyText } from "./clipboard.js";
export { download, onFile, pickFile } from "./files.js";
export { onWindowed, setFullScreen } from "./full-screen.js";
export { setHotspots } from "./gestures.js";
export { traceFont } from "./letters.js";
export { onTyped } from "./typing.js";

/**
 * The game is out of sight while the tab is hidden, or the notice to turn the phone covers it.
 * @param {(isVisible: boolean) => void} listener
 */
export function onVisibility(listener) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("turn"));
  const tell = () => listener(!document.hidden && notice.offsetHeight === 0);
  document.addEventListener("visibilitychange", tell);
  new ResizeObserver(tell).observe(notice);
}

let hasUnsavedWork = false;

addEventListener("beforeunload", (event) => hasUnsavedWork && event.preventDefault());

/** @param {boolean} isUnsaved */
export function setUnsaved(isUnsaved) {
  hasUnsavedWork = isUnsaved;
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
