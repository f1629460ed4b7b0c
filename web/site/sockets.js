// WebSockets for the game to poll, and its secrets. `src/platform/socket/browser.rs` is the other half.

/**
 * `unread` ends with `null` once the socket has closed or too much is unread.
 * @typedef {{ socket?: WebSocket, unsent: Uint8Array<ArrayBuffer>[], unread: (Uint8Array | string | null)[] }} Line
 */

/** @type {Map<number, Line>} */
const lines = new Map();
let lastId = 0;

/**
 * @param {string} url
 * @param {number} mostUnread
 * @returns {number}
 */
export function open(url, mostUnread) {
  /** @type {Line} */
  const line = { unsent: [], unread: [] };
  lines.set(++lastId, line);
  try {
    const socket = new WebSocket(url);
    line.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => line.unsent.splice(0).forEach((message) => socket.send(message));
    socket.onclose = () => line.unread.push(null);
    socket.onmessage = ({ data }) => {
      line.unread.push(typeof data === "string" ? data : new Uint8Array(data));
      if (line.unread.length < mostUnread) return;
      line.unread.push(null);
      socket.onmessage = null;
    };
  } catch {
    // The address is malformed, or a secure page may not reach it.
    line.unread.push(null);
  }
  return lastId;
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
  lines.get(id)?.socket?.close();
  lines.delete(id);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function fillRandomly(bytes) {
  crypto.getRandomValues(bytes);
}
