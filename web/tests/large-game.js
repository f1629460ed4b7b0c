// A game with a large crowd, for the test and the benchmark of saving one.

import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE } from "./driver.js";

/** Opens a level with this many creeps, and pauses once all are on the board. */
export async function gatherCrowd(tab, count) {
  const row = (_, y) => (y % 8 === 4 ? `S${".".repeat(254)}E` : ".".repeat(256));
  const map = JSON.stringify(Array.from({ length: 128 }, row));
  const group = `(creep: "walker", count: ${count}, every: ${(2 / count).toFixed(8)})`;
  const level = `(format: 1, name: "Crowd", map: ${map}, waves: [(groups: [${group}])])`;
  await tab.drop("crowd.ron", level);
  await tab.wait((state) => state.level === "Crowd");
  await tab.press("send");
  await tab.wait((state) => state.creeps === count);
  return tab.press("pause");
}

/** Waits until storage holds a recording of more than `least` bytes, and returns its size. */
export async function storedRecording(tab, least) {
  for (const began = Date.now(); Date.now() - began < PATIENCE;) {
    const size = await tab.page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("longway"));
      const files = await result(database.transaction("files").objectStore("files").getAll());
      database.close();
      return Math.max(0, ...files.map((bytes) => bytes.length));
    });
    if (size > least) return size;
    await sleep(100);
  }
  throw new Error("no large recording was stored");
}
