// Two tabs of one browser, which share its storage.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { openSite } from "./driver.js";

const native = process.env.LONGWAY;
const device = { viewport: { width: 960, height: 540 } };

describe("two tabs", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("lose none of each other's games, settings or drafts", async (t) => {
    const a = await site.visit(t, { device });
    const b = await a.another();
    await a.pressAll("settings", "effects");
    await b.pressAll("play", "hard", "back");
    await a.pressAll("close", "play", "crossroads", "pause", "wall");
    assert.equal((await a.hitBoard(9.5, 3.5)).status.difficulty, "Hard");
    await b.press("continue");
    await a.hitBoard(11.5, 3.5);
    await b.press("pause");
    await b.shows("separate saved game");
    for (const tab of [a, b]) await tab.pressAll("menu", "title", "saves");
    await b.pressAll("delete 0", "delete");
    await a.wait((state) => !("game 1" in state.buttons));
    assert.equal((await a.press("game 0")).towers.length, 2);

    await a.pressAll("menu", "title", "editor");
    await a.hitBoard(0.5, 0.5);
    await b.pressAll("close", "editor", "restore 0");
    // The first tab still has that work open, and so stores its own copy again.
    await b.wait((state) => "drafts" in state.buttons);
    const { text } = await b.hitBoard(1.5, 0.5);
    const { buttons } = await a.pressAll("new", "drafts");
    assert.ok("restore 1" in buttons && !("restore 2" in buttons));
    assert.equal((await a.press("restore 0")).text, text);

    await b.pressAll("back", "saves");
    const [, backup] = await b.download("back up");
    assert.match(String(execFileSync(native, ["check", backup])), /a backup with 1 saved game/);
    const settings = atob(readFileSync(backup, "utf8").match(/"settings.ron": "(.*)"/)[1]);
    assert.match(settings, /difficulty: Hard/);
    assert.match(settings, /effects: 50/);
    assert.deepEqual([...a.errors, ...b.errors], []);
  });
});
