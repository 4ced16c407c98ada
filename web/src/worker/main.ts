// A worker's entry point.
// Its first message is the compiled engine. Each later one is a call of the service, answered in order.

import { initSync } from "../../build/engine.js";
import type { Snapshot } from "../protocol.ts";
import { type Call, type Reply, service } from "./service.ts";

const calls: Call[] = [];
const loopback = new MessageChannel();

function reply(message: Reply): void {
  // A snapshot's shapes may take megabytes, so they are transferred rather than copied.
  const shapes = "value" in message && (message.value as Partial<Snapshot> | null)?.view?.picture.shapes;
  postMessage(message, { transfer: shapes ? [shapes.buffer] : [] });
}

/** Yields by a message to itself, since a timer would sleep. */
function isCallWaiting(method?: string): Promise<boolean> {
  return new Promise((resolve) => {
    loopback.port1.onmessage = () => resolve(calls.slice(1).some((call) => !method || call.method === method));
    loopback.port2.postMessage(null);
  });
}

const methods = service(isCallWaiting);

async function answerAll(): Promise<void> {
  for (let call = calls[0]; call; calls.shift(), call = calls[0]) {
    try {
      reply({ value: await (methods[call.method] as (...inputs: unknown[]) => unknown)(...call.inputs) });
    } catch (error) {
      // The engine throws a string for the user. After any other exception its memory cannot be trusted.
      reply(typeof error === "string" ? { userError: error } : { crash: String(error) });
    }
  }
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Call>) => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else if (calls.push(data) === 1) void answerAll();
};
