// WebSockets for the game to poll, and its secrets. `src/platform/socket/browser.rs` is the other half.
//
// Firefox holds back a socket after failed ones to the same server: by up to 0.4 s at first, half as long again
// after each failure, and 60 s at most. The game retries every second, so an outage would build up a delay that
// outlasts the player's seat. So after a failure, a socket is opened only once a plain request gets an answer.

/**
 * `unread` ends with `null` once the socket has closed or too much is unread.
 * @typedef {object} Line
 * @property {WebSocket} [socket]
 * @property {AbortController} [probe] Cancels the request that the socket waits for.
 * @property {Uint8Array<ArrayBuffer>[]} unsent
 * @property {(Uint8Array | string | null)[]} unread
 */

/**
 * A content blocker or a page's policy may forbid the request and allow the socket. So a socket is also tried
 * with no request, at intervals that stay well above Firefox's delay.
 */
const FIRST_INTERVAL_MILLISECONDS = 3000;
const INTERVAL_GROWTH = 1.5;
const MAX_INTERVAL_MILLISECONDS = 60_000;

/** @type {Map<number, Line>} */
const lines = new Map();
let lastId = 0;
/**
 * The servers whose latest socket has not opened, by the address of their `health`.
 * @type {Map<string, { triedAt: number, interval: number }>}
 */
const outages = new Map();

/**
 * @param {string} url
 * @param {number} maxUnread
 * @returns {number}
 */
export function open(url, maxUnread) {
  /** @type {Line} */
  const line = { unsent: [], unread: [] };
  lines.set(++lastId, line);
  // This fails if the server does not answer, the address is malformed, or a secure page may not reach it.
  connect(line, url, maxUnread).catch(() => line.unread.push(null));
  return lastId;
}

/**
 * @param {Line} line
 * @param {string} url The server's address, and then `rooms/CODE`.
 * @param {number} maxUnread
 * @returns {Promise<void>}
 */
async function connect(line, url, maxUnread) {
  const health = new URL("../health", url.replace(/^ws/, "http")).href;
  const outage = outages.get(health);
  if (outage && performance.now() - outage.triedAt < outage.interval) {
    line.probe = new AbortController();
    await probe(health, line.probe.signal);
  }
  const interval = outage
    ? Math.min(outage.interval * INTERVAL_GROWTH, MAX_INTERVAL_MILLISECONDS)
    : FIRST_INTERVAL_MILLISECONDS;
  outages.set(health, { triedAt: performance.now(), interval });

  const socket = new WebSocket(url);
  line.socket = socket;
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    outages.delete(health);
    for (const message of line.unsent.splice(0)) socket.send(message);
  };
  socket.onclose = () => line.unread.push(null);
  socket.onmessage = ({ data }) => {
    line.unread.push(typeof data === "string" ? data : new Uint8Array(data));
    if (line.unread.length < maxUnread) return;
    line.unread.push(null);
    socket.onmessage = null;
  };
}

/**
 * Fails unless the server answers.
 * @param {string} url
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function probe(url, signal) {
  // The server allows no other origin to read its answer. From one, the status is always 0.
  const { status } = await fetch(url, { mode: "no-cors", cache: "no-store", signal });
  if (status >= 500) throw new Error("only a proxy answers");
}

/**
 * @param {number} id
 * @param {Uint8Array<ArrayBuffer>} message
 */
export function send(id, message) {
  const line = lines.get(id);
  if (line?.socket?.readyState === WebSocket.OPEN) line.socket.send(message);
  else line?.unsent.push(message);
}

/**
 * @param {number} id
 * @returns {Uint8Array | string | null | undefined}
 */
export function receive(id) {
  return lines.get(id)?.unread.shift();
}

/** @param {number} id */
export function close(id) {
  const line = lines.get(id);
  line?.probe?.abort();
  line?.socket?.close();
  lines.delete(id);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function fillRandomly(bytes) {
  crypto.getRandomValues(bytes);
}
