// Keeps the game's input from also working the browser. Reload, the developer tools and every
// other shortcut with a modifier or a function key, but for F3, are left alone.

const GAME_KEYS = /^(.|Arrow.*|Backspace|Delete|Enter|Home|PageUp|PageDown|End|Tab|F3)$/u;
/** With Ctrl: select all, open, save, redo and undo. */
const GAME_COMMANDS = /^[aosyz]$/i;

/** @param {HTMLCanvasElement} canvas */
export function claimInput(canvas) {
  canvas.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const keys = command ? GAME_COMMANDS : GAME_KEYS;
    if (!event.altKey && keys.test(event.key)) event.preventDefault();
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
