// A tab that Playwright does not drive. It keeps its own tabs visible for ever, and this one can really be hidden.

import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE, skipDrawing } from "./driver.js";

/** Opens `url` in the browser of `other`, with storage of its own. */
export async function openPlainTab(test, other, url) {
  const browser = await other.page.context().browser().newBrowserCDPSession();
  const open = async (address) => {
    const { targetId } = await browser.send("Target.createTarget", { url: address });
    test.after(() => browser.send("Target.closeTarget", { targetId }));
    return targetId;
  };
  const { sessionId } = await browser.send("Target.attachToTarget", { targetId: await open(url) });

  async function evaluate(work) {
    const answer = new Promise((done) => browser.once("Target.receivedMessageFromTarget", done));
    const params = { expression: `(${work})()`, awaitPromise: true, returnByValue: true };
    const message = JSON.stringify({ id: 1, method: "Runtime.evaluate", params });
    await browser.send("Target.sendMessageToTarget", { sessionId, message });
    return JSON.parse((await answer).message).result?.result.value;
  }

  async function until(work, reached) {
    let value;
    for (const began = Date.now(); Date.now() - began < PATIENCE; await sleep(100)) {
      value = await evaluate(work);
      if (value && reached(value)) return;
    }
    throw new Error(`gave up waiting for ${reached}: ${JSON.stringify(value)}`);
  }

  await until(() => location.href !== "about:blank", Boolean);
  await evaluate(skipDrawing);
  return {
    evaluate,
    until,
    wait: (reached) => until(() => JSON.parse(globalThis.longwayProbe ?? null), reached),
    async hide() {
      await open("about:blank");
      await until(() => document.hidden, Boolean);
    },
  };
}
