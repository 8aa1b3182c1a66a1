// The moves of the player's game, and the package's verdicts on them.

import { computed } from "@preact/signals";
import { type Move, type Rows, apply, legalMoves } from "tilebase-puzzle";
import { answers, game, puzzle } from "./game";

/** Each move costs a search, so a longer game is judged by its last moves. */
const MOST_REVIEWED = 1000;

export interface Played {
  /** From 1. */
  number: number;
  before: Rows;
  move: Move;
}

/** A `helped` move is the page's. One that is `unproved` was graded without a result, and a `waiting` one not yet. */
export type Verdict = "good" | "wasted" | "unproved" | "waiting" | "helped";

export const line = computed(() => game.value.line);

/** A new move leaves the earlier ones as they were, so they are not played again. */
let last: { from: Rows | null; line: string; played: Played[] } = { from: null, line: "", played: [] };

export const played = computed(() => {
  const from = puzzle.value.start;
  const first = Math.max(0, line.value.length - MOST_REVIEWED);
  const extendsLast = from === last.from && line.value.startsWith(last.line);
  const all = extendsLast ? last.played.filter(({ number }) => number > first) : [];
  const known = first + all.length;
  let before = apply(line.value.slice(0, known), from);
  for (const direction of line.value.slice(known)) {
    const move = legalMoves(before).find((legal) => legal.direction === direction);
    if (!move) break;
    all.push({ number: first + all.length + 1, before, move });
    before = move.board;
  }
  last = { from, line: line.value, played: all };
  return all;
});

export function verdictOn({ number, before, move }: Played): Verdict {
  if (game.value.helped.includes(number - 1)) return "helped";
  const step = answers.value.stepOf(before, move.direction);
  if (!step) return "waiting";
  if (step.wasted === null) return "unproved";
  return step.wasted ? "wasted" : "good";
}
