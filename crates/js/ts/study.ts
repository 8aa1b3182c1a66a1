// For teaching search: the textbook algorithms, their heuristics, and grading.

import { run } from "./host.js";
import { request } from "./request.js";
import type * as t from "./types.js";

export const ALGORITHMS: readonly t.Algorithm[] = ["bfs", "astar", "idastar"];
export const HEURISTICS: readonly t.Heuristic[] = ["misplaced", "manhattan", "linear-conflict", "patterns", "exact"];

/** A built-in heuristic's value for a board, or -1 if it is unsolvable. */
export function estimate(board: t.BoardLike, options?: t.EstimateOptions): number {
  return run(request("estimate", { board }, options));
}

/** Runs a textbook search from a board, and counts its work. */
export function search(board: t.BoardLike, options?: t.SearchOptions): t.SearchReport {
  return run(request("search", { board }, options));
}

/** Plays an answer from a board and judges it. `null` is the claim that there is no solution. */
export function grade(
  board: t.BoardLike,
  answer: t.MovesLike | null,
  options?: t.DistanceOptions & t.StyleOptions,
): t.Grade {
  return run(request("grade", { board, answer }, options));
}
