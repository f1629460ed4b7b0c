// A plain static host for the built site: under a sub-path, with no compression and no headers for caching.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";

/** The folder of the built site. */
export const SITE = resolve(process.env.LONGWAY_SITE || "dist");

const PREFIX = "/games/longway/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** A test may replace `read` and `send`. `sent` lists the files that were asked for, each with its size. */
export async function openHost() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.startsWith(PREFIX) ? path.slice(PREFIX.length) || "index.html" : "nothing";
    const body = await host.read(name).catch(() => null);
    host.sent.push([name, body?.length ?? 0]);
    response.statusCode = body ? 200 : 404;
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    host.send(response, body, name);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const host = {
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    sent: [],
    read: (name) => readFile(`${SITE}/${name}`),
    send: (response, body) => response.end(body),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}
