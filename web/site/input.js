// Keeps the game's input from also working the browser. Reload, the developer tools and every
// other shortcut with a modifier or a function key, but for F3, are left alone.

const GAME_KEYS = /^(.|Arrow.*|Backspace|Delete|Enter|Home|PageUp|PageDown|End|Tab|F3)$/u;
/** With Ctrl: select all, open, save, redo and undo. */
const GAME_COMMANDS = /^[aosyz]$/;

/**
 * The letter that is pressed with Ctrl. On a keyboard without Latin letters, it is the one in that place on a
 * US keyboard, as it is to the game.
 * @param {KeyboardEvent} event
 * @returns {string}
 */
export function commandLetter(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return "";
  const isAscii = /^[ -~]/.test(event.key);
  return (isAscii ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
}

/** @param {HTMLCanvasElement} canvas */
export function claimInput(canvas) {
  canvas.addEventListener("keydown", (event) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const isGames = isPlain ? GAME_KEYS.test(event.key) : GAME_COMMANDS.test(commandLetter(event));
    if (isGames) event.preventDefault();
  });
  // A page served over plain HTTP has no clipboard, and egui would crash on copying to it.
  if (!navigator.clipboard) {
    const writeText = () => Promise.reject(new Error("there is no clipboard"));
    Object.assign(navigator, { clipboard: { writeText } });
  }
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    // Otherwise a drag that ends outside the window would never be seen to end.
    canvas.setPointerCapture(event.pointerId);
  });
  // These would open a menu, scroll or zoom the page, or start middle-button scrolling.
  for (const type of ["contextmenu", "wheel", "mousedown", "gesturestart"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
}
