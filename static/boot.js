// @ts-check
// Starts the app, and says when a new release has replaced the offline copy.
import { applyTheme, program, showCrash } from "./host.js";

applyTheme();
for (const button of document.querySelectorAll("[data-reload]")) {
  button.addEventListener("click", () => location.reload());
}
// Until the app can take a dropped file, the browser must not leave the page to show it.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => document.getElementById("loading") && event.preventDefault());
}
// A trap that is no Rust panic, such as running out of memory.
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && showCrash(String(error)));
// A new release can take over while the program is still loading.
if (navigator.serviceWorker?.controller) {
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    document.getElementById("update")?.removeAttribute("hidden");
  });
}

try {
  const { default: init } = await import(program().glue);
  await init({ module_or_path: program().wasm });
} catch (error) {
  showCrash(String(error));
}
