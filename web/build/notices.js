// Gathers the notices that the fonts and libraries require: node build/notices.js TARGET

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ name: string, version: string, license: string, authors: string[], manifest_path: string }} Crate */

const NOTICE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;
const RULE = `\n\n${"=".repeat(80)}\n\n`;

/** @type {(words: string) => string} */
const cargo = (words) =>
  execFileSync("cargo", [...words.split(" "), "--locked"], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });

/**
 * The notices in a folder and its subfolders, since a library may include another's code.
 * @param {string} folder
 * @returns {string[]}
 */
function noticesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return /^(tests?|examples)$/.test(entry.name) ? [] : noticesIn(path);
    const isNotice = NOTICE_FILE.test(entry.name) && !entry.name.endsWith(".rs");
    return isNotice ? [readFileSync(path, "utf8").trim()] : [];
  });
}

/**
 * The crates whose code ends up in the game, and the one that the fonts come from.
 * @param {string} target
 * @returns {Crate[]}
 */
function cratesFor(target) {
  const tree = cargo(`tree --target ${target} --edges normal,no-proc-macro --prefix none`);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {Crate[]} */
  const all = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${target}`)).packages;
  return all.filter(
    ({ name, version }) =>
      name === "dejavu" || (!name.startsWith("longway") && linked.has(`${name} v${version}`)),
  );
}

/**
 * @param {string} target
 * @returns {string}
 */
export function notices(target) {
  const crates = cratesFor(target);
  /** @type {Map<string, { text: string, users: Set<string> }>} */
  const texts = new Map();
  for (const { name, manifest_path } of crates) {
    for (const text of noticesIn(dirname(manifest_path))) {
      const words = text.replace(/\s+/g, " ");
      const entry = texts.get(words) ?? { text, users: new Set() };
      entry.users.add(name);
      texts.set(words, entry);
    }
  }
  const parts = crates.map(({ name, version, license, authors }) => {
    const names = authors.map((author) => author.replace(/\s*<.*>/, "")).join(", ");
    return `${name} ${version}: ${license}${names && `; by ${names}`}`;
  });
  parts.push("Rust's standard library: MIT OR Apache-2.0; copyright the Rust Project Developers");
  if (target.startsWith("wasm")) {
    const script = readFileSync("node_modules/xz-decompress/dist/package/xz-decompress.js", "utf8");
    parts.push("xz-decompress: MIT; by Tim Perry", script.slice(0, script.indexOf("*/") + 2));
  }
  return [
    "Longway includes the DejaVu fonts and the libraries below. Each crate's source is at\n" +
      "https://crates.io/crates/NAME/VERSION. The texts of their licences follow the list.",
    parts.join("\n"),
    ...Array.from(texts.values(), ({ text, users }) => `For ${[...users].join(", ")}:\n\n${text}`),
  ].join(RULE);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(notices(process.argv[2]));
