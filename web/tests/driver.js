// Drives the built site in Chromium with real input.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { openHost } from "./static-host.js";

export const PATIENCE = Number(process.env.LONGWAY_PATIENCE ?? 240_000);

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = {
  viewport: { width: 844, height: 390 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export async function openSite() {
  const host = await openHost();
  const executablePath = execFileSync("sh", [
    "-c",
    "command -v chromium || command -v chromium-browser",
  ])
    .toString()
    .trim();
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  const browsers = new Map();

  return {
    /** Opens a tab for the length of a test. `prepare` gets the page before it loads. */
    async visit(test, { query = "", device = DESKTOP, prepare, url = host.url } = {}) {
      // An emulated density does not reach the canvas's size in device pixels, so it must be real.
      const density = device.deviceScaleFactor ?? 1;
      if (!browsers.has(density)) {
        browsers.set(
          density,
          await chromium.launch({
            executablePath,
            args: [...args, `--force-device-scale-factor=${density}`],
          }),
        );
      }
      const context = await browsers.get(density).newContext(device);
      test.after(() => context.close());
      context.setDefaultTimeout(PATIENCE);
      return openTab(context, url, device.hasTouch, { query, prepare });
    },
    async close() {
      await Promise.all([...browsers.values()].map((browser) => browser.close()));
      host.close();
    },
  };
}

async function openTab(context, url, touch, { query = "", prepare } = {}) {
  const tab = new Tab(await context.newPage(), touch);
  tab.another = (options) => openTab(context, url, touch, options);
  await prepare?.(tab.page);
  await tab.page.goto(`${url}?probe&${query}`);
  return tab;
}

/** `another(options)` opens a second tab of the same browser, even once this one is closed. */
class Tab {
  errors = [];

  constructor(page, touch) {
    this.page = page;
    this.touch = touch;
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
  }

  /** Software rendering is slow and uneven, so every step waits for a state and never for a time. */
  async wait(reached = () => true) {
    let state;
    for (const began = Date.now(); Date.now() - began < PATIENCE;) {
      const [json, failure] = await this.page.evaluate(() => [
        document.getElementById("cover").hidden && globalThis.longwayProbe,
        document.querySelector("[data-failed] [role=alert]")?.textContent,
      ]);
      if (failure) throw new Error(`${failure}\n${this.errors.join("\n")}`);
      state = json && JSON.parse(json);
      if (state && Object.keys(state.buttons).length && reached(state)) return state;
      await this.page.waitForTimeout(20);
    }
    throw new Error(`gave up waiting for ${reached}: ${JSON.stringify(state)}`);
  }

  async frames(count = 3) {
    const { frame } = await this.wait();
    return this.wait((state) => state.frame > frame + count && !state.settling);
  }

  shows(text) {
    return this.wait((state) => state.texts.some((shown) => shown.includes(text)));
  }

  async pixel(x, y) {
    const { origin, scale } = await this.wait();
    return [origin[0] + x * scale, origin[1] + y * scale];
  }

  async hit([x, y]) {
    if (this.touch) {
      await this.page.touchscreen.tap(x, y);
    } else {
      await this.page.mouse.move(x, y);
      await this.frames(1);
      await this.page.mouse.click(x, y);
    }
    return this.frames();
  }

  /** A dialog takes a frame or two to find its size, so this waits until the button keeps still. */
  async find(button) {
    for (let before = await this.wait((state) => (button in state.buttons)); ;) {
      const now = await this.wait((state) => button in state.buttons && state.frame > before.frame);
      if (String(now.buttons[button]) === String(before.buttons[button]))
        return now.buttons[button];
      before = now;
    }
  }

  async press(button) {
    return this.hit(await this.find(button));
  }

  async pressAll(...buttons) {
    for (const button of buttons) await this.press(button);
    return this.wait();
  }

  /**
   * The second click comes in the frame after the first has changed what is under the pointer. That frame waits
   * for it, since the click's way from here may take longer than any double click.
   */
  async doubleClick(button) {
    const [x, y] = await this.find(button);
    const click = () =>
      this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
    if (!this.touch) await this.page.mouse.move(x, y);
    await this.frames(1);
    await this.page.evaluate((name) => {
      const request = requestAnimationFrame;
      globalThis.requestAnimationFrame = (draw) =>
        request((time) => {
          if (name in JSON.parse(globalThis.longwayProbe).buttons) return draw(time);
          globalThis.requestAnimationFrame = request;
          globalThis.heldFrame = () => draw(performance.now());
        });
    }, button);
    await click();
    await this.page.waitForFunction(() => globalThis.heldFrame, null, { polling: 20 });
    const isUnderPointer = ([across, down, width, height]) =>
      Math.abs(x - across) < width / 2 && Math.abs(y - down) < height / 2;
    const { buttons } = await this.wait();
    if (!Object.values(buttons).some(isUnderPointer))
      throw new Error(`a second click on ${button} has nothing to land on`);
    await click();
    await this.page.evaluate(() => {
      globalThis.heldFrame();
      delete globalThis.heldFrame;
    });
    return this.frames();
  }

  /** Presses a button that downloads a file, and returns its name and path. */
  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return [file.suggestedFilename(), await file.path()];
  }

  async hitBoard(x, y) {
    return this.hit(await this.pixel(x, y));
  }

  /** Each stroke is one finger's [from, to], in pixels. */
  async swipe(...strokes) {
    const session = await this.page.context().newCDPSession(this.page);
    const at = (share) =>
      strokes.map(([a, b], id) => ({
        id,
        x: a[0] + (b[0] - a[0]) * share,
        y: a[1] + (b[1] - a[1]) * share,
      }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return this.frames();
  }

  /** `content` is text, or an array of bytes. */
  async drop(name, content) {
    await this.wait();
    await this.page.evaluate(
      ([name, content]) => {
        const part = Array.isArray(content) ? new Uint8Array(content) : content;
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([part], name));
        document
          .querySelector("canvas")
          .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, content],
    );
  }

  failure() {
    return this.page.locator("[role=alert]").innerText();
  }
}
