// The expert in a real browser, where it works in slices between frames.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { PHONE, openSite } from "./driver.js";

describe("the expert", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("gives a hint by touch, which is built and is remembered after a reload", async (t) => {
    const tab = await site.visit(t, { device: PHONE });
    await tab.pressAll("play", "crossroads", "hint");
    const { hinted_towers: hinted } = await tab.shows("With these");
    await tab.press("build hint");
    const { towers, hinted_towers: left } = await tab.wait((state) => state.towers.length > 0);
    const places = (cells) => [...new Set(cells.map(String))].sort();
    assert.deepEqual(places([...towers.map((tower) => tower.at), ...left]), places(hinted));

    await tab.page.reload();
    await tab.press("continue");
    await tab.wait((state) => state.replay.includes("Hint") && state.towers.length > 0);
    assert.deepEqual(tab.errors, []);
  });
});
