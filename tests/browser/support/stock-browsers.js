// Browsers that Playwright cannot drive. Each hands `use` a page with `goto`, `click` and `evaluate`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { onPath } from "./browsers.js";

export async function withFirefoxEsr(use) {
  const options = { executablePath: onPath("firefox-esr"), timeout: 120_000, defaultViewport: { width: 1440, height: 900 } };
  const firefox = await puppeteer.launch({ browser: "firefox", ...options });
  try {
    await use(await firefox.newPage());
  } finally {
    await firefox.close();
  }
}

async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK 2.50 now and then aborts outside its script engine. It then gets one more try, and nothing else does. */
export function withWebKit(use) {
  return inWebKit(use).catch((error) => (/page crash/.test(error.message) ? inWebKit(use) : Promise.reject(error)));
}

/** WebKitGTK speaks plain WebDriver. It runs on a screen of its own since it has no headless mode. */
async function inWebKit(use) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x1000x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [[display], port] = await Promise.all([once(screen.stdout, "data"), freePort()]);
  const env = { ...process.env, DISPLAY: `:${parseInt(display)}`, GDK_BACKEND: "x11" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  const ask = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  try {
    await expect(() => ask("GET", "/status")).toPass({ timeout: 30_000 });
    const { sessionId } = await ask("POST", "/session", { capabilities: {} });
    const post = (path, body = {}) => ask("POST", `/session/${sessionId}${path}`, body);
    await post("/window/rect", { width: 1440, height: 1000 });
    await use({
      goto: (url) => post("/url", { url }),
      evaluate: (code) => post("/execute/sync", { script: `return (${code})()`, args: [] }),
      async click(selector) {
        const origin = await post("/element", { using: "css selector", value: selector });
        const actions = [{ type: "pointerMove", origin, x: 0, y: 0 }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
        await post("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
      },
    });
    await ask("DELETE", `/session/${sessionId}`);
  } finally {
    driver.kill();
    screen.kill();
  }
}
