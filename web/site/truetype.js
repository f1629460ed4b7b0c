// Writes the least TrueType font that the game can read: glyphs made of boxes, with no names or checksums.

/**
 * Lengths are in font units, from the letter's origin, with `y` upwards.
 * @typedef {{ left: number, right: number, top: number, bottom: number }} Box
 * @typedef {{ code: number, advance: number, boxes: Box[] }} Glyph
 */

export const UNITS_PER_EM = 1024;
/** The same as in the game's own font, so that a line of mixed letters has one baseline. */
const ASCENT = 950;
const DESCENT = -242;

/** @type {(...values: number[]) => number[]} */
const shorts = (...values) => values.flatMap((value) => [(value >> 8) & 0xff, value & 0xff]);
/** @type {(...values: number[]) => number[]} */
const longs = (...values) => values.flatMap((value) => shorts(value >> 16, value));
/** @type {(count: number) => number[]} */
const zeros = (count) => Array(count).fill(0);

/**
 * @param {Glyph[]} letters
 * @returns {Uint8Array}
 */
export function writeFont(letters) {
  const sorted = [...letters].sort((a, b) => a.code - b.code);
  // Glyph 0 stands for a missing letter.
  const glyphs = [{ code: 0, advance: 0, boxes: [] }, ...sorted];
  const outlines = glyphs.map(({ boxes }) => outline(boxes));
  const offsets = [0];
  for (const [index, bytes] of outlines.entries()) offsets.push(offsets[index] + bytes.length);
  const groups = sorted.flatMap(({ code }, index) => longs(code, code, index + 1));
  return assemble({
    // One subtable: Windows, all of Unicode, in format 12.
    cmap: [
      shorts(0, 1, 3, 10),
      longs(12),
      shorts(12, 0),
      longs(16 + groups.length, 0, sorted.length),
      groups,
    ],
    glyf: outlines,
    // The last two fields say that `loca` has long offsets.
    head: [longs(0x10000, 0, 0, 0x5f0f3cf5), shorts(0, UNITS_PER_EM), zeros(30), shorts(1, 0)],
    hhea: [longs(0x10000), shorts(ASCENT, DESCENT), zeros(26), shorts(glyphs.length)],
    hmtx: glyphs.map(({ advance }) => shorts(advance, 0)),
    loca: offsets.map((offset) => longs(offset)),
    maxp: [longs(0x10000), shorts(glyphs.length), zeros(26)],
  });
}

/**
 * @param {Box[]} boxes
 * @returns {number[]}
 */
function outline(boxes) {
  if (boxes.length === 0) return [];
  const xs = boxes.flatMap(({ left, right }) => [left, left, right, right]);
  const ys = boxes.flatMap(({ top, bottom }) => [bottom, top, top, bottom]);
  /** @type {(values: number[]) => number[]} */
  const steps = (values) =>
    values.flatMap((value, index) => shorts(value - (values[index - 1] ?? 0)));
  const header = shorts(boxes.length, 0, DESCENT, UNITS_PER_EM, ASCENT);
  const lastPoints = boxes.flatMap((_, index) => shorts(4 * index + 3));
  const [instructions, onCurveFlags] = [shorts(0), xs.map(() => 1)];
  return [header, lastPoints, instructions, onCurveFlags, steps(xs), steps(ys)].flat();
}

/**
 * @param {Record<string, number[][]>} tables The parts of each table, in the order of their tags.
 * @returns {Uint8Array}
 */
function assemble(tables) {
  const count = Object.keys(tables).length;
  const directory = [longs(0x10000), shorts(count, 0, 0, 0)];
  const bodies = [];
  let offset = 12 + 16 * count;
  for (const [tag, parts] of Object.entries(tables)) {
    const bytes = parts.flat();
    const padding = zeros(-bytes.length & 3);
    directory.push([...new TextEncoder().encode(tag)], longs(0, offset, bytes.length));
    bodies.push(bytes, padding);
    offset += bytes.length + padding.length;
  }
  return new Uint8Array([...directory, ...bodies].flat());
}
