import { existsSync } from "node:fs";
import path from "node:path";

/** The first of these programs that is on the PATH. */
export function onPath(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

/** With none on the PATH, Playwright looks for a Chromium of its own. */
export function chromiumOptions() {
  return {
    executablePath: process.env.CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  };
}
