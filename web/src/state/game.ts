// The puzzle on the page, and the moves that have been played on it.

import { batch, computed, signal } from "@preact/signals";
import { type Rows, apply, check, goalBoard, legalMoves } from "tilebase-puzzle";
import { keyOf } from "../board/grid";
import { Answers, reversed } from "./answers";
import { problem } from "./messages";

export interface Game {
  start: Rows;
  goal: Rows;
  /** The blank's moves from the start, those that Redo would make included. */
  line: string;
  /** How many of them are made. */
  at: number;
  /** From here on the line follows the solution, and is not the player's own. */
  guidedFrom: number | null;
}

export const USUAL_GOAL = "last";

export function newGame(start: Rows, goal: Rows): Game {
  return { start, goal, line: "", at: 0, guidedFrom: null };
}

export function boardOf({ start, line, at }: Game): Rows {
  return apply(line.slice(0, at), start);
}

const solvedBoard = goalBoard(USUAL_GOAL);

export const game = signal(newGame(solvedBoard, solvedBoard));
export const start = computed(() => game.value.start);
export const goal = computed(() => game.value.goal);
export const board = computed(() => boardOf(game.value));
export const moves = computed(() => legalMoves(board.value));
export const solved = computed(() => keyOf(board.value) === keyOf(goal.value));
export const solvable = computed(() => check(start.value, { goal: goal.value }).solvable);

export const answers = signal(new Answers(solvedBoard));
export const answer = computed(() => answers.value.of(board.value));

/** The solution on show: the moves of it that were stepped through, and then the rest. */
export const solution = computed(() => {
  const { line, at, guidedFrom } = game.value;
  const rest = answer.value?.moves;
  if (typeof rest !== "string") return null;
  const first = Math.min(guidedFrom ?? at, at);
  return { first, from: boardOf({ ...game.value, at: first }), moves: line.slice(first, at) + rest, done: at - first };
});

export function resume(next: Game): void {
  batch(() => {
    if (keyOf(next.goal) !== keyOf(goal.value) || keyOf(next.start) !== keyOf(start.value)) {
      answers.value = new Answers(next.goal);
    }
    game.value = next;
    problem.value = null;
  });
}

export function begin(from: Rows, to: Rows): void {
  resume(newGame(from, to));
}

/** `next` agrees with the game on the moves that both have made. */
function advance(next: Game): void {
  const { line, at } = game.value;
  const path = next.at > at ? next.line.slice(at, next.at) : reversed(line.slice(next.at, at));
  batch(() => {
    answers.value.carry(board.value, path, boardOf(next));
    game.value = next;
  });
}

/** Makes a move of the player's own. */
export function play(direction: string): void {
  const { line, at } = game.value;
  advance({ ...game.value, line: line.slice(0, at) + direction, at: at + 1, guidedFrom: null });
}

/** Undoes or redoes moves until `at` of them are made. */
export function goTo(at: number): void {
  if (at >= 0 && at <= game.value.line.length) advance({ ...game.value, at });
}

/** Goes to where `done` moves of the solution on show are made. */
export function follow(done: number): void {
  if (!solution.value) return;
  const { first, moves: all } = solution.value;
  const at = first + done;
  if (at <= game.value.at) goTo(at);
  else advance({ ...game.value, line: game.value.line.slice(0, first) + all.slice(0, done), at, guidedFrom: first });
}
