// The built site, in a real browser. `LONGWAY` names the native binary to compare it with.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, before, describe, test } from "node:test";
import { PHONE, openSite, slowFrames } from "./driver.js";

const native = process.env.LONGWAY;
const level = (name, creep) =>
  `(format: 1, name: "${name}", map: ["S...E"], waves: [(groups: [(creep: "${creep}", count: 1)])])`;
const solution = (id) => `../tests/solutions/${id}.replay.ron`;

/** Runs in the page. `png` is in base64. */
async function countColours(png) {
  const picture = await createImageBitmap(
    await (await fetch(`data:image/png;base64,${png}`)).blob(),
  );
  const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const { data } = pen.getImageData(0, 0, picture.width, picture.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

describe("the site", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("is played by touch on a phone", async (t) => {
    const tab = await site.visit(t, {
      device: PHONE,
      query: "level=01-first-steps",
      prepare: (page) => page.addInitScript(slowFrames),
    });
    await tab.press("gun");
    assert.deepEqual(
      await tab.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]),
      [1688, 780],
    );
    assert.deepEqual((await tab.hitBoard(9, 8)).towers, []);
    await tab.shows("route 25.0 → 25.8");
    assert.deepEqual((await tab.hitBoard(9, 8)).towers, [
      { name: "gun", at: [8, 7], level: 1, builder: 0 },
    ]);
    await tab.hitBoard(12, 4);
    assert.equal(
      (await tab.swipe([await tab.pixel(12, 4), await tab.pixel(12, 10)])).towers.length,
      5,
    );

    const fitted = await tab.wait();
    const zoomed = await tab.swipe(
      [
        [280, 200],
        [230, 200],
      ],
      [
        [380, 200],
        [430, 200],
      ],
    );
    assert.ok(Math.abs(zoomed.scale / fitted.scale - 2) < 0.01);
    const panned = await tab.swipe([
      [300, 150],
      [360, 180],
    ]);
    assert.deepEqual(
      panned.origin.map((at, axis) => Math.round(at - zoomed.origin[axis])),
      [60, 30],
    );
    assert.equal(panned.towers.length, 5);
    const pinched = await tab.swipe(
      [
        [150, 200],
        [300, 200],
      ],
      [
        [480, 200],
        [330, 200],
      ],
    );
    assert.equal(pinched.scale, fitted.scale);

    const { buttons } = await tab.hitBoard(9, 8);
    assert.ok("sell" in buttons);
    for (const [name, [, , width, height]] of Object.entries(buttons)) {
      assert.ok(Math.min(width, height) >= 44, `${name} is too small for a finger`);
    }
    await tab.press("upgrade");
    await tab.press("send");
    for (let i = 0; i < 3; i++) await tab.press("speed");
    await tab.wait((state) => state.wave > 1 && state.status.kills >= 8);
    assert.deepEqual(tab.errors, []);
  });

  test("draws a picture", async (t) => {
    const device = { viewport: { width: 640, height: 360 } };
    const tab = await site.visit(t, { device, query: "level=crossroads", isDrawn: true });
    await tab.frames();
    const png = (await tab.page.screenshot()).toString("base64");
    const colours = await tab.page.evaluate(countColours, png);
    assert.ok(colours > 500, `only ${colours} colours`);
    assert.deepEqual(tab.errors, []);
  });

  test("shows a raider's plan and how a tower would change it", async (t) => {
    const tab = await site.visit(t, { query: "level=market-day" });
    await tab.shows("It has no quicker way");
    await tab.press("gun");
    await tab.page.mouse.move(...(await tab.pixel(7, 5)));
    await tab.shows("in a new order");
    assert.deepEqual(tab.errors, []);
  });

  test("gives every replay the same result as the native build", async (t) => {
    const tab = await site.visit(t);
    await tab.wait();
    const ids = readdirSync("../tests/solutions").map((name) => name.replace(".replay.ron", ""));
    assert.ok(ids.length >= 12);
    for (const id of ids) {
      const files = [`../levels/${id}.ron`, solution(id)];
      const expected = execFileSync(native, ["sim", files[0], "--replay", files[1], "--json"]);
      const report = await tab.page.evaluate(
        async (texts) =>
          (await import(new URL(document.body.dataset.script, location))).simulate(...texts),
        files.map((file) => readFileSync(file, "utf8")),
      );
      assert.deepEqual(JSON.parse(report), JSON.parse(expected), id);
    }
  });

  test("shows a dropped level's mistakes as `check` does, and plays a picked one", async (t) => {
    const markup = "<img src=x onerror=alert(1)>";
    const cwd = mkdtempSync(`${tmpdir()}/longway-`);
    t.after(() => rmSync(cwd, { recursive: true }));
    writeFileSync(`${cwd}/broken.ron`, level("Broken", markup));
    writeFileSync(`${cwd}/mine.ron`, level(markup, "walker"));
    const expected = spawnSync(native, ["check", "broken.ron"], { cwd }).stderr.toString().trim();
    assert.match(expected, /unknown creep "<img/);

    const tab = await site.visit(t);
    await tab.drop("broken.ron", level("Broken", markup));
    await tab.shows(expected);
    await tab.press("close");
    const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("open")]);
    await chooser.setFiles(`${cwd}/mine.ron`);
    await tab.wait((state) => state.screen === "Playing" && state.level === markup);
    await tab.drop("other.ron", level("Dropped", "flyer"));
    await tab.wait((state) => state.level === "Dropped");
    assert.equal(await tab.page.locator("img").count(), 0);
    assert.deepEqual(tab.errors, []);
  });

  test("follows the window, keeps its own input, and pauses when hidden", async (t) => {
    const tab = await site.visit(t, { query: "level=crossroads" });
    await tab.wait((state) => state.level === "Crossroads");
    await tab.page.setViewportSize({ width: 1000, height: 600 });
    await tab.page.waitForFunction(() => document.querySelector("canvas").width === 1000);

    await tab.page.evaluate(() => {
      globalThis.blocked = {};
      for (const type of ["keydown", "contextmenu", "wheel"]) {
        addEventListener(
          type,
          (event) => (globalThis.blocked[event.key ?? type] = event.defaultPrevented),
        );
      }
    });
    await tab.page.mouse.click(300, 300, { button: "right" });
    await tab.page.mouse.wheel(0, -100);
    for (const key of ["n", "ArrowDown", "Control+z", "Control+r", "F5", "F12"])
      await tab.page.keyboard.press(key);
    await tab.wait((state) => state.wave === 1);
    const game = { contextmenu: true, wheel: true, n: true, ArrowDown: true, z: true };
    const browser = { Control: false, r: false, F5: false, F12: false };
    assert.deepEqual(await tab.page.evaluate(() => globalThis.blocked), { ...game, ...browser });

    // A tab under automation is never really hidden, so this does what a browser would: it holds
    // the frames back for as long as the page is hidden.
    const { status } = await tab.page.evaluate(async () => {
      const request = requestAnimationFrame;
      const frame = await new Promise((hold) => (globalThis.requestAnimationFrame = hold));
      const setHidden = (value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
      await new Promise((later) => setTimeout(later));
      setHidden(true);
      const last = JSON.parse(globalThis.longwayProbe);
      await new Promise((later) => setTimeout(later, 500));
      setHidden(false);
      globalThis.requestAnimationFrame = request;
      request(frame);
      return last;
    });
    const later = await tab.frames();
    assert.deepEqual([later.paused, later.status.tick], [true, status.tick]);
  });

  test("says so when the address names no level", async (t) => {
    const tab = await site.visit(t, { query: "level=02-crosroads" });
    const { texts } = await tab.shows("unknown level");
    assert.ok(texts.includes('unknown level "02-crosroads"; did you mean "02-crossroads"?'));
  });

  test("plays on with a notice when storage is forbidden", async (t) => {
    const forbid = () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("denied", "SecurityError");
      };
    };
    const tab = await site.visit(t, {
      query: "level=first-steps",
      prepare: (page) => page.addInitScript(forbid),
    });
    await tab.shows("does not allow storage");
    assert.equal((await tab.press("send")).wave, 1);
    assert.deepEqual(tab.errors, []);
  });

  test("explains a lack of WebGL2", async (t) => {
    const disable = () => (HTMLCanvasElement.prototype.getContext = () => null);
    const tab = await site.visit(t, { prepare: (page) => page.addInitScript(disable) });
    assert.match(await tab.failure(), /needs WebGL2/);
  });

  test("explains a lost graphics context", async (t) => {
    const tab = await site.visit(t);
    await tab.wait();
    await tab.page.$eval("canvas", (canvas) =>
      canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
    );
    assert.match(await tab.failure(), /graphics/);
  });

  test("explains a panic", async (t) => {
    const tab = await site.visit(t);
    await tab.wait();
    // The engine panics when it is started twice.
    await tab.page.evaluate(async () => {
      const game = await import(new URL(document.body.dataset.script, location));
      setTimeout(() => game.start());
    });
    assert.match(await tab.failure(), /crashed/);
    assert.match(tab.errors.join(), /panicked/);
  });
});
