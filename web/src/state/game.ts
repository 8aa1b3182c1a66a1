// The game on the page, and what follows from it.

import { batch, computed, signal } from "@preact/signals";
import { type Rows, check, goalBoard, legalMoves } from "tilebase-puzzle";
import { sizeOf } from "../board/grid";
import { Answers, reversed } from "./answers";
import { problem } from "./messages";
import { alikeLabels, fitted, picture } from "./picture";
import { type Puzzle, USUAL_GOAL, asked, isSamePuzzle, labelIn, lookOf, puzzleOf } from "./puzzle";
import { type Game, boardOf, isFinished, newGame, pathOf, withMove } from "./record";
import { hints } from "./settings";

export const game = signal(newGame(puzzleOf(goalBoard(USUAL_GOAL), goalBoard(USUAL_GOAL))));
export const puzzle = computed(() => game.value.puzzle);
export const goal = computed(() => puzzle.value.goal);
export const labels = computed(() => puzzle.value.labels);
export const board = computed(() => boardOf(game.value));
export const moves = computed(() => legalMoves(board.value));
export const solved = computed(() => lookOf(board.value, labels.value) === lookOf(goal.value, labels.value));
export const finished = computed(() => isFinished(game.value));
export const solvable = computed(() => canReach(puzzle.value.start, goal.value));

/** With hints off, a finished game may still be studied. */
export const hinting = computed(() => hints.value || (finished.value && game.value.study !== null));

export const answers = signal(new Answers(puzzle.value));
export const answer = computed(() => answers.value.of(board.value));

/** The address of the picture on the tiles, if they have one. */
export const artwork = computed(() => {
  const shown = picture.value;
  return shown && shown.id === puzzle.value.picture ? fitted(shown, ...sizeOf(goal.value)) : null;
});

export function labelOf(tile: number): string {
  return labelIn(labels.value, tile);
}

export function canReach(from: Rows, to: Rows): boolean {
  return check(asked(from, labels.value), { goal: asked(to, labels.value) }).solvable;
}

export function resume(next: Game): void {
  batch(() => {
    const isSame = JSON.stringify(next.puzzle) === JSON.stringify(puzzle.value);
    if (!isSame) answers.value = new Answers(next.puzzle);
    game.value = isSame ? { ...next, puzzle: puzzle.value } : next;
    problem.value = null;
  });
}

/** Starts a game on the board on show, with the changes. If they change nothing, the present game goes on. */
export function begin(changes: Partial<Puzzle>): void {
  const present = { ...puzzle.value, start: board.value };
  const next = { ...present, ...changes };
  if (picture.value && picture.value.id === next.picture) next.labels = alikeLabels(picture.value, next.goal);
  if (!isSamePuzzle(next, present)) resume(newGame(next));
}

/** Goes to another state of the same game. What is known of the board on show goes along. */
export function change(to: (game: Game) => Game): void {
  const next = to(game.value);
  const [old, path] = [pathOf(game.value), pathOf(next)];
  let shared = 0;
  while (shared < old.length && old[shared] === path[shared]) shared += 1;
  batch(() => {
    answers.value.carry(board.value, reversed(old.slice(shared)) + path.slice(shared), boardOf(next));
    game.value = next;
  });
}

/** Makes a move of the player's own. */
export function play(direction: string): void {
  change((old) => withMove(old, direction));
}
