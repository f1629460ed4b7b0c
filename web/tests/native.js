// The native game: its server, and its window on a virtual screen with a real pointer.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { PATIENCE } from "./driver.js";
import { SITE } from "./static-host.js";

const program = process.env.LONGWAY;

/** Starts a program for the length of a test. */
export function start(test, command, words, env = {}) {
  const child = spawn(command, words, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  test.after(() => child.kill("SIGKILL"));
  return child;
}

async function firstLine(child) {
  const [line] = await once(createInterface(child.stdout), "line");
  return line;
}

export async function serve(test, listen = "127.0.0.1:0") {
  const child = start(test, program, ["serve", "--listen", listen, "--site", SITE]);
  return { url: JSON.parse(await firstLine(child)).url, kill: () => child.kill("SIGKILL") };
}

/** Returns the name of a new virtual display. */
export async function openScreen(test) {
  const screen = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(" ");
  return `:${await firstLine(start(test, "Xvfb", screen))}`;
}

export async function openWindow(test, words) {
  const display = await openScreen(test);
  const home = mkdtempSync(join(tmpdir(), "longway-"));
  const window = new Window(display, join(home, "probe.json"));
  start(test, program, words, {
    DISPLAY: display,
    WAYLAND_DISPLAY: "",
    WINIT_X11_SCALE_FACTOR: "1",
    // Mesa's software renderer then fills no pixels.
    LP_NO_RAST: "true",
    HOME: home,
    XDG_DATA_HOME: home,
    XDG_RUNTIME_DIR: home,
    LONGWAY_PROBE: window.probe,
  });
  test.after(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  await window.wait();
  await window.input("search --sync --name ^Longway$ windowmove 0 0 windowfocus --sync");
  return window;
}

class Window {
  constructor(display, probe) {
    this.display = display;
    this.probe = probe;
  }

  async wait(reached = () => true) {
    let state;
    for (const began = Date.now(); Date.now() - began < PATIENCE; await sleep(20)) {
      try {
        state = JSON.parse(readFileSync(this.probe, "utf8"));
      } catch {
        // The game has yet to write the file, or is half-way through.
        continue;
      }
      if (Object.keys(state.buttons).length && reached(state)) return state;
    }
    throw new Error(`gave up waiting for ${reached}: ${JSON.stringify(state)}`);
  }

  shows(text) {
    return this.wait((state) => state.texts.some((shown) => shown.includes(text)));
  }

  async input(commands) {
    execFileSync("xdotool", commands.split(" "), {
      env: { ...process.env, DISPLAY: this.display },
    });
    const { frame } = await this.wait();
    return this.wait((state) => state.frame > frame + 3 && !state.settling);
  }

  async hit([x, y]) {
    await this.input(`mousemove ${Math.round(x)} ${Math.round(y)}`);
    return this.input("click 1");
  }

  async press(button) {
    return this.hit((await this.wait((state) => button in state.buttons)).buttons[button]);
  }

  async hitBoard(x, y) {
    const { origin, scale } = await this.wait();
    return this.hit([origin[0] + x * scale, origin[1] + y * scale]);
  }
}
