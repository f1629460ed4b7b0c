// The daily maze in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { openSite } from "./driver.js";

const DATE = "2027-03-14";

/** Runs in the page. Sets its clock to noon on that day. */
function setDate(date) {
  const { now } = Date;
  const offset = Date.parse(`${date}T12:00:00Z`) - now();
  Date.now = () => now() + offset;
}

describe("the daily maze", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("has the native par, outlives a reload, and is shared as a result and a link", async (t) => {
    const prepare = (page) => page.addInitScript(setDate, DATE);
    const tab = await site.visit(t, { prepare });
    await tab.press("daily");
    await tab.wait((state) => "copy result" in state.buttons);
    for (let x = 4.5; (await tab.wait()).towers.length < 2; x++) {
      assert.ok(x < 12, "the row has no room for two walls");
      await tab.hitBoard(x, 5.5);
    }
    const { towers } = await tab.frames(10);

    await tab.page.reload();
    await tab.press("daily");
    await tab.wait((state) => "copy result" in state.buttons);
    assert.deepEqual((await tab.frames()).towers, towers);

    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    const clipboard = () => tab.page.evaluate(() => navigator.clipboard.readText());
    await tab.wait((state) => state.texts.some((text) => /par \d/.test(text)));
    await tab.press("copy result");
    await tab.shows("against a par of");
    const [, date, par] = (await clipboard()).match(/maze, (\S+): .* par of (\d+\.\d)/);
    assert.equal(date, DATE);
    const native = execFileSync(process.env.LONGWAY, ["daily", "--date", date, "--json"]);
    assert.equal(par, JSON.parse(native).par.toFixed(1));

    await tab.press("link");
    await tab.shows("Link copied");
    const { hash } = new URL(await clipboard());
    assert.deepEqual(tab.errors, []);
    await tab.page.close();
    const friend = await site.visit(t, { query: hash, prepare });
    await friend.wait((state) => state.screen === "Playing" && state.towers.length === 2);
    assert.deepEqual(friend.errors, []);
  });
});
