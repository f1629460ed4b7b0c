// The game among a browser's own ways: gestures, a phone's keyboard, full screen, Back and rest.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { PHONE, openSite } from "./driver.js";
import { logGestures } from "./gesture-log.js";

const SMALL = { viewport: { width: 960, height: 540 } };
const prepare = (page) => page.addInitScript(logGestures);
const gestures = (tab) => tab.page.evaluate(() => globalThis.gestureLog.splice(0));

describe("the page", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("opens the picker and claims the clipboard once, within the click or the key", async (t) => {
    const tab = await site.visit(t, { device: SMALL, prepare });
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    tab.page.on("filechooser", () => {});
    await tab.pressAll(
      "open",
      "saves",
      "restore",
      "close",
      "my levels",
      "open",
      "close",
      "editor",
      "open",
    );
    assert.deepEqual(await gestures(tab), Array(4).fill("picker in click"));

    await tab.press("link");
    await tab.shows("Link copied");
    assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /#level=/);
    // A Russian keyboard has ы and щ for S and O.
    const blocked = await tab.page.$eval("canvas", (canvas) =>
      [
        ["ы", "KeyS"],
        ["щ", "KeyO"],
        ["к", "KeyR"],
      ].map(
        ([key, code]) =>
          !canvas.dispatchEvent(
            new KeyboardEvent("keydown", { key, code, ctrlKey: true, cancelable: true }),
          ),
      ),
    );
    assert.deepEqual(blocked, [true, true, false]);
    assert.deepEqual(await gestures(tab), ["clipboard in click", "picker in keydown"]);

    // A link that is opened in this tab adds an entry of its own to the history.
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    await tab.page.evaluate((hash) => (location.hash = hash), new URL(link).hash);
    await tab.wait((state) => state.screen === "Playing" && !state.settling);
    await tab.page.evaluate(() => history.back());
    await tab.wait((state) => "resume" in state.buttons);
    assert.deepEqual(tab.errors, []);
  });

  test("lets a phone type a name, and draws it in any script", async (t) => {
    const tab = await site.visit(t, { device: PHONE, prepare });
    await tab.pressAll("together", "name");
    assert.deepEqual(await gestures(tab), ["keyboard in click"]);
    const field = tab.page.locator("#typing input");
    await tab.page.keyboard.insertText("Anx");
    await tab.page.keyboard.press("Backspace");
    await tab.page.keyboard.insertText("n 小明さくら민수");
    await tab.page.getByText("Done").tap();
    await tab.frames(10);
    assert.equal((await tab.wait()).boxes, "");

    await tab.page.reload();
    await tab.pressAll("together", "name");
    assert.equal(await field.inputValue(), "Ann 小明さくら민수");
    await tab.page.getByText("Done").tap();
    await tab.pressAll("link");
    await tab.page.keyboard.insertText("no link");
    await tab.page.keyboard.press("Enter");
    await tab.shows("not a link");
    assert.ok(await field.isHidden());

    await tab.pressAll("close", "editor", "lives");
    await tab.page.keyboard.insertText("7");
    await tab.page.getByText("Done").tap();
    await tab.wait((state) => state.text.includes("lives: 7,"));
    await tab.press("author");
    await tab.page.evaluate(() => history.back());
    await field.waitFor({ state: "hidden" });
    await tab.frames();
    assert.equal((await tab.wait()).screen, "Editor");
    assert.deepEqual(tab.errors, []);
  });

  test("keeps the setting when the browser leaves full screen", async (t) => {
    const tab = await site.visit(t, { device: SMALL });
    const isFull = () => document.fullscreenElement !== null;
    await tab.pressAll("settings", "full screen");
    await tab.page.waitForFunction(isFull);
    // This is what Esc does, which automation cannot send to the browser itself.
    await tab.page.evaluate(() => document.exitFullscreen());
    await tab.press("close");
    assert.equal(await tab.page.evaluate(isFull), false);

    await tab.page.reload();
    await tab.press("settings");
    await tab.page.waitForFunction(isFull);
    await tab.page.evaluate(() => document.exitFullscreen());
    await tab.frames();
    await tab.press("full screen");
    await tab.page.waitForFunction(isFull);
  });

  test("answers Back with the menu, rests under it, and leaves on the next Back", async (t) => {
    const count = () => {
      globalThis.draws = 0;
      for (const name of ["drawElements", "drawElementsInstanced"]) {
        const draw = WebGL2RenderingContext.prototype[name];
        WebGL2RenderingContext.prototype[name] = function (...rest) {
          globalThis.draws++;
          draw.apply(this, rest);
        };
      }
    };
    const tab = await site.visit(t, {
      device: SMALL,
      query: "level=crossroads",
      prepare: (page) => page.addInitScript(count),
    });
    await tab.press("gun");
    await tab.hitBoard(5, 12);
    await tab.press("send");
    await tab.page.evaluate(() => history.back());
    const held = await tab.wait((state) => "resume" in state.buttons);
    assert.deepEqual([held.level, held.towers.length], ["Crossroads", 1]);

    const draws = () => tab.page.evaluate(() => globalThis.draws);
    for (let tries = 0, before = 0; before !== (await draws()); tries++) {
      assert.ok(tries < 30, "it never stopped drawing");
      before = await draws();
      await tab.frames(8);
    }
    assert.ok((await draws()) > 0);

    await tab.page.evaluate(() => history.back());
    await tab.page.waitForURL("about:blank");
    await tab.page.goForward();
    await tab.wait((state) => "continue" in state.buttons || "resume" in state.buttons);
  });
});
