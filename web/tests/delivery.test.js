// How the site reaches a player: a bad connection, a second visit and an update.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { after, before, describe, test } from "node:test";
import { openSite } from "./driver.js";
import { awaitKeeping } from "./offline-cache.js";
import { serve } from "./native.js";
import { SITE, openHost } from "./static-host.js";

const SMALL = { viewport: { width: 960, height: 540 } };
const PAGE = readFileSync(`${SITE}/index.html`, "utf8");
const [, VERSION] = PAGE.match(/data-version="(\w+)"/);
const isGame = (name) => name.endsWith(".xz");
const isScript = (name) => /^game\/.*\.js$/.test(name);

/** Puts a version on the host whose game and script have new names, and takes the old ones away. */
function update(host) {
  const { read } = host;
  host.read = async (name) => {
    if (name === "index.html")
      return PAGE.replaceAll("game/longway-", "game/next-").replace(VERSION, "updated");
    if (name.startsWith("game/longway-")) throw new Error("it is gone");
    return read(name.replace("game/next-", "game/longway-"));
  };
}

describe("the site's delivery", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  async function visit(t, arrange = () => {}, options = {}) {
    const host = await openHost();
    t.after(() => host.close());
    arrange(host);
    return [await site.visit(t, { device: SMALL, url: host.url, ...options }), host];
  }

  test("holds none of the builder's folders, and has the notices", () => {
    const files = readdirSync(`${SITE}/game`).map((name) => `game/${name}`);
    const packed = `${SITE}/${files.find(isGame)}`;
    const game = execFileSync("xz", ["--decompress", "--stdout", packed], { maxBuffer: Infinity });
    const script = readFileSync(`${SITE}/${files.find(isScript)}`);
    const notices = readFileSync(`${SITE}/notices.txt`, "utf8");
    assert.ok(game.includes("cargo/registry/"));
    for (const file of [game, script, notices, PAGE]) {
      for (const folder of [`${homedir()}/`, `${resolve("..")}/`])
        assert.ok(!file.includes(folder), folder);
    }
    for (const words of [
      "Bitstream",
      "bevy_ecs 0.",
      "egui 0.",
      "Apache License",
      "Igalia",
      "WHATWG",
    ])
      assert.ok(notices.includes(words), words);
  });

  test("is downloaded only once, can be installed, and plays offline", async (t) => {
    const [tab, host] = await visit(t);
    await awaitKeeping(tab, VERSION);
    assert.equal(host.sent.filter(([name]) => isGame(name)).length, 1);
    const devtools = await tab.page.context().newCDPSession(tab.page);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );

    await tab.page.close();
    host.sent = [];
    const second = await tab.another();
    await second.wait();
    assert.deepEqual(
      host.sent.filter(([name]) => name.startsWith("game/")),
      [],
    );

    await second.page.close();
    host.close();
    const offline = await tab.another({ query: "level=crossroads" });
    assert.equal((await offline.press("send")).wave, 1);
  });

  test("brings an update whole, and leaves a running game alone", async (t) => {
    const [playing, host] = await visit(t, undefined, { query: "level=crossroads" });
    await playing.press("pause");
    await awaitKeeping(playing, VERSION);
    await playing.page.evaluate(() => (globalThis.isUndisturbed = true));
    update(host);

    const { send } = host;
    host.send = (response, body, name) =>
      send(response, isGame(name) ? body?.subarray(0, 1000) : body);
    const tab = await playing.another();
    assert.match(await tab.failure(), /only a part of it came/);
    await tab.page.getByText("Play the version that you have").click();
    await tab.page.waitForSelector(`[data-version="${VERSION}"]`);
    await tab.wait();

    host.send = send;
    await tab.page.reload();
    await awaitKeeping(tab, "updated");
    host.close();
    await tab.page.reload();
    await tab.wait();
    assert.equal(await tab.page.evaluate(() => document.body.dataset.version), "updated");
    await tab.page.close();
    assert.equal((await playing.press("send")).wave, 1);
    assert.ok(await playing.page.evaluate(() => globalThis.isUndisturbed));
  });

  test(
    "explains each kind of failed download, and asks for the file again",
    { timeout: 600_000 },
    async (t) => {
      const damaged = (body) =>
        Buffer.concat([body.subarray(0, 5000), Buffer.alloc(body.length - 5000)]);
      for (const [isFaulty, fail, words] of [
        [
          isGame,
          (response, body) => response.write(body.subarray(0, 5000), () => response.destroy()),
          /downloaded\./,
        ],
        [isGame, (response) => response.writeHead(404).end(), /answered 404/],
        [isGame, (response, body) => response.end(damaged(body)), /damaged/],
        [isScript, (response) => response.destroy(), /downloaded\./],
        [isScript, (response, body) => response.end(body.subarray(0, 5000)), /downloaded\./],
      ]) {
        const [tab, host] = await visit(t, (host) => {
          host.send = (response, body, name) => {
            if (name.startsWith("game/"))
              response.setHeader("Cache-Control", "max-age=9999, immutable");
            return isFaulty(name) ? fail(response, body) : response.end(body);
          };
        });
        assert.match(await tab.failure(), words);
        assert.ok(await tab.page.getByText("Play the version").isHidden());

        // What came may be in the browser's cache for good.
        const asked = new Promise((resolve) => {
          host.send = (response, body, name) => (isFaulty(name) ? resolve() : response.end(body));
        });
        await tab.page.getByRole("button", { name: "Try again" }).click({ noWaitAfter: true });
        await asked;
        await tab.page.close();
      }
    },
  );

  test("shows progress, tells of a stall, and starts when tried again", async (t) => {
    const stall = (host) => {
      host.send = (response, body, name) =>
        isGame(name)
          ? response.write(body.subarray(0, Math.ceil(body.length / 2)))
          : response.end(body);
    };
    const [tab, host] = await visit(t, stall, { prepare: (page) => page.clock.install() });
    await tab.page.getByText("Loading, 50%").waitFor();
    await tab.page.clock.fastForward(20_000);
    assert.match(await tab.failure(), /has stalled/);
    host.send = (response, body) => response.end(body);
    await tab.page.getByRole("button", { name: "Try again" }).click();
    await tab.wait();
  });

  test("from `serve`, names the whole address of its picture", async (t) => {
    const { url } = await serve(t);
    const [, picture] = (await (await fetch(url)).text()).match(/"og:image" content="(.*?)"/);
    assert.equal(picture, `${url}/preview.jpg`);
    assert.equal((await fetch(picture)).headers.get("content-type"), "image/jpeg");
  });
});
