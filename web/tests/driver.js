// Drives the built site in Chromium with real input.

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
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

/** Chromium heeds only the last list of disabled features, so this one repeats Playwright's. */
const PLAYWRIGHT_DISABLED_FEATURES = [
  "AcceptCHFrame",
  "AutoDeElevate",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "DialMediaRouteProvider",
  "GlobalMediaControls",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "OptimizationHints",
  "PaintHolding",
  "RenderDocument",
  "ThirdPartyStoragePartitioning",
  "Translate",
];

/** These spare Chromium work that no test looks at. */
const TEST_FLAGS = [
  // Each window would load two pages for the popups of its address bar.
  `--disable-features=${PLAYWRIGHT_DISABLED_FEATURES},WebUIOmniboxPopup,WebUIOmniboxAimPopup`,
  // Compositing on an emulated GPU costs more than compositing in software.
  "--disable-gpu-compositing",
  // A tab lives for seconds, so only its hottest WebAssembly is worth optimising.
  "--js-flags=--wasm-tiering-budget=200000000",
];

/** Runs in the page. The game makes all its usual calls, but those that fill pixels do nothing. */
export function skipDrawing() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of Object.keys(prototype)) {
    if (/^(draw(Arrays|Elements|Range)|clear$|clearBuffer|blitFramebuffer)/.test(name))
      prototype[name] = () => {};
  }
}

/** Runs in the page. Gives it ten frames a second, as on a slow phone, so that several inputs share a frame. */
export function slowFrames() {
  const length = 100;
  globalThis.requestAnimationFrame = (draw) =>
    setTimeout(() => draw(performance.now()), length - (performance.now() % length));
  globalThis.cancelAnimationFrame = (id) => clearTimeout(id);
}

/** Runs in the page. `lastStorageFrame` is the latest frame in which IndexedDB was at work. */
function watchStorage() {
  let pending = 0;
  let endedAt = 0;
  const currentFrame = () => JSON.parse(globalThis.longwayProbe ?? "{}").frame ?? 0;
  const watch = (prototype, method, endings) => {
    const original = prototype[method];
    prototype[method] = function (...rest) {
      const work = original.apply(this, rest);
      pending++;
      for (const ending of endings) {
        work.addEventListener(ending, () => {
          pending--;
          endedAt = currentFrame();
        });
      }
      return work;
    };
  };
  watch(IDBFactory.prototype, "open", ["success", "error"]);
  watch(IDBDatabase.prototype, "transaction", ["complete", "abort"]);
  Object.defineProperty(globalThis, "lastStorageFrame", {
    get: () => (pending ? currentFrame() : endedAt),
  });
}

/** A benchmark passes no `flags`, to measure Chromium as players have it. */
export async function openSite({ flags = TEST_FLAGS } = {}) {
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
    ...flags,
  ];
  const browsers = new Map();

  return {
    /**
     * Opens a tab for the length of a test. `prepare` gets the page before it loads. Software rendering costs
     * many times more than the game itself, so the canvas stays blank unless `isDrawn` is set.
     */
    async visit(test, { query = "", device = DESKTOP, prepare, url = host.url, isDrawn } = {}) {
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
      await context.addInitScript(watchStorage);
      if (!isDrawn) await context.addInitScript(skipDrawing);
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

  /** Frames are uneven, so every step waits for a state and never for a time. */
  async wait(reached = () => true) {
    // A tab that is behind another gets only one frame a second.
    if (this.page.context().pages().length > 1) await this.page.bringToFront();
    let state;
    for (const began = Date.now(); Date.now() - began < PATIENCE;) {
      const [json, lastStorageFrame, failure] = await this.page.evaluate(() => [
        document.getElementById("cover").hidden && globalThis.longwayProbe,
        globalThis.lastStorageFrame,
        document.querySelector("[data-failed] [role=alert]")?.textContent,
      ]);
      if (failure) throw new Error(`${failure}\n${this.errors.join("\n")}`);
      state = json && { ...JSON.parse(json), lastStorageFrame };
      if (state && Object.keys(state.buttons).length && reached(state)) return state;
      await sleep(20);
    }
    throw new Error(`gave up waiting for ${reached}: ${JSON.stringify(state)}`);
  }

  /** Storage may take any number of frames to answer, so the count starts again whenever it is used. */
  async frames(count = 3) {
    const { frame } = await this.wait();
    return this.wait(
      (state) => state.frame > Math.max(frame, state.lastStorageFrame) + count && !state.settling,
    );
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
      const now = await this.wait(
        (state) =>
          button in state.buttons &&
          state.frame > Math.max(before.frame, state.lastStorageFrame + 2),
      );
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
   * for it, since the click's way from here may take longer than any double click. It also lasts longer than
   * the game's guard against double clicks, as a slow phone's frame may.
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
    await sleep(500);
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
