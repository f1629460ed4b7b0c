/** Runs in the page. From then on, `gestureLog` says during which event the picker and the clipboard were called. */
export function logGestures() {
  globalThis.gestureLog = [];
  const watch = (owner, method, what) => {
    const original = owner[method];
    owner[method] = function (...rest) {
      globalThis.gestureLog.push(`${what} in ${globalThis.event?.type}`);
      return original.apply(this, rest);
    };
  };
  watch(HTMLInputElement.prototype, "click", "picker");
  watch(HTMLInputElement.prototype, "focus", "keyboard");
  watch(Clipboard.prototype, "write", "clipboard");
  watch(Clipboard.prototype, "writeText", "clipboard");
}
