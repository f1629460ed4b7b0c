// Keeps the game's input from also working the browser. Reload, the developer tools and every
// other shortcut with a modifier or a function key are left alone.

const GAME_KEYS = /^(.|Arrow.*|Backspace|Delete|Enter|Home|PageUp|PageDown|Tab)$/u;

/** @param {HTMLCanvasElement} canvas */
export function claimInput(canvas) {
  canvas.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const undo = command && !event.shiftKey && event.key.toLowerCase() === "z";
    if (undo || (!command && !event.altKey && GAME_KEYS.test(event.key))) event.preventDefault();
  });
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
