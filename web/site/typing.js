// A field of the page's own, for a touch screen, since a canvas cannot raise the keyboard.

/** @typedef {{ text: string, hint: string, most_letters: number | null, has_lines: boolean }} Field */

const canvas = /** @type {HTMLElement} */ (document.getElementById("game"));
const bar = /** @type {HTMLElement} */ (document.getElementById("typing"));
const line = /** @type {HTMLInputElement} */ (bar.querySelector("input"));
const lines = /** @type {HTMLTextAreaElement} */ (bar.querySelector("textarea"));

/**
 * Call this within a gesture.
 * @param {Field} field
 */
export function startTyping(field) {
  const [shown, other] = field.has_lines ? [lines, line] : [line, lines];
  other.hidden = true;
  shown.hidden = bar.hidden = false;
  shown.value = field.text;
  shown.placeholder = field.hint;
  if (field.most_letters === null) shown.removeAttribute("maxlength");
  else shown.maxLength = field.most_letters;
  shown.focus();
}

export function stopTyping() {
  if (bar.hidden) return;
  bar.hidden = true;
  canvas.focus();
}

/** @param {(text: string) => void} listener Gets the whole text, after each change. */
export function onTyped(listener) {
  for (const field of [line, lines]) field.addEventListener("input", () => listener(field.value));
}

// The bar stays while the player goes to another app, as they might to copy a link.
canvas.addEventListener("focus", stopTyping);
bar.querySelector("button")?.addEventListener("click", stopTyping);
line.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  stopTyping();
  for (const type of ["keydown", "keyup"]) {
    canvas.dispatchEvent(new KeyboardEvent(type, { key: "Enter", code: "Enter" }));
  }
});
