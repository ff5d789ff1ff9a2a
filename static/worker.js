// @ts-check
// Runs the page's own program in a worker, where it takes over `onmessage` and serves the simulation.

/** @param {MessageEvent<{glue: string, module: WebAssembly.Module}>} event */
onmessage = async ({ data: { glue, module } }) => {
  try {
    const { default: init } = await import(glue);
    await init({ module_or_path: module });
  } catch (error) {
    postMessage(String(error));
  }
};
