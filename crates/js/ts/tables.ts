// The large tables, which are built or handed over only on request.

import { run, tables } from "./host.js";
import { request, tableRequest } from "./request.js";
import type * as t from "./types.js";

/** What `generate` would build for a goal, or `null` if its shape has no table. It builds nothing. */
export function tableInfo(options?: t.TableOptions): t.TableInfo | null {
  const info = run<Omit<t.TableInfo, "ready"> | null>(request("tableInfo", {}, options));
  return info && { ...info, ready: tables.has(info.name) };
}

/** Builds the best table for a goal in memory, unless it is ready, and gives the name of its file. */
export function generate(options?: t.TableOptions): string {
  return run(request("generate", {}, options));
}

/** Takes the bytes of a table file, which then serve later calls, in workers too. Gives the file's name. */
export function addTable(bytes: ArrayBuffer | Uint8Array): string {
  return run(tableRequest(bytes));
}
