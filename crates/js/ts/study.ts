// For teaching search: the textbook algorithms, their heuristics, and grading.

import { run } from "./host.js";
import { request } from "./request.js";
import type * as t from "./types.js";

export const ALGORITHMS: readonly t.Algorithm[] = [
  "bfs",
  "dfs",
  "ucs",
  "iddfs",
  "bidirectional",
  "greedy",
  "astar",
  "idastar",
  "rbfs",
];
/** The algorithms that use a heuristic. */
export const INFORMED: readonly t.Algorithm[] = ["greedy", "astar", "idastar", "rbfs"];
export const HEURISTICS: readonly t.Heuristic[] = [
  "zero",
  "misplaced",
  "euclidean",
  "manhattan",
  "linear-conflict",
  "walking-distance",
  "patterns",
  "exact",
];

/** A built-in heuristic's value for a board, or -1 if it is unsolvable. */
export function estimate(board: t.BoardLike, options?: t.EstimateOptions): number {
  return run(request("estimate", { board }, options));
}

/** Runs a textbook search from a board, and counts its work. */
export function search(
  board: t.BoardLike,
  options?: Omit<t.SearchOptions, "heuristic"> & { heuristic?: t.Heuristic | t.OwnHeuristic },
): t.SearchReport {
  const heuristic = options?.heuristic;
  if (typeof heuristic !== "function") return run(request("search", { board }, options));
  // An exception must not pass through the module. NaN ends the search in good order.
  const thrown: unknown[] = [];
  try {
    return run(request("search", { board, own: true }, { ...options, heuristic: null }), (cells) => {
      try {
        const value = heuristic(cells);
        return typeof value === "number" ? value : NaN;
      } catch (error) {
        thrown.push(error);
        return NaN;
      }
    });
  } catch (error) {
    throw thrown.length > 0 ? thrown[0] : error;
  }
}

/** Plays an answer from a board and judges it. `null` is no reply, and is unreadable. */
export function grade(board: t.BoardLike, answer: t.AnswerLike, options?: t.GradeOptions): t.Grade {
  return run(request("grade", { board, answer }, options));
}
