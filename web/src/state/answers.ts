// What is known so far about the boards of one game. Knowledge only improves.

import { signal } from "@preact/signals";
import { type Rows, solve } from "tilebase-puzzle";
import { cellCount, keyOf } from "../board/grid";

/** Up to here a lookup takes microseconds, and so is made while drawing. */
const LOOKED_UP_CELLS = 9;

const OPPOSITE: Record<string, string> = { D: "U", L: "R", R: "L", U: "D" };

export interface Answer {
  /** That of the shortest solution known. */
  length: number;
  lowerBound: number;
  /** A solution of `length` moves, unless only the length is known. */
  moves: string | null;
  /** The highest effort at which a near-optimal search has tried this board. */
  effort: number;
}

export function isProved(answer: Answer | undefined): boolean {
  return answer !== undefined && answer.lowerBound === answer.length;
}

export function reversed(moves: string): string {
  return Array.from(moves, (move) => OPPOSITE[move])
    .toReversed()
    .join("");
}

function optimally(moves: string): Answer {
  return { moves, length: moves.length, lowerBound: moves.length, effort: 0 };
}

export class Answers {
  readonly goal: Rows;
  readonly #known = new Map<string, Answer>();
  readonly #lookedUp = new WeakMap<Rows, Answer>();
  readonly #revision = signal(0);

  constructor(goal: Rows) {
    this.goal = goal;
    this.learnSolution(goal, "");
  }

  /** Whoever asks is run again when more is learnt. */
  of(board: Rows): Answer | undefined {
    if (cellCount(board) > LOOKED_UP_CELLS) {
      void this.#revision.value;
      return this.#known.get(keyOf(board));
    }
    if (!this.#lookedUp.has(board)) {
      const moves = solve(board, { goal: this.goal });
      if (moves !== null) this.#lookedUp.set(board, optimally(moves));
    }
    return this.#lookedUp.get(board);
  }

  /** Of two solutions of one length the first stays, unless `preferred`. */
  learn(board: Rows, news: Answer, preferred = false): void {
    const key = keyOf(board);
    const old = this.#known.get(key) ?? news;
    const winsTie = old.moves === null || (preferred && news.moves !== null);
    const { length, moves } = news.length < old.length || (news.length === old.length && winsTie) ? news : old;
    const lowerBound = Math.max(old.lowerBound, news.lowerBound);
    this.#known.set(key, { length, moves, lowerBound, effort: Math.max(old.effort, news.effort) });
    this.#revision.value = this.#revision.peek() + 1;
  }

  learnSolution(board: Rows, optimal: string): void {
    this.learn(board, optimally(optimal));
  }

  /**
   * Passes what is known of `from` to the board that `path` leads to: the rest of the solution, or
   * else the way back and then all of it. So hints never go in circles.
   */
  carry(from: Rows, path: string, to: Rows): void {
    const known = this.of(from);
    if (!known || known.moves === null) return;
    const moves = known.moves.startsWith(path) ? known.moves.slice(path.length) : reversed(path) + known.moves;
    const lowerBound = Math.max(0, known.lowerBound - path.length);
    this.learn(to, { moves, length: moves.length, lowerBound, effort: 0 }, true);
  }
}
