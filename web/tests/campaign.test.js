// The first level, played to its end in a real browser with slow frames.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { openSite, slowFrames } from "./driver.js";

const SMALL = { viewport: { width: 960, height: 540 } };
const slowDown = (page) => page.addInitScript(slowFrames);

/** Wins the first level with real clicks: a ring of guns, then upgrades as the gold comes. */
async function winFirstLevel(tab) {
  const guns = [6, 8, 10]
    .flatMap((y) => [9, 12, 15].map((x) => [x, y]))
    .filter(([x, y]) => x === 9 || y !== 8);
  await tab.press("gun");
  for (const spot of guns) await tab.page.mouse.click(...(await tab.pixel(...spot)));
  await tab.page.keyboard.press("Escape");
  await tab.press("send");
  for (let i = 0; i < 3; i++) await tab.page.keyboard.press("+");
  for (;;) {
    const { status, towers } = await tab.frames(0);
    if (status.outcome !== "running") break;
    const [weakest] = towers.sort((a, b) => a.level - b.level);
    await tab.page.mouse.move(...(await tab.pixel(weakest.at[0] + 1, weakest.at[1] + 1)));
    await tab.page.keyboard.press("u");
  }
  return tab.shows("Victory");
}

describe("the first level", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("is played from the menu to victory by mouse, and remembers it", async (t) => {
    const tab = await site.visit(t, { device: SMALL, prepare: slowDown });
    await tab.press("play");
    await tab.press("first-steps");
    const { status } = await winFirstLevel(tab);
    await tab.page.reload();
    await tab.press("play");
    await tab.shows(`best ${status.score}`);
    assert.deepEqual(tab.errors, []);
  });

  test("gives a notice when storage is full", async (t) => {
    const fill = () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    };
    const tab = await site.visit(t, {
      device: SMALL,
      query: "level=first-steps",
      prepare: (page) => Promise.all([page.addInitScript(fill), slowDown(page)]),
    });
    await winFirstLevel(tab);
    await tab.shows("storage is full");
    assert.equal((await tab.press("next")).level, "Crossroads");
  });
});
