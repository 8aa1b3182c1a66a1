// Boards and moves, at any size. Nothing here needs a table or takes long.

import { run } from "./host.js";
import { request } from "./request.js";
import type * as t from "./types.js";

/** Whether a board can reach the goal. */
export function isSolvable(board: t.BoardLike, options?: t.GoalOptions): boolean {
  return run(request("isSolvable", { board }, options));
}

/** Why a board can or cannot reach the goal, and what would mend it. */
export function check(board: t.BoardLike, options?: t.GoalOptions): t.Check {
  return run(request("check", { board }, options));
}

/** Every move that can be made, in the order D, L, R, U of the blank. */
export function legalMoves(
  board: t.BoardLike,
  options?: t.GoalOptions & t.StyleOptions & { metric?: t.Metric },
): t.Move[] {
  return run(request("legalMoves", { board }, options));
}

/** The board that moves reach from a board, or from the goal if it is `null` or left out. */
export function apply(sequence: t.MovesLike, board?: t.BoardLike | null, options?: t.ApplyOptions): t.Rows {
  return run(request("apply", { sequence, board }, options));
}

/** Moves from a board in another style: `spell("RD", "123405786", { moves: "number" })` is `"5 6"`. */
export function spell(sequence: t.MovesLike, board: t.BoardLike, options?: t.SpellOptions): string {
  return run(request("spell", { sequence, board }, options));
}

/** A board as text, such as `"1 2 3/4 0 5/7 8 6"`. */
export function format(board: t.BoardLike, options?: t.GoalOptions): string {
  return run(request("format", { board }, options));
}

/** A goal as a board: `goalBoard("last", { shape: "4x4" })`. */
export function goalBoard(goal: t.GoalLike, options?: t.ShapeOptions): t.Rows {
  return run(request("goalBoard", { goal }, options));
}

/** The name of the goal that a board is, if it is a named one. */
export function goalName(board: t.BoardLike, options?: t.ShapeOptions): t.GoalName | null {
  return run(request("goalName", { board }, options));
}
