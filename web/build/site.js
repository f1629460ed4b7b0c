// Puts the site together: node build/site.js BINDINGS FOLDER [ADDRESS]
//
// BINDINGS is a folder with wasm-bindgen's `game.js`, and the packed game as `game.xz`. ADDRESS is where
// the site will be published, if that is known.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { parse, resolve } from "node:path";
import { buildSync, transformSync } from "esbuild";
import { OLDEST_BROWSERS } from "../site/browsers.js";
import { notices } from "./notices.js";

const [bindings, folder, address] = process.argv.slice(2);

const { Chrome, Firefox, Safari } = OLDEST_BROWSERS;
const TARGETS = [`chrome${Chrome}`, `firefox${Firefox}`, `safari${Safari}`, `ios${Safari}`];

/** @type {(contents: string | Uint8Array) => string} */
const hash = (contents) => createHash("sha256").update(contents).digest("hex").slice(0, 12);

/** @type {(name: string) => string} */
const source = (name) => readFileSync(`site/${name}`, "utf8");

/**
 * Writes a file whose name changes whenever its contents do, so that it can be cached for ever.
 * @param {string} file
 * @param {string | Uint8Array} contents
 * @returns {string} Its path within the site.
 */
function publish(file, contents = readFileSync(`site/${file}`)) {
  const { name, ext } = parse(file);
  const path = `game/${name}-${hash(contents)}${ext}`;
  writeFileSync(`${folder}/${path}`, contents);
  return path;
}

/**
 * @param {string} entry
 * @param {"esm" | "iife"} format
 * @param {string[]} target
 * @returns {string}
 */
function bundle(entry, format, target = TARGETS) {
  const { outputFiles } = buildSync({
    entryPoints: [resolve(bindings, entry)],
    nodePaths: [resolve("node_modules")],
    format,
    bundle: true,
    minify: true,
    write: false,
    // `notices.txt` has these.
    legalComments: "none",
    target,
    // wasm-bindgen lists a module once for each function that it imports from it.
    logOverride: { "duplicate-object-key": "silent" },
  });
  return outputFiles[0].text;
}

/**
 * @param {string} template
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
function fill(template, values) {
  return template.replace(/{{(\w+)}}/g, (_, name) => String(values[name]).replaceAll('"', "%22"));
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(`${folder}/game`, { recursive: true });
// The bindings and the site's scripts import each other.
cpSync("site", bindings, { recursive: true });

const packed = readFileSync(`${bindings}/game.xz`);
const icons = {
  icon: publish("icon.svg"),
  smallIcon: publish("icon-192.png"),
  largeIcon: publish("icon-512.png"),
};
const manifest = publish("manifest.json", fill(source("manifest.json"), icons));
const script = bundle("main.js", "esm");
const values = {
  ...icons,
  manifest,
  script: publish("longway.js", script),
  scriptBytes: Buffer.byteLength(script),
  wasm: publish("longway.xz", packed),
  bytes: packed.length,
  extras: [manifest, ...Object.values(icons)].join(" "),
  address: address ? address.replace(/\/?$/, "/") : "",
};
const { code: style } = transformSync(source("style.css"), {
  loader: "css",
  minify: true,
  target: TARGETS,
});
const check = bundle("browser-check.js", "iife", ["es2015"]);
const boot = bundle("boot.js", "iife");
const version = hash(JSON.stringify([values, style, check, boot, source("index.html")]));
const page = fill(source("index.html"), { ...values, version })
  .replace("</head>", () => `<style>${style}</style></head>`)
  .replace("</body>", () => `<script>${check}</script><script>${boot}</script></body>`);

writeFileSync(`${folder}/index.html`, page);
writeFileSync(`${folder}/notices.txt`, notices("wasm32-unknown-unknown"));
for (const name of ["service-worker.js", "preview.jpg"])
  cpSync(`site/${name}`, `${folder}/${name}`);
