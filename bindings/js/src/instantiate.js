/** The module cannot go on: it ran out of memory, or met a fault of its own. */
export class FatalError extends Error {
  name = "FatalError";
}

/**
 * The C library inside a module asks the system for very little, and Troupe needs none of it to answer.
 * @param {() => WebAssembly.Memory} memory
 * @returns {WebAssembly.Imports}
 */
function systemImports(memory) {
  const unsupported = () => 52;
  /** @type {(count: number, bytes: number) => number} */
  const nothingListed = (count, bytes) => {
    for (const at of [count, bytes]) new DataView(memory().buffer).setUint32(at, 0, true);
    return 0;
  };
  return {
    env: { emscripten_notify_memory_growth() {} },
    wasi_snapshot_preview1: {
      environ_sizes_get: nothingListed,
      environ_get: () => 0,
      fd_close: unsupported,
      fd_seek: unsupported,
      fd_write: unsupported,
      proc_exit() {
        throw new FatalError("Troupe has run out of memory");
      },
    },
  };
}

/**
 * Starts a module that cmake/Web.cmake linked.
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} [imports]
 * @returns {Promise<WebAssembly.Exports>}
 */
export async function instantiate(module, imports = {}) {
  const memory = () => /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  /** @type {WebAssembly.Instance} */
  const instance = await WebAssembly.instantiate(module, { ...systemImports(memory), ...imports });
  /** @type {() => void} */ (instance.exports._initialize)();
  return instance.exports;
}

/**
 * Works whatever content type the server gives.
 * @param {URL | string} url
 * @returns {Promise<ArrayBuffer>}
 */
export async function fetchBytes(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}
