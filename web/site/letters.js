// Makes a font of the letters that the game's own fonts lack. A page cannot read the system's fonts, but it
// can draw with them. So each letter is drawn large, and its pixels become an outline of rectangles.

import { UNITS_PER_EM, writeFont } from "./truetype.js";

/** @typedef {import("./truetype.js").Box} Box */

/** In pixels: the size of the letters, and the sheet that each is drawn on. */
const SIZE = 64;
const WIDTH = 2 * SIZE;
const HEIGHT = 1.5 * SIZE;
const LEFT = SIZE / 2;
const BASELINE = 1.125 * SIZE;
const UNITS_PER_PIXEL = UNITS_PER_EM / SIZE;

/**
 * @param {string} letters
 * @returns {Uint8Array}
 */
export function traceFont(letters) {
  const sheet = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (
    sheet.getContext("2d", { willReadFrequently: true })
  );
  pen.font = `${SIZE}px sans-serif`;
  pen.fillStyle = "white";
  const glyphs = Array.from(letters, (letter) => {
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    pen.fillText(letter, LEFT, BASELINE);
    return {
      code: letter.codePointAt(0) ?? 0,
      advance: Math.round(pen.measureText(letter).width * UNITS_PER_PIXEL),
      boxes: trace(pen.getImageData(0, 0, WIDTH, HEIGHT).data),
    };
  });
  return writeFont(glyphs);
}

/**
 * Covers the ink with a box for each run of pixels. A run that is the same as the one above it extends that box.
 * @param {Uint8ClampedArray} pixels
 * @returns {Box[]}
 */
function trace(pixels) {
  /** @type {Box[]} */
  const boxes = [];
  /** @type {Box[]} */
  let above = [];
  for (let y = 0; y < HEIGHT; y++) {
    const top = (BASELINE - y) * UNITS_PER_PIXEL;
    /** @type {Box[]} */
    const row = [];
    for (let x = 0; x < WIDTH; x++) {
      if (!isInk(pixels, x, y)) continue;
      const left = (x - LEFT) * UNITS_PER_PIXEL;
      while (x < WIDTH && isInk(pixels, x, y)) x++;
      const right = (x - LEFT) * UNITS_PER_PIXEL;
      let box = above.find((other) => other.left === left && other.right === right);
      if (!box) {
        box = { left, right, top, bottom: top };
        boxes.push(box);
      }
      box.bottom -= UNITS_PER_PIXEL;
      row.push(box);
    }
    above = row;
  }
  return boxes;
}

/**
 * The dark parts of a coloured picture count as gaps, so that a face keeps its eyes.
 * @param {Uint8ClampedArray} pixels
 * @param {number} x
 * @param {number} y
 * @returns {boolean}
 */
function isInk(pixels, x, y) {
  const at = 4 * (y * WIDTH + x);
  return Math.max(pixels[at], pixels[at + 1], pixels[at + 2]) * pixels[at + 3] > (255 * 255) / 2;
}
