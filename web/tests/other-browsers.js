// The smoke test, in Firefox and WebKit. It leaves a screenshot from each in the folder for temporary files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { logGestures } from "./gesture-log.js";
import { openHost } from "./static-host.js";
import { BROWSER_NAMES, openBrowser } from "./webdriver.js";

for (const name of BROWSER_NAMES) {
  test(name, async (t) => {
    const host = await openHost();
    t.after(() => host.close());
    const browser = await openBrowser(t, name);
    await browser.goTo(`${host.url}?probe`);

    await t.test("loads, builds, plays a wave, saves, and continues after a reload", async () => {
      for (const button of ["play", "crossroads", "gun"]) await browser.press(button);
      for (const x of [3, 6, 9]) await browser.hitBoard(x, 12);
      await browser.wait((state) => state.towers.length === 3);
      await browser.press("send");
      await browser.wait((state) => state.status.kills > 0);
      await browser.press("pause");
      writeFileSync(join(tmpdir(), `longway-${name}.png`), await browser.screenshot());
      const left = await browser.press("menu");

      await browser.command("POST", "/refresh", {});
      await browser.press("continue");
      const found = await browser.wait((state) => state.screen === "Playing");
      for (const key of ["status", "towers", "creeps", "wave"])
        assert.deepEqual(found[key], left[key]);
    });

    await t.test("opens a file and copies its link, each within the click", async () => {
      await browser.goTo(`${host.url}?probe&again`);
      await browser.evaluate(logGestures);
      await browser.press("open");
      assert.deepEqual(await browser.evaluate(() => window.gestureLog.splice(0)), [
        "picker in click",
      ]);
      await browser.chooseFile(resolve("../assets/title.ron"));
      await browser.wait((state) => state.screen === "Playing");
      await browser.evaluate(() => window.gestureLog.splice(0));
      for (const button of ["menu", "link"]) await browser.press(button);
      await browser.shows("Link copied");
      assert.deepEqual(await browser.evaluate(() => window.gestureLog), ["clipboard in click"]);
      assert.ok(browser.clipboard().startsWith(`${host.url}#level=`));
    });

    await t.test("gives every solution the same result as the native build", async () => {
      for (const solution of readdirSync("../tests/solutions")) {
        const files = [
          `../levels/${solution.replace(".replay", "")}`,
          `../tests/solutions/${solution}`,
        ];
        const words = ["sim", files[0], "--replay", files[1], "--json"];
        const report = await browser.evaluate(
          async (...texts) =>
            (await import(new URL(document.body.dataset.script, location))).simulate(...texts),
          ...files.map((file) => readFileSync(file, "utf8")),
        );
        assert.deepEqual(
          JSON.parse(report),
          JSON.parse(execFileSync(process.env.LONGWAY, words)),
          solution,
        );
      }
    });

    await t.test("plays offline", async () => {
      host.close();
      await browser.goTo(`${host.url}?probe&level=first-steps`);
      assert.equal((await browser.press("send")).wave, 1);
    });
  });
}
