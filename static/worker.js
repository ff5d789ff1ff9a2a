// @ts-check
// Starts the program in a worker, where it fetches the simulator and takes over `onmessage`.

/** @param {MessageEvent<{glue: string, module: WebAssembly.Module}>} event */
onmessage = async ({ data: { glue, module } }) => {
  try {
    const { default: init } = await import(glue);
    await init({ module_or_path: module });
  } catch (error) {
    postMessage(String(error));
  }
};
