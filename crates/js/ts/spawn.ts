// Starting a worker, in Node or in a browser.

import source from "built:thread";

import { builtin } from "./builtin.js";
import type { Order, Report } from "./thread.js";

export interface Thread {
  post(order: Order): void;
  /** Lets a program end while the thread waits for its next order. */
  rest(): void;
  stop(): void;
}

export function cores(): number {
  return globalThis.navigator?.hardwareConcurrency ?? builtin("node:os")?.availableParallelism() ?? 1;
}

let address: string | undefined;

export function spawn(onReport: (report: Report) => void, onFault: (error: Error) => void): Thread {
  // Deno and Bun have web workers too, but an idle one of those keeps their program from ending.
  const threads = builtin("node:worker_threads");
  if (threads === undefined && typeof Worker === "function") {
    address ??= URL.createObjectURL(new Blob([`const port = self;${source}`], { type: "text/javascript" }));
    const worker = new Worker(address, { type: "module", name: "tilebase" });
    worker.addEventListener("message", ({ data }) => onReport(data));
    worker.addEventListener("messageerror", () => onFault(new Error("the worker's reply could not be read")));
    worker.addEventListener("error", ({ message }) => {
      onFault(new Error(message || "the worker could not start: a Content-Security-Policy needs worker-src blob:"));
    });
    return { post: (order) => worker.postMessage(order), rest() {}, stop: () => worker.terminate() };
  }
  if (threads === undefined) throw new Error("tilebase.worker needs web workers, or Node 20.16 or later");
  const prelude = `const port = process.getBuiltinModule("node:worker_threads").parentPort;`;
  // The program's own flags, such as --input-type or --import, are not for this thread.
  const worker = new threads.Worker(prelude + source, { eval: true, execArgv: [] });
  worker.on("message", onReport);
  worker.on("error", onFault);
  return {
    post(order) {
      worker.ref();
      worker.postMessage(order);
    },
    rest: () => worker.unref(),
    stop: () => void worker.terminate(),
  };
}
