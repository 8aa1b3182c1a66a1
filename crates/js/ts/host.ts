// What the program's own thread holds: the compiled module, the tables, and an instance for calls.

import deflated from "built:wasm";
import { inflateSync } from "fflate";

import { Engine, type News, type Outcome, type Table } from "./engine.js";
import { LimitError, TableError } from "./errors.js";
import type { Request } from "./request.js";
import type { OwnHeuristic } from "./types.js";

/** Every table that was built or added, by name. They outlive an instance that traps or is aborted. */
export const tables = new Map<string, Table>();

let module: WebAssembly.Module | undefined;
let engine: Engine | undefined;
let hasAdvised = false;

/**
 * Compiles on first use. Being synchronous and inline, it needs no top-level await and no file, which
 * bundlers treat in different ways. Chromium allows this on the main thread for up to 8 MB.
 */
export function compiled(): WebAssembly.Module {
  if (module === undefined) {
    const text = atob(deflated);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index);
    module = new WebAssembly.Module(inflateSync(bytes) as Uint8Array<ArrayBuffer>);
  }
  return module;
}

export function warn(warning: string): void {
  console.warn("tilebase: %s", warning);
}

export function hear(news: News): void {
  if ("table" in news) tables.set(news.table.name, news.table);
  if ("advice" in news && !hasAdvised) {
    hasAdvised = true;
    warn(news.advice);
  }
}

export function unwrap<T>(outcome: Outcome): T {
  if ("value" in outcome) return outcome.value as T;
  const { name, message, fields } = outcome.failure;
  const Class = name === "LimitError" ? LimitError : name === "TableError" ? TableError : Error;
  throw Object.assign(new Class(message), fields);
}

export function run<T>(request: Request, evaluate?: OwnHeuristic): T {
  // It is taken for the call, so a heuristic that calls the package gets an instance of its own.
  const taken = engine ?? new Engine(compiled(), hear);
  engine = undefined;
  for (const table of tables.values()) taken.offer(table);
  const outcome = taken.call(request, evaluate);
  if (!taken.isSpent) engine = taken;
  return unwrap(outcome);
}
