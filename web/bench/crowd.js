// `./dev bench browser`: the stress scene's tick in Chromium, and what saving a large crowd costs the page.

import { openSite } from "../tests/driver.js";
import { gatherCrowd } from "../tests/large-game.js";
import { median, report } from "./figures.js";

const CREEPS = 100_000;
const LATER_SAVES = 3;
const device = { viewport: { width: 960, height: 540 } };
const site = await openSite({ flags: [] });
const endings = [];
const visit = (options) =>
  site.visit({ after: (end) => endings.push(end) }, { device, isDrawn: true, ...options });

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

/** Opens the menu, and watches the page until `isOver` holds in it. */
async function watchTheMenu(tab, isOver) {
  await tab.page.evaluate(() => globalThis.watch.start());
  await tab.page.keyboard.press("Escape");
  await tab.page.waitForFunction(isOver, null, { polling: 500 });
  const watch = await tab.page.evaluate(() => globalThis.watch);
  await tab.press("resume");
  return watch;
}

/** Opening the menu saves the game, if it has changed. */
async function timeSaves() {
  const tab = await visit({
    query: "level=crossroads",
    prepare: (page) => page.addInitScript(watchTheThread),
  });
  // The menu's first showing has costs of its own.
  await tab.pressAll("menu", "resume");
  await gatherCrowd(tab, CREEPS);
  const [saves, idle] = [[], []];
  while (saves.length < 1 + LATER_SAVES) {
    saves.push(await watchTheMenu(tab, () => globalThis.watch.isStored));
    const count = saves.at(-1).frames.length;
    idle.push(await watchTheMenu(tab, `globalThis.watch.frames.length >= ${count}`));
    await tab.pressAll("pause", "pause");
  }
  const groups = {
    "the first save": saves.slice(0, 1),
    "a later save": saves.slice(1),
    "the menu, with nothing to save": idle,
  };
  for (const [name, watches] of Object.entries(groups)) {
    const longest = (list) => median(watches.map((watch) => Math.max(...watch[list])));
    console.log(name);
    if (watches !== idle) report("  until stored", median(watches.map((watch) => watch.length)));
    report("  the longest frame", longest("frames"));
    report("  the longest task between frames", longest("tasks"));
  }
}

try {
  await timeTicks();
  await timeSaves();
} finally {
  await site.close();
}
