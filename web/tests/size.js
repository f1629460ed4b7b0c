// The size of the download. Only the fully optimised site meets the limit, so `npm test` leaves this out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openSite } from "./driver.js";
import { awaitKeeping } from "./offline-cache.js";
import { openHost } from "./static-host.js";

test("a first visit takes at most 4.6 MB", async (t) => {
  const site = await openSite();
  const host = await openHost();
  try {
    const tab = await site.visit(t, { url: host.url });
    await awaitKeeping(tab, await tab.page.evaluate(() => document.body.dataset.version));
    assert.ok(host.sent.reduce((sum, [, bytes]) => sum + bytes, 0) <= 4_600_000, `${host.sent}`);
  } finally {
    host.close();
    await site.close();
  }
});
