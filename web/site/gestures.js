// Does within a click or a key what Safari allows at no other time. `src/platform/hotspot.rs` is the other half.

import { claimClipboard } from "./clipboard.js";
import { pickFileEarly } from "./files.js";
import { commandLetter } from "./input.js";
import { startTyping, stopTyping } from "./typing.js";

/**
 * @typedef {{ kind: "pick_file" | "copy" } | ({ kind: "type" } & import("./typing.js").Field)} Gesture
 * @typedef {Gesture & { edges: number[], has_focus: boolean }} Hotspot
 */

/** A press that moves further than this, in pixels, is a drag to the game. */
const SLOP = 6;

const canvas = /** @type {HTMLElement} */ (document.getElementById("game"));

/** @type {Hotspot[]} */
let hotspots = [];
/** @type {{ hotspot?: Hotspot, down: PointerEvent } | undefined} */
let press;

/** @param {string} json */
export function setHotspots(json) {
  hotspots = JSON.parse(json);
  if (!hotspots.some(({ kind }) => kind === "type")) stopTyping();
}

/**
 * @param {Hotspot | undefined} hotspot
 * @param {boolean} isTouched
 */
function perform(hotspot, isTouched) {
  if (hotspot?.kind === "pick_file") pickFileEarly();
  else if (hotspot?.kind === "copy") claimClipboard();
  else if (hotspot?.kind === "type" && isTouched) startTyping(hotspot);
}

canvas.addEventListener("pointerdown", (down) => {
  const { offsetX: x, offsetY: y } = down;
  const hotspot = hotspots.find(
    ({ edges: [left, top, right, bottom] }) => left <= x && x < right && top <= y && y < bottom,
  );
  press = { hotspot, down };
});

canvas.addEventListener("click", (click) => {
  if (!press) return;
  const { hotspot, down } = press;
  press = undefined;
  const moved = Math.hypot(click.clientX - down.clientX, click.clientY - down.clientY);
  if (moved <= SLOP) perform(hotspot, down.pointerType !== "mouse");
});

canvas.addEventListener("keydown", (event) => {
  if (event.repeat) return;
  if (event.key === "Enter" || event.key === " ") {
    perform(
      hotspots.find((hotspot) => hotspot.has_focus),
      false,
    );
  } else if (commandLetter(event) === "o") {
    perform(
      hotspots.find(({ kind }) => kind === "pick_file"),
      false,
    );
  }
});
