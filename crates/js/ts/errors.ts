// The errors that a program may want to tell apart. Bad input is a plain `Error`.

import type { SearchReport } from "./types.js";

/** The bytes of a table are damaged, or are no table. */
export class TableError extends Error {
  override name = "TableError";
}

/** A search reached `timeout`, `maxNodes` or `atMost` before it found the answer. */
export class LimitError extends Error {
  override name = "LimitError";
  /** No solution is shorter than this. It is not the distance. */
  lowerBound = 0;
  /** The shortest solution known, if any is. It is not proved optimal. From `grade`, it is the answer. */
  moves: string | null = null;
  /** The length of `moves`. */
  upperBound: number | null = null;
  /** From `search`: the work that was done. */
  report: SearchReport | null = null;
}
