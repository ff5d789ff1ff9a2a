import { once } from "node:events";
import { existsSync } from "node:fs";
import http from "node:http";
import path from "node:path";
import sirv from "sirv";

export const ROOT = path.resolve(import.meta.dirname, "../../..");
export const DIST = path.join(ROOT, "dist");
const SUB_PATH = "/some/folder";

/** Serves a built site on loopback, under a sub-path as a static host might. */
export async function serve(folder = DIST) {
  if (!existsSync(path.join(folder, "index.html"))) throw new Error(`${folder} holds no site: run scripts/build`);
  const files = sirv(folder, { dev: true });
  const server = http.createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`, close };
}
