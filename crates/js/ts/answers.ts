// Answers from a table or a search. They block until they are done: see `worker` for long ones.

import { run } from "./host.js";
import { batchRequest, request, scrambleRequest } from "./request.js";
import type * as t from "./types.js";

/** The fewest moves from a board to the goal, or -1 if it is unsolvable. */
export function distance(board: t.BoardLike, options?: t.AtMostOptions): number {
  return run(request("distance", { board }, options));
}

/** An optimal solution, or `null` if the board is unsolvable. The goal's own is `""`. */
export function solve(board: t.BoardLike, options?: t.SolveOptions): string | null;
/** A short solution at any size with a proved bound, or `null` if the board is unsolvable. */
export function solve(board: t.BoardLike, options: t.NearOptions): t.NearSolution | null;
export function solve(board: t.BoardLike, options: t.StageOptions): t.StagedSolution | null;
export function solve(board: t.BoardLike, options?: object): unknown {
  return run(request("solve", { board }, options));
}

/** Every optimal solution, in alphabetical order of the blank's moves. */
export function solutions(board: t.BoardLike, options?: t.SolutionsOptions): string[] {
  return run(request("solutions", { board }, options));
}

/** The moves left, and every move that starts an optimal solution. */
export function hint(board: t.BoardLike, options?: t.SolveOptions): t.Hint;
/** A plan at any size, and its first move. */
export function hint(board: t.BoardLike, options: t.NearOptions): t.NearHint;
export function hint(board: t.BoardLike, options: t.StageOptions): t.StagedHint;
export function hint(board: t.BoardLike, options?: object): unknown {
  return run(request("hint", { board }, options));
}

/** Every legal move, best first, with the distance that it leaves. */
export function explore(board: t.BoardLike, options?: t.DistanceOptions & t.StyleOptions): t.Exploration {
  return run(request("explore", { board }, options));
}

/** `count` distinct random boards. */
export function scramble(options: t.ScrambleOptions & t.CountOptions): t.Rows[];
/** A random solvable board. */
export function scramble(options?: t.ScrambleOptions): t.Rows;
/** `count` distinct random boards at a distance. */
export function scramble(distance: t.Distances | null, options: t.ScrambleOptions & t.CountOptions): t.Rows[];
/** A random board at a distance. */
export function scramble(distance: t.Distances | null, options?: t.ScrambleOptions): t.Rows;
export function scramble(first?: unknown, options?: object): unknown {
  return run(scrambleRequest(first, options));
}

/** The distances of many boards of up to 12 cells, -1 for an unsolvable one. */
export function distances(cells: t.Cells, options?: t.TableOptions): Int8Array {
  return run(batchRequest(cells, options));
}
