// Nothing is lost to a tab that is closed or reloaded, even in the frame in which it happens.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { openSite } from "./driver.js";

const native = process.env.LONGWAY;
const device = { viewport: { width: 960, height: 540 } };

/**
 * Ends the page in the very frame in which `reached` holds of the game. That frame lasts until the
 * page has begun to go, and no other follows, as on the slowest phone.
 */
async function endAt(tab, how, reached, act) {
  await tab.page.evaluate(
    ([how, reached]) => {
      let json = globalThis.longwayProbe;
      Object.defineProperty(globalThis, "longwayProbe", {
        get: () => json,
        set(latest) {
          json = latest;
          if (!eval(reached)(JSON.parse(json))) return;
          globalThis.requestAnimationFrame = () => 0;
          queueMicrotask(() => {
            if (how === "reload") location.reload();
            console.info("last frame");
            for (const began = Date.now(); Date.now() - began < 1500;);
          });
        },
      });
    },
    [how, String(reached)],
  );
  const isLast = (message) => message.text() === "last frame";
  const ending =
    how === "reload"
      ? tab.page.waitForEvent("load")
      : tab.page.waitForEvent("console", isLast).then(() => tab.page.close());
  await Promise.all([ending, act().catch(() => {})]);
}

/** A backup with one saved game, which is half a second from winning the first level. */
function nearlyWon() {
  const play = [
    "sim",
    "../levels/01-first-steps.ron",
    "--replay",
    "../tests/solutions/01-first-steps.replay.ron",
    "--json",
  ];
  const { tick, score } = JSON.parse(execFileSync(native, play));
  const words = [...play, "--ticks", String(tick - 30), "--save", "/dev/stdout"];
  const output = execFileSync("sh", ["-c", '"$@" 2>/dev/null | cat', "sh", native, ...words]);
  const label = `(format: 1, name: "First Steps", difficulty: Normal, wave: 8, lives: 20, score: 0, outcome: running, saved_at: 1)`;
  const files = {
    "shelf/1.ron": btoa(label),
    "games/1/game.replay.ron": output.toString("base64"),
  };
  return { score, backup: `Backup(format: 1, files: ${JSON.stringify(files)})` };
}

describe("a page that ends", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("an order outlives a reload or a closed tab in its very frame, and a link offers the game", async (t) => {
    const tab = await site.visit(t, { device, query: "level=crossroads" });
    const build = async (x) => {
      await tab.press("gun");
      const spot = await tab.pixel(x, 4);
      await tab.page.mouse.move(...spot);
      await tab.frames(1);
      return () => tab.page.mouse.click(...spot);
    };
    await endAt(tab, "reload", (state) => state.towers.length === 1, await build(10));
    assert.equal((await tab.press("continue")).towers.length, 1);
    await endAt(tab, "close", (state) => state.towers.length === 2, await build(14));

    const next = await tab.another({ query: "level=crossroads" });
    assert.equal((await next.press("continue")).towers.length, 2);
    const { buttons } = await next.pressAll("menu", "title", "saves");
    assert.ok("game 0" in buttons && !("game 1" in buttons));
    assert.doesNotMatch(next.page.url(), /level=/);
    assert.deepEqual([...tab.errors, ...next.errors], []);
  });

  test("an order in a tab that another has overtaken outlives its very frame too", async (t) => {
    const a = await site.visit(t, { device, query: "level=crossroads" });
    await a.pressAll("pause", "wall");
    await a.hitBoard(9.5, 3.5);
    const b = await a.another({ query: "level=crossroads" });
    await b.pressAll("continue", "wall");
    await b.hitBoard(11.5, 3.5);
    await b.page.close();
    const spot = await a.pixel(13.5, 3.5);
    await a.page.mouse.move(...spot);
    await a.frames(10);
    const hasTwo = (state) => state.towers.length === 2;
    await endAt(a, "close", hasTwo, () => a.page.mouse.click(...spot));

    const next = await a.another();
    await next.press("saves");
    await next.wait((state) => "game 1" in state.buttons);
    assert.deepEqual((await next.press("game 0")).towers[1].at, [13, 3]);
  });

  test("a win outlives a tab closed in its very frame, and another tab learns of it", async (t) => {
    const { score, backup } = nearlyWon();
    const a = await site.visit(t, { device });
    await a.pressAll("play", "crossroads", "send", "menu", "title");
    await a.drop("backup.ron", backup);
    await a.shows("Restored 1 saved game");
    const b = await a.another();
    await b.press("play");
    await a.pressAll("saves", "game 1");
    await endAt(
      a,
      "close",
      (state) => state.status.outcome === "won",
      () => a.page.keyboard.press("Space"),
    );
    await b.shows(`best ${score}`);
    await b.press("back");
    await b.shows("Continue: Crossroads");
    assert.deepEqual([...a.errors, ...b.errors], []);
  });
});
