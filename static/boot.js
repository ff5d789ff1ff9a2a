// @ts-check
// Starts the app, and the service worker that keeps it for use with no network.
import { applyTheme, program, showCrash } from "./host.js";

applyTheme();
for (const button of document.querySelectorAll("[data-reload]")) {
  button.addEventListener("click", () => location.reload());
}
// A trap that is no Rust panic, such as running out of memory.
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && showCrash(String(error)));

try {
  const { default: init } = await import(program().glue);
  await init({ module_or_path: program().wasm });
} catch (error) {
  showCrash(String(error));
}

// Browsers offer service workers only over HTTPS and on localhost, and may be set to refuse them.
if ("serviceWorker" in navigator) {
  if (navigator.serviceWorker.controller) {
    navigator.serviceWorker.addEventListener("controllerchange", () => {
      document.getElementById("update")?.removeAttribute("hidden");
    });
  }
  navigator.serviceWorker.register("offline.js").catch((error) => console.info(`No offline copy: ${error}`));
}
