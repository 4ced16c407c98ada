// The engine as a WebAssembly module, compiled once for all workers by the `unpacker` that `prelude.ts` has started.

import { byId } from "./dom.ts";

export const engineModule = new Promise<WebAssembly.Module>((resolve, reject) => {
  unpacker.onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => resolve(data);
  unpacker.onerror = ({ message }) => reject(new Error(message));
  unpacker.postMessage(byId("engine").textContent);
}).finally(() => unpacker.terminate());
