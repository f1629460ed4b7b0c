// Downloads the game. This script is part of the page, so it runs even if nothing else arrives.

import { showFailure, showProgress, showStall } from "./cover.js";
import { keepForOffline, offerKeptVersion } from "./offline.js";

/** After this long with nothing received, the player is told. */
const STALL_MILLISECONDS = 20_000;
/** The smallest module that uses a vector: one function that takes one. */
const SIMD_TEST = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];

let stallTimer = 0;

/** @param {number} share */
function noteProgress(share) {
  showProgress(share, `Loading, ${Math.floor(100 * share)}%`);
  clearTimeout(stallTimer);
  stallTimer = setTimeout(showStall, STALL_MILLISECONDS);
}

/**
 * Counts against the size noted at build time, since a host may report none, or another.
 * @param {string} url
 * @param {number} size
 * @param {RequestCache} cache
 * @returns {Promise<Blob>}
 */
async function download(url, size, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.byteLength;
      noteProgress(Math.min(1, received / size));
      output.enqueue(chunk);
    },
  });
  const file = await new Response(response.body.pipeThrough(counter)).blob();
  if (file.size !== size) throw new Error("only a part of it came");
  return file;
}

/** @returns {string | undefined} Why this browser cannot run the game. */
function findObstacle() {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_TEST))) {
    return "Longway needs WebAssembly with SIMD, which this browser lacks or has turned off. Safari has it from 16.4, Chrome from 91 and Firefox from 89.";
  }
  if (!document.createElement("canvas").getContext("webgl2")) {
    return "Longway needs WebGL2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.";
  }
  return undefined;
}

/**
 * After a failure the address has a mark, so that the next try takes nothing from the browser's cache.
 * @param {boolean} hasFailed
 * @returns {boolean} Whether it had the mark.
 */
function markAddress(hasFailed) {
  const address = new URL(location.href);
  const wasMarked = address.searchParams.has("afresh");
  if (hasFailed) address.searchParams.set("afresh", "");
  else address.searchParams.delete("afresh");
  if (hasFailed !== wasMarked) history.replaceState(history.state, "", address);
  return wasMarked;
}

/** @returns {Promise<void>} */
async function boot() {
  const obstacle = findObstacle();
  if (obstacle) return showFailure(obstacle);
  const { script = "", wasm = "", bytes } = document.body.dataset;
  const cache = markAddress(false) ? "reload" : "default";
  noteProgress(0);
  offerKeptVersion();
  /** @type {typeof import("./main.js")} */
  let game;
  let packed;
  try {
    if (cache === "reload") await (await fetch(script, { cache })).blob();
    const importing = import(new URL(script, location.href).href);
    [game, packed] = await Promise.all([importing, download(wasm, Number(bytes), cache)]);
    clearTimeout(stallTimer);
    showProgress(1, "Starting");
    await game.unpack(packed);
  } catch (error) {
    console.error(error);
    markAddress(true);
    // A browser's own words for a lost connection or script are no help to a player.
    const cause = error instanceof Error && error.name === "Error" ? ` (${error.message})` : "";
    showFailure(
      `The game could not be downloaded${cause}. Check your connection and try again.`,
      "Try again",
    );
    return;
  }
  await game.launch();
  await keepForOffline(packed).catch((error) => console.warn("Not kept for offline play:", error));
}

boot();
