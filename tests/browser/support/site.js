import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import http from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import sirv from "sirv";

export const ROOT = path.resolve(import.meta.dirname, "../../..");
export const DIST = path.join(ROOT, "dist");
const SUB_PATH = "/some/folder";

/**
 * Serves a built site on loopback, under a sub-path as a static host might.
 * A file is sent once `held` has resolved for its name, and `sent` lists every whole file that went out.
 */
export async function serve(folder = DIST, held = async () => {}) {
  if (!existsSync(path.join(folder, "index.html"))) throw new Error(`${folder} holds no site: run scripts/build`);
  const files = sirv(folder, { dev: true, etag: true });
  const sent = [];
  const server = http.createServer(async (request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    const name = request.url.split("?")[0].slice(1) || "index.html";
    await held(name);
    files(request, response);
    if (response.statusCode === 200) sent.push({ name, time: Date.now() });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`, close, sent };
}

/** What the files that were sent up to a time come to with gzip, at its usual level, in bytes. */
export function bytesSent({ sent }, until = Infinity) {
  const sizes = sent.filter(({ time }) => time <= until).map(({ name }) => gzipSync(readFileSync(path.join(DIST, name))).length);
  return sizes.reduce((sum, size) => sum + size, 0);
}
