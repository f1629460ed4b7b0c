// Nothing is lost: to a cancelled download, to a full disk or to a slip of the finger.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { PHONE, openSite } from "./driver.js";
import { gatherCrowd, storedRecording } from "./large-game.js";

const device = { viewport: { width: 960, height: 540 } };

describe("what the browser keeps", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("a draft outlives a cancelled download and a double click, in its own encoding", async (t) => {
    const tab = await site.visit(t, { device });
    const text = `\ufeff(format: 1, name: "Für", map: ["S...E", "....."], waves: [])`;
    await tab.press("editor");
    await tab.drop("a.ron", [...Buffer.from(text, "utf16le")]);
    await tab.wait((state) => state.level === "Für");
    await tab.hitBoard(0.5, 1.5);
    tab.page.once("download", (download) => download.cancel());
    const { texts } = await tab.press("save");
    assert.ok(texts.some((shown) => shown.includes("draft stays")));

    await tab.page.reload();
    await tab.press("editor");
    await tab.pressAll("discard 0", "keep it", "restore 0");
    const [, path] = await tab.download("save");
    assert.equal(readFileSync(path, "utf16le"), text.replace('"....."', '"#...."'));
    const { buttons } = await tab.pressAll("new", "drafts", "discard 0", "discard it");
    assert.ok(!("drafts" in buttons));
  });

  test("a game that a full disk refuses is shown as unsaved, and saved when there is room", async (t) => {
    const spy = () => {
      const { persist } = StorageManager.prototype;
      StorageManager.prototype.persist = function () {
        globalThis.hasAskedToPersist = true;
        return persist.call(this);
      };
    };
    const tab = await site.visit(t, { device, prepare: (page) => page.addInitScript(spy) });
    await tab.wait();
    const tools = await tab.page.context().newCDPSession(tab.page);
    const { origin } = new URL(tab.page.url());
    await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    await tab.pressAll("play", "crossroads", "send");
    await tab.shows("storage is full");
    await tab.pressAll("menu", "title", "saves");
    await tab.shows("not saved");
    await tools.send("Storage.overrideQuotaForOrigin", { origin });
    await tab.shows("just now");
    assert.ok(await tab.page.evaluate(() => globalThis.hasAskedToPersist));

    await tab.page.reload();
    assert.equal((await tab.press("continue")).wave, 1);
    await tab.drop("native.ron", readFileSync("../tests/samples/backup-1.backup.ron", "utf8"));
    await tab.shows("Restored 1 saved game and 1 draft");
  });

  test("a large crowd is packed between frames, and opens again", async (t) => {
    const countPauses = () => {
      const wait = setTimeout;
      globalThis.pauses = 0;
      globalThis.setTimeout = (...parameters) => {
        if (parameters.length === 1) globalThis.pauses++;
        return wait(...parameters);
      };
    };
    const tab = await site.visit(t, { device, prepare: (page) => page.addInitScript(countPauses) });
    const { status } = await gatherCrowd(tab, 20_000);
    await tab.page.evaluate(() => (globalThis.pauses = 0));
    await tab.press("menu");
    await storedRecording(tab, 500_000);
    assert.ok(await tab.page.evaluate(() => globalThis.pauses > 1));
    await tab.page.reload();
    const resumed = await tab.press("continue");
    assert.deepEqual([resumed.creeps, resumed.status], [20_000, status]);
    assert.deepEqual(tab.errors, []);
  });

  test("a phone pauses when it is turned upright, ignores a double tap, and takes a rewind back", async (t) => {
    const tab = await site.visit(t, { device: PHONE, query: "level=crossroads" });
    await tab.press("send");
    const { width, height } = PHONE.viewport;
    await tab.page.setViewportSize({ width: height, height: width });
    await tab.wait((state) => state.paused);
    await tab.page.setViewportSize({ width, height });
    await tab.frames();
    const { status } = await tab.pressAll("send", "send", "menu");

    // One of the keys comes up under the finger.
    const { buttons, texts } = await tab.doubleClick("settings");
    assert.ok("music" in buttons && !texts.some((shown) => shown.includes("Press the new key")));
    assert.equal((await tab.pressAll("close", "rewind")).wave, 3);
    assert.equal((await tab.press("wave 2")).wave, 1);
    await tab.pressAll("menu", "rewind", "undo rewind 0");
    assert.deepEqual((await tab.wait((state) => state.wave === 3)).status, status);
    assert.deepEqual((await tab.pressAll("menu", "watch", "my game")).status, status);
    const saves = await tab.pressAll("menu", "watch", "take over", "menu", "title", "saves");
    assert.ok("game 0" in saves.buttons && !("game 1" in saves.buttons));
    assert.deepEqual(tab.errors, []);
  });
});
