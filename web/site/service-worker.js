// Serves the version that `offline.js` has kept. It is the same for every version, and stores nothing itself.
//
// The page names every other file by its hash, so a page and its files always belong together.
// An update is thus only ever taken as a page loads, and never while a game is running.

/** How long the host is given to say whether there is an update. */
const PATIENCE_MILLISECONDS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = worker.registration.scope;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [PAGE, `${PAGE}index.html`].includes(address)) {
    event.respondWith(latestPage(request));
  } else if (address.startsWith(`${PAGE}game/`)) {
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
  }
});

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function latestPage(request) {
  const kept = await caches.match(PAGE);
  if (!kept) return fetch(request);
  if (new URL(request.url).searchParams.has("kept")) return kept;
  // A request that was left hanging would hold up the next one for the same page.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MILLISECONDS);
  const { signal } = patience;
  try {
    const fresh = await fetch(request.url, { cache: "no-cache", redirect: "manual", signal });
    // The time limit covers the body too, so that must have come before the page is passed on.
    await fresh.clone().arrayBuffer();
    return fresh.status < 400 ? fresh : kept;
  } catch {
    return kept;
  } finally {
    clearTimeout(timer);
  }
}
