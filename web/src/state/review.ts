// The player's own moves, and which of them were wasted.

import { computed } from "@preact/signals";
import { type Move, type Rows, legalMoves } from "tilebase-puzzle";
import type { Answer } from "./answers";
import { boardOf, game, start } from "./game";

/** Each move costs a search, so a longer game is judged by its last moves. */
const MOST_REVIEWED = 1000;

export interface Played {
  /** From 1. */
  number: number;
  before: Rows;
  move: Move;
}

/** `doubtful` lengthens the best solution known, but the bounds do not prove it wasted. */
export type Verdict = "good" | "wasted" | "doubtful" | "unknown";

export const ownLine = computed(() => game.value.line.slice(0, game.value.guidedFrom ?? undefined));

/** A new move leaves the earlier ones as they were, so they are not played again. */
let last: { from: Rows | null; line: string; played: Played[] } = { from: null, line: "", played: [] };

export const played = computed(() => {
  const [from, line] = [start.value, ownLine.value];
  const first = Math.max(0, line.length - MOST_REVIEWED);
  const extendsLast = from === last.from && line.startsWith(last.line);
  const all = extendsLast ? last.played.filter(({ number }) => number > first) : [];
  const known = first + all.length;
  let before = boardOf({ ...game.peek(), at: known });
  for (const direction of line.slice(known)) {
    const move = legalMoves(before).find((legal) => legal.direction === direction);
    if (!move) break;
    all.push({ number: first + all.length + 1, before, move });
    before = move.board;
  }
  last = { from, line, played: all };
  return all;
});

export function verdictOn(before: Answer | undefined, after: Answer | undefined): Verdict {
  if (!before || !after) return "unknown";
  if (after.lowerBound >= before.length) return "wasted";
  if (after.length <= before.lowerBound) return "good";
  return after.length > before.length ? "doubtful" : "unknown";
}
