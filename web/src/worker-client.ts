// Calls a worker's methods as promises. Terminating the worker is the only way to stop a solver.

import { scriptUrl } from "./dom.ts";
import { engineModule } from "./engine.ts";
import { CancelledError, UserError } from "./errors.ts";
import type { WorkerEvent } from "./protocol.ts";
import type { Call, Reply, Service } from "./worker/service.ts";

type Result<M extends keyof Service> = Awaited<ReturnType<Service[M]>>;

const workerUrl = scriptUrl("worker");

export class WorkerClient {
  onEvent?: (event: WorkerEvent) => void;
  private worker?: Promise<Worker>;
  private spare?: Promise<Worker>;
  /** The calls that await a reply, oldest first, which is the order in which a worker replies. */
  private pending: { resolve: (value: never) => void; reject: (error: Error) => void }[] = [];

  get isBusy(): boolean {
    return this.pending.length > 0;
  }

  call<M extends keyof Service>(method: M, ...inputs: Parameters<Service[M]>): Promise<Result<M>> {
    const worker = (this.worker ??= this.start());
    return new Promise((resolve, reject) => {
      this.pending.push({ resolve, reject });
      worker.then((started) => started.postMessage({ method, inputs } satisfies Call), reject);
    });
  }

  /** Starts a second worker, which can take over at once if this one is terminated. */
  prepareSpare(): void {
    this.spare ??= this.start();
  }

  /** Ends the worker and rejects its pending calls. The next call goes to a new worker. */
  terminate(reason: Error = new CancelledError()): void {
    void this.worker?.then((worker) => {
      worker.onmessage = null;
      worker.terminate();
    });
    [this.worker, this.spare] = [this.spare, undefined];
    for (const { reject } of this.pending.splice(0)) reject(reason);
  }

  private async start(): Promise<Worker> {
    const worker = new Worker(workerUrl);
    worker.onerror = ({ message }) => this.terminate(new Error(message));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("event" in data) this.onEvent?.(data.event);
      else if ("crash" in data) this.terminate(new Error(data.crash));
      else if ("userError" in data) this.pending.shift()?.reject(new UserError(data.userError));
      else this.pending.shift()?.resolve(data.value as never);
    };
    worker.postMessage(await engineModule);
    return worker;
  }
}

/** The worker for editing and for small jobs. It never runs a user's script, so it always replies. */
export const analysisWorker = new WorkerClient();
