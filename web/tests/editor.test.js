// Making and sharing a level in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { openSite, slowFrames } from "./driver.js";

async function drag(tab, from, to) {
  await tab.page.mouse.move(...(await tab.pixel(...from)));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...(await tab.pixel(...to)));
  await tab.page.mouse.up();
  return tab.frames();
}

async function download(tab) {
  const [name, path] = await tab.download("save");
  return [name, readFileSync(path, "utf8")];
}

describe("the editor", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("makes a scripted level that outlives its tab and is played from a link", async (t) => {
    const tab = await site.visit(t, { prepare: (page) => page.addInitScript(slowFrames) });
    await tab.pressAll("editor", "line");
    await drag(tab, [10.5, 0.5], [10.5, 11.5]);
    await tab.press("objective");
    await tab.hitBoard(3.5, 2.5);
    await tab.press("door");
    await tab.hitBoard(10.5, 7.5);
    await tab.pressAll("Waves", "wave 1", "group 1: creep", "pick raider", "Level", "name");
    await tab.page.keyboard.press("Control+a");
    await tab.page.keyboard.type("Side <b>Door");
    const { text } = await tab.wait((state) => state.text.includes('"Side <b>Door"'));
    await tab.shows("proved shortest");
    await tab.frames(10);

    await tab.page.reload();
    await tab.pressAll("editor", "restore 0");
    assert.deepEqual(await download(tab), ["side-b-door.ron", text]);

    const byHand = `// Für Ayşe\r\n${text.replace("count: 10", "count: 1 /* enough */")}`;
    await tab.drop("mine.ron", byHand);
    await tab.wait((state) => state.text === byHand);
    assert.deepEqual(await download(tab), ["mine.ron", byHand]);
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.press("link");
    await tab.shows("Link copied");
    const { hash } = new URL(await tab.page.evaluate(() => navigator.clipboard.readText()));
    assert.deepEqual(tab.errors, []);
    await tab.page.close();

    const friend = await site.visit(t, { query: hash });
    await friend.wait((state) => state.screen === "Playing" && state.level === "Side <b>Door");
    await friend.pressAll("speed 8", "send");
    await friend.wait((state) => state.routes[0] === 23);
    await friend.shows("Victory");
    await friend.page.keyboard.press("F2");
    await friend.wait((state) => state.screen === "Editor" && state.text === byHand);
    await friend.page.evaluate((cut) => (location.hash = cut), hash.slice(0, -9));
    await friend.shows("damaged or cut short");
    assert.deepEqual(friend.errors, []);
  });

  test("passes on a pack as a link, and keeps it in My levels with its stars", async (t) => {
    const level = (name) =>
      `(format: 1, name: "${name}", map: ["S.E"], waves: [(groups: [(creep: "dart", count: 1)])],
        rules: (creeps: [(name: "dart", like: "runner", lives: 0)]))`;
    const tab = await site.visit(t);
    await tab.wait();
    await tab.drop(
      "pair.ron",
      `Pack(format: 1, name: "Pair", levels: [${level("One")}, ${level("Two")}])`,
    );
    await tab.wait((state) => state.screen === "Playing" && state.level === "One");
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.pressAll("menu", "title", "my levels", "link 0");
    await tab.shows("Link copied");
    const { hash } = new URL(await tab.page.evaluate(() => navigator.clipboard.readText()));
    await tab.page.close();

    const friend = await site.visit(t, { query: hash });
    await friend.shows("1 dart");
    await friend.pressAll("speed 8", "send", "next");
    await friend.wait((state) => state.level === "Two");
    await friend.frames(10);
    await friend.page.close();

    const later = await friend.another();
    await later.press("my levels");
    await later.shows("A pack of 2 levels");
    await later.shows("best 2000");
    assert.deepEqual([...tab.errors, ...friend.errors, ...later.errors], []);
  });

  test("leaves the link in the address bar when there is no clipboard", async (t) => {
    const prepare = (page) => page.addInitScript(() => delete Navigator.prototype.clipboard);
    const tab = await site.visit(t, { prepare });
    await tab.pressAll("editor", "link");
    await tab.shows("address bar");
    assert.match(tab.page.url(), /#level=[\w-]+$/);
  });

  test("imports a dropped picture, and lets its palette be changed", async (t) => {
    const tab = await site.visit(t);
    const bytes = await tab.page.evaluate(async () => {
      const canvas = new OffscreenCanvas(200, 140);
      const pen = canvas.getContext("2d");
      pen.fillStyle = "#808080";
      pen.fillRect(0, 0, 200, 140);
      ["S..#....", "...#.##.", ".#.#..#.", ".#....#.", "..##...."].forEach((row, y) =>
        [...row].forEach((glyph, x) => {
          pen.fillStyle = { ".": "white", "#": "black", S: "red" }[glyph];
          pen.fillRect(13 + 21 * x, 17 + 21 * y, 20, 20);
        }),
      );
      const blob = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 });
      return [...new Uint8Array(await blob.arrayBuffer())];
    });
    await tab.drop("cave.jpg", bytes);
    await tab.shows("the map has no exit");
    await tab.wait((state) => state.text.includes('"S..#....",\n        "...#.##.",'));
    await tab.pressAll("colour 2", "pick mud", "exit");
    await tab.hitBoard(7.5, 4.5);
    await tab.wait((state) => state.text.includes('"..~~...E"'));
    await tab.shows("Ready to play");
    assert.deepEqual(tab.errors, []);
  });
});
