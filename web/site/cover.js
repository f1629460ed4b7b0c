// The cover over the canvas: progress while the game loads, and a plain message if it fails.

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const reload = /** @type {HTMLButtonElement} */ (document.getElementById("reload"));

let failed = false;

/**
 * @param {number} share From 0 to 1.
 * @param {string} text
 */
export function showProgress(share, text) {
  if (failed) return;
  bar.value = share;
  status.textContent = text;
}

export function showGame() {
  cover.hidden = !failed;
}

/**
 * Only the first failure is shown, since the rest follow from it.
 * @param {string} text
 */
export function showFailure(text) {
  if (failed) return;
  failed = true;
  status.role = "alert";
  status.textContent = text;
  bar.hidden = true;
  reload.hidden = cover.hidden = false;
  reload.addEventListener("click", () => location.reload());
}
