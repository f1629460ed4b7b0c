// Frames for a hidden tab, so that it goes on saving and stays in its room.
//
// The engine runs only in animation frames, and a browser gives a hidden tab none. It holds back the tab's timers
// too, but not a worker's. So this stands in for `requestAnimationFrame`, and a worker ticks while the tab is hidden.

const TICK_MILLISECONDS = 250;

const requestFrame = requestAnimationFrame.bind(window);
const cancelFrame = cancelAnimationFrame.bind(window);
/** @type {Map<number, FrameRequestCallback>} */
const waiting = new Map();
/** @type {Worker | undefined} */
let ticker;

window.requestAnimationFrame = (callback) => {
  const id = requestFrame((time) => {
    waiting.delete(id);
    callback(time);
  });
  waiting.set(id, callback);
  return id;
};

window.cancelAnimationFrame = (id) => {
  waiting.delete(id);
  cancelFrame(id);
};

function runWaitingFrames() {
  for (const [id, callback] of [...waiting]) {
    if (!waiting.has(id)) continue;
    cancelAnimationFrame(id);
    callback(performance.now());
  }
}

function followVisibility() {
  ticker?.terminate();
  ticker = undefined;
  if (!document.hidden) return;
  const script = `setInterval(() => postMessage(0), ${TICK_MILLISECONDS})`;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  ticker = new Worker(address);
  ticker.onmessage = runWaitingFrames;
  URL.revokeObjectURL(address);
}

document.addEventListener("visibilitychange", followVisibility);
followVisibility();

/** @returns {boolean} */
export function isInBackground() {
  return document.hidden;
}

/**
 * Resolves once the page has had a chance to draw and to take input. A timer would wait for 4 ms at least.
 * @returns {Promise<void>}
 */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}
