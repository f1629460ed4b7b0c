// Playing together, from a real browser and a real window.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { openSite } from "./driver.js";
import { openWindow, serve } from "./native.js";
import { openPlainTab } from "./plain-tab.js";

const SMALL = { viewport: { width: 960, height: 540 } };
const isPlaying = (state) => state.room?.connected && state.screen === "Playing" && !state.dialog;

/** Runs in the page. Returns the text of every stored file. */
async function readStorage() {
  const answer = (request) =>
    new Promise((done) => (request.onsuccess = () => done(request.result)));
  const [{ name }] = await indexedDB.databases();
  const database = await answer(indexedDB.open(name));
  const [store] = database.objectStoreNames;
  const files = await answer(database.transaction(store).objectStore(store).getAll());
  return files.map((bytes) => new TextDecoder().decode(bytes)).join();
}

describe("a room", () => {
  let site;
  before(async () => (site = await openSite()));
  after(() => site.close());

  test("is played to its end by a browser and a native window, through a reload", async (t) => {
    const server = await serve(t);
    const tab = await site.visit(t, { device: SMALL, url: `${server.url}/` });
    await tab.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.pressAll("together", "name");
    await tab.page.keyboard.type("<b>Ann");
    await tab.pressAll("pick level", "crossroads", "copy link");
    await tab.shows("Copied");
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.match(link, new RegExp(`^${server.url}/#room=[0-9a-z]{16}$`));

    const window = await openWindow(t, ["play", link]);
    await window.wait(isPlaying);
    await tab.shows("Player 2");
    await tab.pressAll("close", "gun");
    await tab.hitBoard(5, 12);
    await window.shows("● <b>Ann");
    await window.press("gun");
    await window.hitBoard(20, 4);
    await window.input("key g");
    await tab.wait((state) => state.room.pings === 1 && state.room.pointers === 1);

    await tab.page.reload();
    const back = await tab.wait(isPlaying);
    assert.deepEqual(
      [back.room.seat, back.room.members, back.towers.map((tower) => tower.builder)],
      [0, ["<b>Ann", "Player 2"], [0, 1]],
    );
    await window.input("key n n n n n n");
    const [ours, theirs] = await Promise.all([tab.shows("Defeat"), window.shows("Defeat")]);
    assert.equal(ours.hash, theirs.hash);
    assert.deepEqual(tab.errors, []);
  });

  test("is a match between a browser and a native window", async (t) => {
    const server = await serve(t);
    const tab = await site.visit(t, { device: SMALL, url: `${server.url}/` });
    await tab.pressAll("versus", "friends");
    const { room } = await tab.wait((state) => state.room?.lobby);
    const window = await openWindow(t, ["play", room.invite]);
    await window.wait((state) => state.room?.lobby && "ready" in state.buttons && !state.settling);
    await tab.shows("Player 2");
    await tab.pressAll("built-in 2");
    await window.shows("Novice");
    await window.press("ready");
    await tab.press("ready");
    await Promise.all([tab.wait(isPlaying), window.wait(isPlaying)]);

    await window.press("gun");
    await window.hitBoard(20, 4);
    await window.shows("on every payday");
    await window.press("send swarm");
    await tab.wait((state) => state.match.sent[1] === 1 && state.creeps > 0);
    const theirs = await tab.press("swap");
    assert.deepEqual([theirs.side, theirs.towers.map((tower) => tower.builder)], [1, [1]]);
    await tab.pressAll("menu", "concede", "give up");
    const [lost, won] = await Promise.all([tab.shows("Defeat"), window.shows("Victory")]);
    assert.equal(lost.hash, won.hash);
    assert.deepEqual([lost.room.resyncs, won.room.resyncs, tab.errors], [0, 0, []]);
  });

  test("opens from a static host, says how to get a server, and outlasts one that dies", async (t) => {
    const server = await serve(t);
    const tab = await site.visit(t, { device: SMALL, query: "level=crossroads" });
    await tab.pressAll("menu", "together", "open room");
    await tab.shows("No Longway server was found");
    await tab.shows("longway serve");
    await tab.press("server");
    await tab.page.keyboard.type(server.url);
    await tab.pressAll("open room", "copy link", "close", "gun");
    const { room } = await tab.hitBoard(5, 12);
    assert.ok(room.invite.includes("/games/longway/#room=") && room.invite.includes(server.url));
    assert.ok(tab.page.url().endsWith(room.invite.slice(room.invite.indexOf("#"))));
    await tab.wait((state) => state.towers.length === 1);
    await tab.page.reload();
    assert.equal((await tab.wait(isPlaying)).room.host, true, "a host who is alone keeps the room");

    server.kill();
    await tab.shows("Connection lost");
    await serve(t, new URL(server.url).host);
    await tab.shows("That room is not open");
    await tab.frames();
    await tab.press("reopen");
    const again = await tab.wait((state) => state.room?.connected);
    assert.deepEqual([again.room.invite, again.towers.length], [room.invite, 1]);
  });

  test("is opened again after a reload while its server is down", async (t) => {
    const server = await serve(t);
    const tab = await site.visit(t, { device: SMALL, query: "level=crossroads" });
    await tab.pressAll("menu", "together", "server");
    await tab.page.keyboard.type(server.url);
    await tab.pressAll("open room", "close", "gun");
    await tab.hitBoard(5, 12);
    const { room } = await tab.wait((state) => state.towers.length === 1);

    server.kill();
    await tab.page.reload();
    await tab.shows("You are out of the room");
    await serve(t, new URL(server.url).host);
    await tab.press("reopen");
    const again = await tab.wait((state) => state.room?.connected);
    assert.deepEqual([again.room.invite, again.towers.length], [room.invite, 1]);
  });

  test("keeps a guest whose tab is hidden, and is saved there", async (t) => {
    const server = await serve(t);
    const host = await site.visit(t, { device: SMALL, url: `${server.url}/` });
    const { room } = await host.pressAll("together", "pick level", "crossroads", "close", "gun");
    const guest = await openPlainTab(t, host, room.invite.replace("#", "?probe#"));
    await guest.wait(isPlaying);
    await guest.hide();

    await host.hitBoard(5, 12);
    await guest.wait((state) => state.towers.length === 1 && isPlaying(state));
    await guest.until(readStorage, (files) => files.includes("Place(tower:"));
    assert.ok(await guest.evaluate(() => document.hidden));
  });
});
