// Where browsers differ: blocked storage, old versions, Firefox's sockets and iOS's home screen.
// Chromium stands in for the others, with their ways put in before the page loads.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Linter } from "eslint";
import { OLDEST_BROWSERS } from "../site/browsers.js";
import { PHONE, openSite } from "./driver.js";
import { SITE, openHost } from "./static-host.js";

const SMALL = { viewport: { width: 960, height: 540 } };
const { Chrome, Firefox, Safari } = OLDEST_BROWSERS;
const VERSIONS = `Chrome ${Chrome}, Firefox ${Firefox}, Safari ${Safari} or later`;
const isGame = (name) => name.endsWith(".xz");
const isScript = (name) => /^game\/.*\.js$/.test(name);

let site;
before(async () => (site = await openSite()));
after(() => site.close());

/** `arrange` gets the host, and `inPage` runs before the page's own scripts. */
async function visit(t, { arrange, inPage, ...options } = {}) {
  const host = await openHost();
  t.after(() => host.close());
  arrange?.(host);
  const prepare = (page) => inPage && page.addInitScript(inPage);
  const tab = await site.visit(t, { device: SMALL, url: host.url, prepare, ...options });
  return { tab, host };
}

/** Serves the page with no scripts, and its modules for a test to import. */
function serveSources(host) {
  host.read = async (name) =>
    name === "index.html"
      ? (await readFile("site/index.html", "utf8")).replace(/<link.*>/g, "")
      : readFile(`site/${name}`);
}

function addHeaders(host, headers) {
  host.send = (response, body) => response.setHeaders(new Map(Object.entries(headers))).end(body);
}

/** A page with this policy has no origin and no storage, like a sandboxed frame. */
const SANDBOX = { "Content-Security-Policy": "sandbox allow-scripts" };

function refuseChannels() {
  globalThis.BroadcastChannel = function () {
    throw new DOMException("The operation is insecure.", "SecurityError");
  };
}

describe("blocked storage", () => {
  test("lets the game start and play, with a notice", async (t) => {
    const { tab } = await visit(t, {
      arrange: (host) => addHeaders(host, { ...SANDBOX, "Access-Control-Allow-Origin": "*" }),
      inPage: refuseChannels,
      query: "level=first-steps",
    });
    await tab.shows("does not allow storage");
    assert.equal((await tab.press("send")).wave, 1);
    assert.deepEqual(tab.errors, []);
  });

  test("does not fail a write that needs only IndexedDB", async (t) => {
    const { tab } = await visit(t, { arrange: serveSources, inPage: refuseChannels });
    const isWritten = await tab.page.evaluate(async () => {
      const { write } = await import("./storage.js");
      const writing = write(["key", null], [["key", new Uint8Array([1])]]);
      Object.defineProperty(globalThis, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
      return writing;
    });
    assert.equal(isWritten, true);
  });
});

describe("a failure to start", () => {
  /** Replaces the game with these bytes, whole and properly packed. */
  const serveGame = (bytes) => (host) => {
    const packed = execFileSync("xz", ["--check=crc32"], { input: bytes });
    const { read } = host;
    host.read = async (name) => {
      if (isGame(name)) return packed;
      const body = await read(name);
      if (name !== "index.html") return body;
      return String(body).replace(/data-bytes="\d+"/, `data-bytes="${packed.length}"`);
    };
  };
  const cases = {
    "a script that throws": {
      inPage: () => {
        globalThis.addEventListener = () => {
          throw new TypeError("it is refused");
        };
      },
      words: /could not start \(it is refused\)/,
    },
    "a script of the wrong type": {
      arrange(host) {
        host.send = (response, body, name) => {
          if (isScript(name)) response.setHeader("Content-Type", "text/plain");
          response.end(body);
        };
      },
      words: /could not start/,
    },
    "a game that does not compile": {
      arrange: serveGame(Buffer.alloc(1 << 20)),
      words: /could not start/,
    },
    "a lack of memory": {
      inPage: () => {
        WebAssembly.instantiate = () => Promise.reject(new RangeError("out of memory"));
      },
      words: /could not start/,
    },
    "a sandbox that may not fetch": {
      arrange: (host) => addHeaders(host, SANDBOX),
      words: /a tab of its own/,
    },
    "a page that is opened from disk": {
      url: pathToFileURL(`${SITE}/index.html`).href,
      words: /from disk/,
    },
  };
  for (const [name, { words, ...options }] of Object.entries(cases)) {
    test(`is not blamed on the connection: ${name}`, async (t) => {
      const { tab } = await visit(t, options);
      const failure = await tab.failure();
      assert.match(failure, words);
      assert.doesNotMatch(failure, /connection|downloaded/);
    });
  }

  test("is blamed on the download if the script is cut short or the game is damaged", async (t) => {
    for (const [isFaulty, spoil, words] of [
      [isScript, (body) => body.subarray(0, 5000), /downloaded\. Check your connection/],
      [isGame, (body) => body.fill(0, 5000), /damaged\)\. Check your connection/],
    ]) {
      const arrange = (host) => {
        host.send = (response, body, name) => response.end(isFaulty(name) ? spoil(body) : body);
      };
      const { tab } = await visit(t, { arrange });
      assert.match(await tab.failure(), words);
    }
  });
});

describe("a browser that is too old", () => {
  const lackType = (code) => `{
    const { validate } = WebAssembly;
    WebAssembly.validate = (bytes) => !bytes.includes(${code}) && validate(bytes);
  }`;
  const lacks = {
    WebAssembly: "delete window.WebAssembly",
    SIMD: lackType(0x7b),
    "reference types": lackType(0x6f),
    TransformStream: "delete window.TransformStream",
  };
  for (const [feature, inPage] of Object.entries(lacks)) {
    test(`is told so, and downloads nothing, if it lacks ${feature}`, async (t) => {
      const { tab, host } = await visit(t, { inPage });
      const failure = await tab.failure();
      assert.ok(failure.includes("too old") && failure.includes(VERSIONS), failure);
      await tab.page.waitForLoadState("networkidle");
      assert.ok(!host.sent.some(([name]) => isGame(name) || isScript(name)));
      assert.deepEqual(tab.errors, []);
    });
  }

  test("can parse the script that tells it so", () => {
    const [, first] = readFileSync(`${SITE}/index.html`, "utf8").match(/<script>(.*?)<\/script>/s);
    assert.ok(first.includes("too old"));
    const languageOptions = { ecmaVersion: 2015, sourceType: "script" };
    assert.deepEqual(new Linter().verify(first, { languageOptions }), []);
  });

  test("is told the versions that the manual gives", () => {
    assert.ok(readFileSync("../docs/web.md", "utf8").includes(VERSIONS));
  });
});

describe("a socket", () => {
  /**
   * A server under a path, which welcomes a socket that speaks. While `isUp` is false it cuts every
   * connection, and while `isHeld` is true it leaves requests unanswered.
   */
  async function openServer(t) {
    const state = { isUp: false, isHeld: false, sockets: 0, paths: new Set() };
    const server = createServer((request, response) => {
      state.paths.add(request.url);
      if (state.isHeld) server.emit("held", response);
      else if (state.isUp) response.end("{}");
      else response.destroy();
    });
    server.on("upgrade", (request, socket) => {
      state.sockets++;
      socket.on("error", () => {});
      if (!state.isUp) return socket.destroy();
      t.after(() => socket.destroy());
      const accept = createHash("sha1")
        .update(`${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
        .digest("base64");
      socket.write(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
          `Sec-WebSocket-Accept: ${accept}\r\n\r\n`,
      );
      socket.once("data", () => socket.write(Buffer.from("\x81\x07welcome", "latin1")));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close().closeAllConnections());
    const url = `ws://127.0.0.1:${server.address().port}/games/rooms/code?version=1`;
    return Object.assign(state, { url, events: server });
  }

  /** The page's clock moves only when a test adds to `now`. */
  async function openPage(t) {
    const { tab, host } = await visit(t, { arrange: serveSources });
    await tab.page.evaluate(async () => {
      globalThis.sockets = await import("./sockets.js");
      globalThis.now = 0;
      performance.now = () => globalThis.now;
    });
    return { page: tab.page, host };
  }

  /** Does what the game does each second: opens a socket, says hello, and returns what comes first. */
  function attempt(page, url) {
    return page.evaluate(async (url) => {
      const { open, send, receive, close } = globalThis.sockets;
      globalThis.now += 1000;
      const id = open(url, 10);
      send(id, new Uint8Array([1]));
      for (let polls = 0; polls < 3000; polls++) {
        const message = receive(id);
        if (message !== undefined) {
          close(id);
          return message;
        }
        await new Promise((later) => setTimeout(later, 10));
      }
      throw new Error("the socket neither answered nor closed");
    }, url);
  }

  /** The longest that Firefox holds a socket back after this many failures, in seconds. */
  const firefoxDelay = (failures) => Math.min(60, 0.4 * 1.5 ** (failures - 1));

  test("builds up little of Firefox's delay in an outage, and opens as soon as it ends", async (t) => {
    const server = await openServer(t);
    const { page } = await openPage(t);
    for (let second = 0; second < 30; second++) assert.equal(await attempt(page, server.url), null);
    assert.ok(firefoxDelay(server.sockets) < 3, `${server.sockets} sockets failed`);
    assert.deepEqual([...server.paths], ["/games/health"]);

    server.isUp = true;
    assert.equal(await attempt(page, server.url), "welcome");
    server.paths.clear();
    assert.equal(await attempt(page, server.url), "welcome");
    assert.equal(server.paths.size, 0, "no request is needed once a socket has opened");
  });

  test("opens in the end where requests are forbidden", async (t) => {
    const server = await openServer(t);
    const { page } = await openPage(t);
    await page.evaluate(() => {
      globalThis.fetch = () => Promise.reject(new TypeError("blocked"));
    });
    assert.equal(await attempt(page, server.url), null);
    server.isUp = true;
    const answers = [];
    for (let second = 0; second < 3; second++) answers.push(await attempt(page, server.url));
    assert.deepEqual(answers, [null, null, "welcome"]);
  });

  test("waits while only a proxy answers", async (t) => {
    const { page, host } = await openPage(t);
    host.send = (response) => response.writeHead(502).end();
    let sockets = 0;
    page.on("websocket", () => sockets++);
    const url = `${host.url.replace("http", "ws")}rooms/code`;
    for (let second = 0; second < 3; second++) assert.equal(await attempt(page, url), null);
    assert.equal(sockets, 1);
  });

  test("gives up its request when the game closes it", { timeout: 60_000 }, async (t) => {
    const server = await openServer(t);
    const { page } = await openPage(t);
    await attempt(page, server.url);
    server.isHeld = true;
    const [[response], id] = await Promise.all([
      once(server.events, "held"),
      page.evaluate((url) => globalThis.sockets.open(url, 10), server.url),
    ]);
    await Promise.all([
      once(response, "close"),
      page.evaluate((id) => globalThis.sockets.close(id), id),
    ]);
    assert.equal(server.sockets, 1);
  });

  test("closes if its address is malformed", async (t) => {
    const { page } = await openPage(t);
    assert.equal(await attempt(page, "ws://[/rooms/code"), null);
  });
});

describe("a home-screen app", () => {
  const standalone = () => (navigator.standalone = true);

  /** Loads the page again, and returns whether it has the notice. */
  async function showsNotice(page) {
    await page.reload();
    await page.evaluate(async () => (await import("./home-screen.js")).explainEmptyApp());
    return page.locator("#home-screen").isVisible();
  }

  test("says how to bring games from Safari, clear of the title's buttons", async (t) => {
    const device = { ...PHONE, deviceScaleFactor: 1 };
    const { tab } = await visit(t, { device, inPage: standalone });
    const { buttons } = await tab.frames();
    const notice = tab.page.locator("#home-screen");
    assert.match(await notice.innerText(), /Back up there and Restore here.*Saved games/);
    const bar = await notice.boundingBox();
    for (const [name, [, y, , height]] of Object.entries(buttons)) {
      assert.ok(y - height / 2 >= bar.y + bar.height, `the notice covers ${name}`);
    }
    await tab.press("saves");
    assert.ok(await notice.isHidden());
    await tab.wait((state) => "restore" in state.buttons && "back up" in state.buttons);
    assert.deepEqual(tab.errors, []);
  });

  test("says so until the notice is dismissed", async (t) => {
    const { tab } = await visit(t, { arrange: serveSources, inPage: standalone });
    assert.ok(await showsNotice(tab.page));
    assert.ok(await showsNotice(tab.page));
    await tab.page.getByRole("button", { name: "OK" }).click();
    assert.ok(await tab.page.locator("#home-screen").isHidden());
    assert.ok(!(await showsNotice(tab.page)));
  });

  test("says nothing once something is stored", async (t) => {
    const { tab } = await visit(t, { arrange: serveSources, inPage: standalone });
    await tab.page.evaluate(async () =>
      (await import("./storage.js")).write(null, [["key", new Uint8Array([1])]]),
    );
    assert.ok(!(await showsNotice(tab.page)));
  });

  test("says nothing in Safari itself", async (t) => {
    const inPage = () => (navigator.standalone = false);
    const { tab } = await visit(t, { arrange: serveSources, inPage });
    assert.ok(!(await showsNotice(tab.page)));
  });
});
