// @ts-check
// What has to work before the WebAssembly has started, or after it has crashed.
// The worker imports this too, so nothing here may touch the document until it is called.

const DARK = "(prefers-color-scheme: dark)";
const THEME_KEY = "spritescope.v1.theme";

/**
 * Where this release's files are. Their folder's name changes with their contents.
 * @returns {{glue: string, wasm: string}}
 */
export function program() {
  const address = (/** @type {string} */ id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;
  return { glue: address("glue"), wasm: address("wasm") };
}

/**
 * A text file that lies beside the program.
 * @param {string} name
 * @returns {Promise<string | undefined>}
 */
export async function fetchProgramFile(name) {
  const response = await fetch(new URL(name, program().glue));
  return response.ok ? response.text() : undefined;
}

/**
 * Starts a worker on the first part of the program, which the page has already fetched and compiled.
 * @param {WebAssembly.Module} module
 * @returns {Worker}
 */
export function startWorker(module) {
  const worker = new Worker("worker.js", { type: "module" });
  worker.addEventListener("error", ({ message }) => {
    worker.dispatchEvent(new MessageEvent("message", { data: message || "its worker did not start" }));
  });
  worker.postMessage({ glue: program().glue, module });
  return worker;
}

/**
 * The keys that any gamepad holds down, from bit 0: right, left, up, down, A, B, Select and Start.
 * @returns {number}
 */
export function gamepadKeys() {
  // These are the numbers of the buttons in the standard layout. The first stick does the same as the first four.
  const held = (/** @type {Gamepad} */ { buttons, axes: [x = 0, y = 0] }) =>
    [15, 14, 12, 13, 1, 0, 8, 9].map((button, bit) => Number(buttons[button]?.pressed || [x, -x, -y, y][bit] > 0.5) << bit);
  return (navigator.getGamepads?.() ?? []).flatMap((pad) => (pad ? held(pad) : [])).reduce((all, key) => all | key, 0);
}

/** Browsers offer service workers only over HTTPS and on localhost, and may be set to refuse them. */
export function keepForOffline() {
  navigator.serviceWorker?.register("offline.js").catch((error) => console.info(`No offline copy: ${error}`));
}

/** @param {string} cause */
export function showCrash(cause) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("crash"));
  if (dialog.open) return;
  console.error(cause);
  dialog.querySelector("pre")?.replaceChildren(cause);
  dialog.showModal();
}

/** @returns {string} */
function systemTheme() {
  return matchMedia(DARK).matches ? "dark" : "light";
}

/**
 * Blocked storage costs only the memory of the theme.
 * @template T
 * @param {(storage: Storage) => T} action
 * @returns {T | undefined}
 */
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export function applyTheme() {
  document.documentElement.dataset.theme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? systemTheme();
  matchMedia(DARK).addEventListener("change", applyTheme, { once: true });
}

/** Choosing the system's own theme goes back to following the system. */
export function toggleTheme() {
  const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  withStorage((storage) => (theme === systemTheme() ? storage.removeItem(THEME_KEY) : storage.setItem(THEME_KEY, theme)));
}
