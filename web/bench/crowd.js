// `./dev bench browser`: the stress scene's tick in Chromium, and what saving a large crowd costs the page.

import { openSite } from "../tests/driver.js";
import { gatherCrowd } from "../tests/large-game.js";

const CREEPS = 100_000;
const device = { viewport: { width: 960, height: 540 } };
const site = await openSite();
const endings = [];
const visit = (options) =>
  site.visit({ after: (end) => endings.push(end) }, { device, ...options });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const report = (what, milliseconds) =>
  console.log(`${what.padEnd(50)}${milliseconds.toFixed(1).padStart(8)} ms`);

/** The overlay gives the mean of the latest ticks. */
async function timeTicks() {
  const tab = await visit({ query: "level=sandbox" });
  await tab.pressAll(`stress ${CREEPS}`, "speed", "speed", "speed");
  await tab.wait((state) => state.creeps === CREEPS);
  const means = [];
  while (means.length < 20) {
    const { texts } = await tab.frames(5);
    means.push(Number(texts.join(" ").match(/\btick\s+([\d.]+) ms/)[1]));
  }
  report(`a tick of ${CREEPS} creeps and 500 towers`, median(means));
  await endings.pop()();
}

/** Notes how long each frame keeps the page busy, and each task between frames. */
function watchTheThread() {
  const watch = (globalThis.watch = { frames: [], tasks: [], isStored: false });
  const request = requestAnimationFrame;
  let inFrames = 0;
  globalThis.requestAnimationFrame = (draw) =>
    request((time) => {
      const began = performance.now();
      draw(time);
      watch.frames.push(performance.now() - began);
      inFrames += watch.frames.at(-1);
    });
  const { port1, port2 } = new MessageChannel();
  let last;
  port1.onmessage = () => {
    const now = performance.now();
    if (now - last - inFrames > 1) watch.tasks.push(now - last - inFrames);
    [last, inFrames] = [now, 0];
    if (!watch.isStored) port2.postMessage(null);
  };
  watch.start = () => {
    Object.assign(watch, { frames: [], tasks: [], isStored: false, began: performance.now() });
    [last, inFrames] = [performance.now(), 0];
    port2.postMessage(null);
  };
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (bytes, key) {
    if (bytes.length > 1_000_000) {
      this.transaction.addEventListener("complete", () => {
        Object.assign(watch, { isStored: true, length: performance.now() - watch.began });
      });
    }
    return put.call(this, bytes, key);
  };
}

async function timeSave() {
  const tab = await visit({
    query: "level=crossroads",
    prepare: (page) => page.addInitScript(watchTheThread),
  });
  // The menu's first showing has costs of its own.
  await tab.pressAll("menu", "resume");
  await gatherCrowd(tab, CREEPS);
  await tab.page.evaluate(() => globalThis.watch.start());
  await tab.page.keyboard.press("Escape");
  await tab.page.waitForFunction(() => globalThis.watch.isStored, null, { polling: 500 });
  const { frames, tasks, length } = await tab.page.evaluate(() => globalThis.watch);
  report("a save, from the menu's opening until stored", length);
  report("  the median frame meanwhile", median(frames));
  report("  the longest frame", Math.max(...frames));
  report(`  the median of ${tasks.length} tasks between frames`, median(tasks));
  report("  the longest", Math.max(...tasks));

  await tab.press("resume");
  await tab.page.evaluate(() => globalThis.watch.start());
  await tab.press("menu");
  const unchanged = await tab.page.evaluate(() => globalThis.watch);
  report("with nothing to save: the longest frame", Math.max(...unchanged.frames));
  report("  the longest task", Math.max(...unchanged.tasks));
}

try {
  await timeTicks();
  await timeSave();
} finally {
  await site.close();
}
