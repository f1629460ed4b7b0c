// The page's address and its history.
//
// While the game has somewhere to go back to, a second entry lies over the page's own. Back takes that
// one off, and the game answers. A browser respects such an entry only if it was added after a gesture, so
// going back twice in a row leaves the page.

import { isTyping, stopTyping } from "./typing.js";

/** How many of the page's entries lie under the present one. Each entry has this as its state. */
let depth = Number(history.state);
history.replaceState(depth, "");

/** The address as the game last knew it. Every entry is to have it. */
let known = location.href;
let canGoBack = false;

function addEntry() {
  if (!canGoBack || depth > 0) return;
  depth = 1;
  history.pushState(depth, "");
}

for (const type of ["pointerup", "keyup"]) addEventListener(type, addEntry);

/** @param {boolean} isAble */
export function setCanGoBack(isAble) {
  if (isAble === canGoBack) return;
  canGoBack = isAble;
  if (navigator.userActivation?.hasBeenActive) addEntry();
}

/** @param {() => void} listener */
export function onBack(listener) {
  addEventListener("popstate", ({ state }) => {
    // An entry with no state is a link that the player has just opened.
    if (state === null) {
      depth += 1;
      history.replaceState(depth, "");
      return;
    }
    const isBack = state < depth;
    depth = state;
    setAddress(known);
    if (!isBack) return;
    if (isTyping()) stopTyping();
    else if (canGoBack) listener();
    else history.back();
  });
}

/** @param {(fragment: string) => void} listener */
export function onLink(listener) {
  addEventListener("hashchange", () => {
    if (location.href === known) return;
    known = location.href;
    listener(location.hash);
  });
  known = location.href;
  listener(location.hash);
}

/** @param {string | URL} address */
export function setAddress(address) {
  history.replaceState(history.state, "", address);
  known = location.href;
}

/** @param {string} fragment */
export function showLink(fragment) {
  const address = new URL(location.href);
  address.searchParams.delete("level");
  address.hash = fragment;
  setAddress(address);
}

export function forgetLink() {
  showLink("");
}

/** @returns {string} */
export function page() {
  return new URL(".", location.href).href;
}

/** @returns {string} */
export function siteServer() {
  return document.querySelector("meta[name=longway-server]")?.getAttribute("content") || page();
}
