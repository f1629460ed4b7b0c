// A field of the page's own, for a touch screen, since a canvas cannot raise the keyboard.

/** @typedef {"line" | "lines" | "number" | "signed_number"} Contents */
/** @typedef {{ text: string, hint: string, max_letters: number | null, contents: Contents }} Field */

const canvas = /** @type {HTMLElement} */ (document.getElementById("game"));
const bar = /** @type {HTMLElement} */ (document.getElementById("typing"));
const line = /** @type {HTMLInputElement} */ (bar.querySelector("input"));
const lines = /** @type {HTMLTextAreaElement} */ (bar.querySelector("textarea"));

let isNumber = false;

/**
 * Call this within a gesture.
 * @param {Field} field
 */
export function startTyping(field) {
  const [shown, other] = field.contents === "lines" ? [lines, line] : [line, lines];
  isNumber = field.contents.endsWith("number");
  shown.inputMode = field.contents === "number" ? "decimal" : "text";
  other.hidden = true;
  shown.hidden = bar.hidden = false;
  shown.value = field.text;
  shown.placeholder = field.hint;
  if (field.max_letters === null) shown.removeAttribute("maxlength");
  else shown.maxLength = field.max_letters;
  shown.focus();
  // As with a mouse, a new number replaces the old.
  if (isNumber) shown.select();
}

export const isTyping = () => !bar.hidden;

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
bar.querySelector("button")?.addEventListener("click", () => (isNumber ? enter() : stopTyping()));
line.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) enter();
});

function enter() {
  stopTyping();
  for (const type of ["keydown", "keyup"]) {
    canvas.dispatchEvent(new KeyboardEvent(type, { key: "Enter", code: "Enter" }));
  }
}
