// Downloads the game and starts it.

import { showFailure, showGame, showProgress } from "./cover.js";
import { claimInput } from "./input.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));

/**
 * Counts against the size noted at build time, since a host that compresses reports another.
 * @param {string} url
 * @param {number} size
 * @returns {Promise<Response>}
 */
async function download(url, size) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.byteLength;
      showProgress(
        received / size,
        received < size ? `Loading, ${Math.floor((100 * received) / size)}%` : "Starting",
      );
      output.enqueue(chunk);
    },
  });
  // Stating the type here lets it compile as it arrives, whatever the host calls it.
  return new Response(response.body.pipeThrough(counter), {
    headers: { "Content-Type": "application/wasm" },
  });
}

/** @returns {Promise<void>} */
async function launch() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    showFailure(
      "Longway needs WebGL2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.",
    );
    return;
  }
  showProgress(0, "Loading");
  const { game: name, bytes } = document.body.dataset;
  let game;
  try {
    const [module, wasm] = await Promise.all([
      import(`./${name}.js`),
      download(`${name}_bg.wasm`, Number(bytes)),
    ]);
    await module.default({ module_or_path: wasm });
    game = module;
  } catch (error) {
    showFailure(
      `The game could not be downloaded (${error instanceof Error ? error.message : error}). Check your connection and try again.`,
    );
    return;
  }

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
    game.start(/^#(level|room)=/.test(location.hash) ? undefined : named);
  } catch (error) {
    crashed();
    throw error;
  }
  // The first frames compile the shaders, and show nothing.
  for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
  showGame();
  canvas.focus();
}

launch();
