// Keeps a whole version of the game in a cache of its own. `service-worker.js` plays it from there.

const PAGE = new URL(".", location.href).href;
/** Several copies of the site may share an origin, and so its caches. */
const CACHE_PREFIX = `longway ${PAGE} `;

/**
 * Stores this version, once it has been seen to start, and only then drops the one before.
 * @param {Blob} packed The game, as it was downloaded.
 * @returns {Promise<void>}
 */
export async function keepForOffline(packed) {
  // A page on plain HTTP has no service workers.
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register("service-worker.js");
  const { script = "", wasm = "", extras = "", version = "" } = document.body.dataset;
  const cacheName = CACHE_PREFIX + version;
  await navigator.locks.request(CACHE_PREFIX, async () => {
    if (await caches.match(PAGE, { cacheName })) return;
    const page = await (await fetch(PAGE, { cache: "no-cache" })).text();
    // The site may have been updated again since this tab was opened.
    if (!page.includes(version)) return;
    const cache = await caches.open(cacheName);
    await cache.put(wasm, new Response(packed));
    // Each name holds a hash, so the copy that has just been used is right, whatever the host says of caching.
    const names = [script, ...extras.split(" ")];
    await cache.addAll(names.map((name) => new Request(name, { cache: "force-cache" })));
    // The page goes in last, so a cache that has a page has everything.
    await cache.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html" } }));
    for (const name of await caches.keys()) {
      if (name.startsWith(CACHE_PREFIX) && name !== cacheName) await caches.delete(name);
    }
  });
}

/**
 * If an update cannot be downloaded, the cover offers the version that is kept.
 * @returns {Promise<void>}
 */
export async function offerKeptVersion() {
  const address = new URL(location.href);
  if (address.searchParams.has("kept")) {
    // The next reload looks for the update again.
    address.searchParams.delete("kept");
    history.replaceState(history.state, "", address);
    return;
  }
  if (!navigator.serviceWorker?.controller) return;
  const page = await (await caches.match(PAGE))?.text();
  const button = /** @type {HTMLElement} */ (document.getElementById("kept"));
  button.hidden = !page || page.includes(document.body.dataset.version ?? "");
  button.onclick = () => {
    address.searchParams.set("kept", "");
    location.replace(address);
  };
}
