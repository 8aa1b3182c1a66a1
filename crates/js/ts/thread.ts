// The program of a worker. It is built into a string, so that no bundler has to find its file.

import { Engine, failed, type News, type Outcome, type Table } from "./engine.js";
import type { Request } from "./request.js";

export interface Order {
  module: WebAssembly.Module;
  /** Those that this worker has not had. */
  tables: Table[];
  request: Request;
}

export type Report = News | { outcome: Outcome; isSpent: boolean };

/** The browser's `self` or Node's `parentPort`, which `spawn.ts` declares. */
declare const port: MessagePort;

let engine: Engine | undefined;

function report(message: Report): void {
  port.postMessage(message, "table" in message ? [message.table.bytes.buffer] : []);
}

port.addEventListener("message", ({ data }: MessageEvent<Order>) => {
  try {
    engine ??= new Engine(data.module, report);
    for (const table of data.tables) engine.offer(table);
    report({ outcome: engine.call(data.request), isSpent: engine.isSpent });
  } catch (error) {
    report({ outcome: failed(String(error)), isSpent: true });
  }
});
