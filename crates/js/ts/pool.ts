// The workers, and the calls that wait for one.
//
// A worker that is busy in the module hears no message, and a static site has no shared memory to
// signal it through. So an abort ends the worker. Its tables were handed over as they were built.

import type { Outcome } from "./engine.js";
import { compiled, hear, tables, unwrap } from "./host.js";
import { isOptions, type Request } from "./request.js";
import { cores, spawn, type Thread } from "./spawn.js";
import type { Report } from "./thread.js";
import type { WorkOptions } from "./types.js";

/** Each holds its own copy of the tables. */
const MOST_WORKERS = 4;
/** So that one long call never holds up all the others. */
const FEWEST_WORKERS = 2;

interface Job {
  request: Request;
  onProgress: WorkOptions["onProgress"];
  resolve(outcome: Outcome): void;
  reject(reason: unknown): void;
}

class Member {
  job: Job | undefined;
  readonly #known = new Set<string>();
  readonly #thread: Thread = spawn(
    (report) => this.#hear(report),
    (error) => this.dismiss(error),
  );

  start(job: Job): void {
    const news = [...tables.values()].filter(({ name }) => !this.#known.has(name));
    this.job = job;
    try {
      this.#thread.post({ module: compiled(), tables: news, request: job.request });
      for (const { name } of news) this.#known.add(name);
    } catch (error) {
      this.dismiss(error);
    }
  }

  /** Ends the thread, and its job if it has one. */
  dismiss(reason?: unknown): void {
    this.#thread.stop();
    members.delete(this);
    this.job?.reject(reason);
    this.job = undefined;
    queueMicrotask(dispatch);
  }

  #hear(report: Report): void {
    if ("outcome" in report) {
      this.job?.resolve(report.outcome);
      this.job = undefined;
      if (report.isSpent) this.dismiss();
      else this.#thread.rest();
      dispatch();
    } else if ("progress" in report) {
      try {
        this.job?.onProgress?.(report.progress);
      } catch (error) {
        this.dismiss(error);
      }
    } else {
      if ("table" in report) this.#known.add(report.table.name);
      hear(report);
    }
  }
}

const members = new Set<Member>();
/** In the order of their calls. */
const waiting = new Set<Job>();

function dispatch(): void {
  for (const job of waiting) {
    let member = [...members].find((other) => other.job === undefined);
    if (member === undefined && members.size >= Math.min(Math.max(cores(), FEWEST_WORKERS), MOST_WORKERS)) return;
    waiting.delete(job);
    try {
      member ??= new Member();
      members.add(member);
      member.start(job);
    } catch (error) {
      job.reject(error);
    }
  }
}

/** Runs the request that `make` builds from the options that are not the pool's own. */
export async function submit<T>(options: WorkOptions | undefined, make: (own: unknown) => Request): Promise<T> {
  const { signal, onProgress, ...own } = isOptions(options) ? options : ({} as WorkOptions);
  if (signal && typeof signal.throwIfAborted !== "function") throw new Error("signal must be an AbortSignal");
  if (onProgress && typeof onProgress !== "function") throw new Error("onProgress must be a function");
  // The caller may change an array while the job waits, and a view would be sent with all its buffer.
  const request = make(isOptions(options) ? own : options).map((piece) =>
    typeof piece === "string" ? piece : new Uint8Array(piece),
  );
  signal?.throwIfAborted();
  let job: Job;
  const abort = (): void => {
    waiting.delete(job);
    job.reject(signal?.reason);
    for (const member of members) if (member.job === job) member.dismiss();
  };
  try {
    return unwrap(
      await new Promise<Outcome>((resolve, reject) => {
        job = { request, onProgress, resolve, reject };
        signal?.addEventListener("abort", abort);
        waiting.add(job);
        dispatch();
      }),
    );
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}
