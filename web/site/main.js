// Starts the game that `boot.js` has downloaded.

import { XzReadableStream } from "xz-decompress";
import { showFailure, showGame } from "./cover.js";
import init, { start } from "./game.js";
import { claimInput } from "./input.js";

export { simulate, start } from "./game.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));

/**
 * The game travels as xz, which is smaller than anything that a host would make of it, and needs nothing of the host.
 * @param {Blob} packed
 * @returns {Promise<void>}
 */
export async function unpack(packed) {
  const headers = { "Content-Type": "application/wasm" };
  try {
    await init({
      module_or_path: new Response(new XzReadableStream(packed.stream()), { headers }),
    });
  } catch (cause) {
    throw new Error("what came is damaged, or this browser cannot run it", { cause });
  }
}

/** @returns {Promise<void>} */
export async function launch() {
  const crashed = () =>
    showFailure(
      "The game has crashed, and we are sorry. Reload and choose Continue to carry on. The browser's console has the details.",
    );
  addEventListener(
    "error",
    (event) => event.error instanceof WebAssembly.RuntimeError && crashed(),
  );
  addEventListener(
    "unhandledrejection",
    (event) => event.reason instanceof WebAssembly.RuntimeError && crashed(),
  );
  canvas.addEventListener("webglcontextlost", () =>
    showFailure("The browser took the graphics away from the game. Reload to carry on."),
  );
  claimInput(canvas);
  try {
    const named = new URLSearchParams(location.search).get("level") || undefined;
    start(/^#(level|room)=/.test(location.hash) ? undefined : named);
  } catch (error) {
    crashed();
    throw error;
  }
  // The first frames compile the shaders, and show nothing.
  for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
  showGame();
  canvas.focus();
}
