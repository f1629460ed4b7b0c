// `./dev bench browser`: what the built-in expert of a match adds to a frame in Chromium.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSite } from "../tests/driver.js";
import { median, report } from "./figures.js";

const ARENA = "../levels/versus/4-the-vault.ron";
const TICKS = 60 * 60;
const site = await openSite({ flags: [] });

/** Runs in the page. `frameLengths` gets how long each frame keeps the page busy. */
function timeFrames() {
  const request = requestAnimationFrame;
  globalThis.frameLengths = [];
  globalThis.requestAnimationFrame = (draw) =>
    request((time) => {
      const began = performance.now();
      draw(time);
      globalThis.frameLengths.push(performance.now() - began);
    });
}

/** A minute of frames, from the middle of a match between a regular and an expert. */
async function timeMatch(name, replay, buttons) {
  const tab = await site.visit(
    { after() {} },
    { prepare: (page) => page.addInitScript(timeFrames) },
  );
  await tab.drop("match.replay.ron", replay);
  await tab.wait((state) => state.watching && !state.texts.some((text) => text.includes("/ …")));
  await tab.press("timeline");
  await tab.wait((state) => state.status.tick > TICKS && !state.texts.join().includes("Seeking"));
  let state = await tab.pressAll(...buttons);
  if (state.paused) state = await tab.press("pause");
  state = await tab.wait((now) => now.status.tick > state.status.tick + 60);
  await tab.page.evaluate(() => (globalThis.frameLengths = []));
  await tab.wait((now) => now.status.tick > state.status.tick + TICKS || now.hash);
  const frames = await tab.page.evaluate(() => globalThis.frameLengths);
  console.log(`${name}, over ${frames.length} frames`);
  report("  the median frame", median(frames));
  report("  the longest frame", Math.max(...frames));
  await tab.page.context().close();
}

const folder = mkdtempSync(join(tmpdir(), "longway-"));
try {
  const file = join(folder, "match.replay.ron");
  execFileSync(process.env.LONGWAY, ["duel", ARENA, "--players", "regular,expert", "--save", file]);
  const replay = readFileSync(file, "utf8");
  await timeMatch("a match's replay, in which nobody thinks", replay, []);
  await timeMatch("the same match, taken over against the expert", replay, ["take over"]);
} finally {
  rmSync(folder, { recursive: true });
  await site.close();
}
