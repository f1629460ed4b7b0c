// Saves, sound and crowds in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { openSite } from "./driver.js";

const native = process.env.LONGWAY;

describe("a game in the browser", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("continues a game after a reload, rewinds it, and exports what `sim` agrees with", async (t) => {
    const tab = await site.visit(t, { device: { viewport: { width: 960, height: 540 } } });
    for (const button of ["play", "crossroads", "gun"]) await tab.press(button);
    await tab.hitBoard(5, 12);
    await tab.press("send");
    await tab.wait((state) => state.creeps > 1);
    for (const button of ["send", "pause", "menu"]) await tab.press(button);
    const left = await tab.frames(10);

    await tab.page.reload();
    await tab.press("continue");
    const found = await tab.wait((state) => state.screen === "Playing");
    for (const key of ["status", "towers", "creeps", "wave"])
      assert.deepEqual(found[key], left[key]);

    await tab.press("menu");
    const [name, replay] = await tab.download("export");
    const ticks = String(left.status.tick);
    const words = ["sim", "../levels/02-crossroads.ron", "--replay", replay, "--ticks", ticks];
    const { gold, creeps } = JSON.parse(execFileSync(native, [...words, "--json"]));
    assert.deepEqual([gold, creeps], [left.status.gold, left.creeps]);

    for (const button of ["rewind", "wave 1"]) await tab.press(button);
    await tab.wait((state) => state.wave === 0 && state.towers.length === 1);
    await tab.drop(name.replace(/\.ron$/, " (1).ron"), readFileSync(replay, "utf8"));
    await tab.wait((state) => state.watching && state.wave === 2);
    assert.deepEqual(tab.errors, []);
  });

  test("is silent until the first gesture, and then has music and effects", async (t) => {
    const listen = () => {
      globalThis.played = [];
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (when) {
        const isHeard = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.02);
        if (isHeard) globalThis.played.push(when ? "music" : "effect");
        start.call(this, when);
      };
    };
    const prepare = (page) => page.addInitScript(listen);
    const tab = await site.visit(t, { query: "level=crossroads", prepare });
    const played = () => tab.page.evaluate(() => globalThis.played);
    await tab.frames(60);
    assert.deepEqual(await played(), []);
    await tab.press("gun");
    await tab.hitBoard(5, 12);
    await tab.page.waitForFunction(() => new Set(globalThis.played).size === 2);
    assert.deepEqual(tab.errors, []);
  });

  test("draws the stress scene with no more calls than a small board", async (t) => {
    const count = () => {
      globalThis.calls = 0;
      for (const kind of ["Arrays", "Elements", "ArraysInstanced", "ElementsInstanced"]) {
        const draw = WebGL2RenderingContext.prototype[`draw${kind}`];
        WebGL2RenderingContext.prototype[`draw${kind}`] = function (...rest) {
          globalThis.calls++;
          draw.apply(this, rest);
        };
      }
    };
    const prepare = (page) => page.addInitScript(count);
    const tab = await site.visit(t, { query: "level=sandbox", prepare });
    const callsInAFrame = async () => {
      await tab.page.mouse.move(2, 2);
      await tab.frames();
      return tab.page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        globalThis.calls = 0;
        await new Promise(requestAnimationFrame);
        return globalThis.calls;
      });
    };
    await tab.press("send");
    const few = await callsInAFrame();
    await tab.press("stress 100000");
    await tab.press("speed 8");
    await tab.wait((state) => state.creeps > 12_000 && state.towers.length === 500);
    await tab.shows("planner");
    const many = await callsInAFrame();
    assert.ok(many > 0 && many <= few, `${many} against ${few}`);
    assert.equal((await tab.press("pause")).paused, true);
    assert.deepEqual(tab.errors, []);
  });
});
