// What is known so far about the boards of one game. Knowledge only improves.

import { signal } from "@preact/signals";
import { type ReviewedMove, type ReviewedStage, type Rows, type Stage, type Staging, solve } from "tilebase-puzzle";
import { type Labels, cellCount, keyOf } from "../board/grid";
import { type Puzzle, asked, lookOf } from "./puzzle";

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
  /** The goal, for the package. */
  readonly goal: Rows;
  readonly #labels: Labels;
  readonly #known = new Map<string, Answer>();
  readonly #lookedUp = new WeakMap<Rows, Answer>();
  readonly #stages = new Map<string, Stage[]>();
  readonly #steps = new Map<string, ReviewedMove>();
  readonly #reviews = new Map<string, ReviewedStage[]>();
  readonly #revision = signal(0);

  constructor({ goal, labels }: Puzzle) {
    this.#labels = labels;
    this.goal = this.asked(goal);
    this.learnSolution(goal, "");
  }

  /** A board, for the package. */
  asked(board: Rows): Rows {
    return asked(board, this.#labels);
  }

  /** Whoever reads is run again when more is learnt. */
  #read<T>(facts: Map<string, T>, key: string): T | undefined {
    void this.#revision.value;
    return facts.get(key);
  }

  #write<T>(facts: Map<string, T>, key: string, fact: T): void {
    facts.set(key, fact);
    this.#revision.value = this.#revision.peek() + 1;
  }

  of(board: Rows): Answer | undefined {
    if (cellCount(board) > LOOKED_UP_CELLS) return this.#read(this.#known, lookOf(board, this.#labels));
    if (!this.#lookedUp.has(board)) {
      const moves = solve(this.asked(board), { goal: this.goal });
      if (moves !== null) this.#lookedUp.set(board, optimally(moves));
    }
    return this.#lookedUp.get(board);
  }

  /** Of two solutions of one length the first stays, unless `preferred`. */
  learn(board: Rows, news: Answer, preferred = false): void {
    const key = lookOf(board, this.#labels);
    const old = this.#known.get(key) ?? news;
    const winsTie = old.moves === null || (preferred && news.moves !== null);
    const { length, moves } = news.length < old.length || (news.length === old.length && winsTie) ? news : old;
    const lowerBound = Math.max(old.lowerBound, news.lowerBound);
    this.#write(this.#known, key, { length, moves, lowerBound, effort: Math.max(old.effort, news.effort) });
  }

  learnSolution(board: Rows, optimal: string): void {
    this.learn(board, optimally(optimal));
  }

  stagesOf(board: Rows, staging: Staging): Stage[] | undefined {
    return this.#read(this.#stages, `${staging} ${keyOf(board)}`);
  }

  learnStages(board: Rows, staging: Staging, stages: Stage[]): void {
    this.#write(this.#stages, `${staging} ${keyOf(board)}`, stages);
  }

  /** The verdict on a move from a board. */
  stepOf(board: Rows, move: string): ReviewedMove | undefined {
    return this.#read(this.#steps, `${move} ${keyOf(board)}`);
  }

  learnStep(board: Rows, step: ReviewedMove): void {
    this.#write(this.#steps, `${step.move} ${keyOf(board)}`, step);
  }

  /** The stages of a game from the puzzle's start. */
  reviewOf(line: string, staging: Staging): ReviewedStage[] | undefined {
    return this.#read(this.#reviews, `${staging} ${line}`);
  }

  learnReview(line: string, staging: Staging, stages: ReviewedStage[]): void {
    this.#write(this.#reviews, `${staging} ${line}`, stages);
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
