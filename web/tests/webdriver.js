// Drives Firefox and WebKitGTK in real windows, through WebDriver. Playwright takes only its own builds of them.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE } from "./driver.js";
import { openScreen, start } from "./native.js";

const BROWSERS = {
  Firefox: () => ({
    driver: "geckodriver",
    "moz:firefoxOptions": {
      binary: execFileSync("sh", ["-c", "command -v firefox-esr"], { encoding: "utf8" }).trim(),
      // Firefox turns WebGL off for software rendering.
      prefs: { "webgl.force-enabled": true },
    },
  }),
  WebKit: () => ({ driver: "WebKitWebDriver" }),
};

export const BROWSER_NAMES = Object.keys(BROWSERS);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

export async function openBrowser(test, name) {
  const { driver, ...alwaysMatch } = BROWSERS[name]();
  const port = await freePort();
  const browser = new Browser(`http://127.0.0.1:${port}`);
  // The browser quits before its driver and its screen are stopped.
  test.after(() => browser.command("DELETE", "").catch(() => {}));
  browser.display = await openScreen(test);
  start(test, driver, [`--port=${port}`], { DISPLAY: browser.display, WAYLAND_DISPLAY: "" });
  await browser.until("the driver", () => browser.command("GET", "/status").catch(() => false));
  const { sessionId } = await browser.command("POST", "/session", {
    capabilities: { alwaysMatch },
  });
  browser.url += `/session/${sessionId}`;
  await browser.command("POST", "/window/rect", { width: 1100, height: 700 });
  await browser.command("POST", "/timeouts", { script: PATIENCE });
  return browser;
}

class Browser {
  constructor(url) {
    this.url = url;
  }

  async command(method, path, body) {
    const response = await fetch(this.url + path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  goTo(url) {
    return this.command("POST", "/url", { url });
  }

  evaluate(run, ...args) {
    // Firefox would otherwise run it with globals and modules of its own.
    const script = `return window.eval(${JSON.stringify(`(${run})`)})(...arguments)`;
    return this.command("POST", "/execute/sync", { script, args });
  }

  async until(what, look) {
    for (const began = Date.now(); Date.now() - began < PATIENCE; await sleep(50)) {
      const found = await look();
      if (found) return found;
    }
    throw new Error(`gave up waiting for ${what}, among: ${this.texts}`);
  }

  wait(reached = () => true) {
    return this.until(reached, async () => {
      const [json, failure] = await this.evaluate(() => [
        document.getElementById("cover").hidden && window.longwayProbe,
        document.querySelector("[data-failed] [role=alert]")?.textContent,
      ]);
      if (failure) throw new Error(failure);
      const state = json && JSON.parse(json);
      this.texts = state?.texts;
      return state && Object.keys(state.buttons).length > 0 && reached(state) && state;
    });
  }

  async frames() {
    const { frame } = await this.wait();
    return this.wait((state) => state.frame > frame + 3 && !state.settling);
  }

  shows(text) {
    return this.wait((state) => state.texts.some((shown) => shown.includes(text)));
  }

  async mouse(...actions) {
    await this.command("POST", "/actions", {
      actions: [{ type: "pointer", id: "mouse", actions }],
    });
    return this.frames();
  }

  async hit([x, y]) {
    await this.mouse({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
    return this.mouse({ type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 });
  }

  async press(button) {
    await this.wait((state) => button in state.buttons);
    return this.hit((await this.frames()).buttons[button]);
  }

  async hitBoard(x, y) {
    const { origin, scale } = await this.wait();
    return this.hit([origin[0] + x * scale, origin[1] + y * scale]);
  }

  async chooseFile(path) {
    const query = { using: "css selector", value: "input[type=file]" };
    const [picker] = Object.values(await this.command("POST", "/element", query));
    await this.command("POST", `/element/${picker}/value`, { text: path });
  }

  /** What another program on the same screen would paste. */
  clipboard() {
    return execFileSync("xclip", ["-out", "-selection", "clipboard", "-display", this.display], {
      encoding: "utf8",
    });
  }

  async screenshot() {
    return Buffer.from(await this.command("GET", "/screenshot"), "base64");
  }
}
