// What the browser keeps of the site for offline play.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Waits until the browser keeps this version, and no other. */
export async function awaitKeeping(tab, version) {
  const kept = () =>
    tab.page.evaluate(async () => {
      await navigator.serviceWorker.ready;
      const hasPage = await caches.match(new URL(".", location.href));
      return hasPage ? (await caches.keys()).map((name) => name.split(" ").pop()).join() : "";
    });
  for (let tries = 0; (await kept()) !== version; tries++) {
    assert.ok(tries < 1000, `${version} was never kept`);
    await sleep(100);
  }
}
