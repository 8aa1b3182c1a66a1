// The functions that may take long, run on another thread.

import { submit } from "./pool.js";
import { batchRequest, isOptions, request, scrambleRequest } from "./request.js";
import type * as t from "./types.js";

type With<Options> = Options & t.WorkOptions;

/** The fewest moves from a board to the goal, or -1 if it is unsolvable. */
export function distance(board: t.BoardLike, options?: With<t.AtMostOptions>): Promise<number> {
  return submit(options, (own) => request("distance", { board }, own));
}

/** An optimal solution, or `null` if the board is unsolvable. The goal's own is `""`. */
export function solve(board: t.BoardLike, options?: With<t.SolveOptions>): Promise<string | null>;
/** A short solution at any size with a proved bound, or `null` if the board is unsolvable. */
export function solve(board: t.BoardLike, options: With<t.NearOptions>): Promise<t.NearSolution | null>;
export function solve(board: t.BoardLike, options: With<t.StageOptions>): Promise<t.StagedSolution | null>;
export function solve(board: t.BoardLike, options?: t.WorkOptions): Promise<unknown> {
  return submit(options, (own) => request("solve", { board }, own));
}

/** Every optimal solution, in alphabetical order of the blank's moves. */
export function solutions(board: t.BoardLike, options?: With<t.SolutionsOptions>): Promise<string[]> {
  return submit(options, (own) => request("solutions", { board }, own));
}

/** The moves left, and every move that starts an optimal solution. */
export function hint(board: t.BoardLike, options?: With<t.SolveOptions>): Promise<t.Hint>;
/** A plan at any size, and its first move. */
export function hint(board: t.BoardLike, options: With<t.NearOptions>): Promise<t.NearHint>;
export function hint(board: t.BoardLike, options: With<t.StageOptions>): Promise<t.StagedHint>;
export function hint(board: t.BoardLike, options?: t.WorkOptions): Promise<unknown> {
  return submit(options, (own) => request("hint", { board }, own));
}

/** Every legal move, best first, with the distance that it leaves. */
export function explore(
  board: t.BoardLike,
  options?: With<t.DistanceOptions & t.StyleOptions>,
): Promise<t.Exploration> {
  return submit(options, (own) => request("explore", { board }, own));
}

/** `count` distinct random boards. */
export function scramble(options: With<t.ScrambleOptions & t.CountOptions>): Promise<t.Rows[]>;
/** A random solvable board. */
export function scramble(options?: With<t.ScrambleOptions>): Promise<t.Rows>;
/** `count` distinct random boards at a distance. */
export function scramble(
  distance: t.Distances | null,
  options: With<t.ScrambleOptions & t.CountOptions>,
): Promise<t.Rows[]>;
/** A random board at a distance. */
export function scramble(distance: t.Distances | null, options?: With<t.ScrambleOptions>): Promise<t.Rows>;
export function scramble(first?: unknown, options?: t.WorkOptions): Promise<unknown> {
  return isOptions(first)
    ? submit(first, (own) => scrambleRequest(own, options))
    : submit(options, (own) => scrambleRequest(first, own));
}

/** The distances of many boards of up to 12 cells, -1 for an unsolvable one. */
export function distances(cells: t.Cells, options?: With<t.TableOptions>): Promise<Int8Array> {
  return submit(options, (own) => batchRequest(cells, own));
}

/** A built-in heuristic's value for a board, or -1 if it is unsolvable. */
export function estimate(board: t.BoardLike, options?: With<t.EstimateOptions>): Promise<number> {
  return submit(options, (own) => request("estimate", { board }, own));
}

/** Runs a textbook search from a board, and counts its work. */
export function search(board: t.BoardLike, options?: With<t.SearchOptions>): Promise<t.SearchReport> {
  if (typeof options?.heuristic === "function") {
    return Promise.reject(new Error("a function cannot be sent to a worker: pass it to tilebase.search"));
  }
  return submit(options, (own) => request("search", { board }, own));
}

/** Plays an answer from a board and judges it. `null` is no reply, and is unreadable. */
export function grade(board: t.BoardLike, answer: t.AnswerLike, options?: With<t.GradeOptions>): Promise<t.Grade> {
  return submit(options, (own) => request("grade", { board, answer }, own));
}

/** Builds the best table for a goal in memory, unless it is ready, and gives the name of its file. */
export function generate(options?: With<t.TableOptions>): Promise<string> {
  return submit(options, (own) => request("generate", {}, own));
}
