// A start and a goal. Every tile has a number of its own, by which the page follows it, and may show another label.

import { type Rows, goalName, readBoards } from "tilebase-puzzle";
import { type Labels, keyOf, sizeOf } from "../board/grid";

export const USUAL_GOAL = "last";

const BLANK = "_";

/** A board as the package reads and writes it, in numbers or in labels. */
export type Written = readonly (readonly (number | string | null)[])[];

export interface Puzzle {
  start: Rows;
  goal: Rows;
  labels: Labels;
  /** The `id` of the picture on the tiles. */
  picture: string | null;
}

export function labelIn(labels: Labels, tile: number): string {
  return labels?.[tile] ?? String(tile);
}

export function written(board: Rows, labels: Labels): Written {
  return labels ? board.map((tiles) => tiles.map((tile) => labelIn(labels, tile))) : board;
}

/** Boards that look the same have the same key. */
export function lookOf(board: Rows, labels: Labels): string {
  return labels ? JSON.stringify(written(board, labels)) : keyOf(board);
}

export function hasRepeats(labels: Labels): boolean {
  return labels !== null && new Set(labels).size < labels.length;
}

/** A board for the package, in which tiles with one label have one number. */
export function asked(board: Rows, labels: Labels): Rows {
  return labels ? board.map((tiles) => tiles.map((tile) => labels.indexOf(labelIn(labels, tile)))) : board;
}

/** The label in each cell. Where the blank has no mark of its own, it is the 0. */
function labelsOf(board: Written): string[][] {
  const blank = board.flat().find((cell) => cell === null || cell === BLANK);
  return board.map((cells) => cells.map((cell) => (cell === (blank === undefined ? 0 : blank) ? BLANK : String(cell))));
}

/** The reverse of `written`. Tiles with one label take its numbers in order. */
function numbered(board: Written, labels: Labels): Rows {
  if (!labels) return board.map((cells) => cells.map(Number));
  const unused: (string | null)[] = [...labels];
  function take(label: string): number {
    const tile = unused.indexOf(label);
    unused[tile] = null;
    return tile;
  }
  return labelsOf(board).map((cells) => cells.map(take));
}

/** The reverse of `asked`. */
export function answered(board: Rows, labels: Labels): Rows {
  return numbered(written(board, labels), labels);
}

/** The package writes a named goal in the labels of the board that it is read with. */
function usualGoal(board: Written): Written {
  return readBoards(JSON.stringify(board), { goal: USUAL_GOAL })[0]?.goal ?? board;
}

/** The puzzle of a board that the package has read, and of its goal if it has one. */
export function puzzleOf(board: Written, stated: Written | null): Puzzle {
  const goal = stated ?? usualGoal(board);
  const cells = goal.flat();
  const isNumbered = cells.every((_, tile) => cells.includes(tile));
  const tiles = labelsOf(goal)
    .flat()
    .filter((label) => label !== BLANK);
  const labels = isNumbered ? null : [BLANK, ...tiles];
  return { start: numbered(board, labels), goal: numbered(goal, labels), labels, picture: null };
}

export function isSamePuzzle(a: Puzzle, b: Puzzle): boolean {
  const looksSame = (part: "start" | "goal"): boolean => lookOf(a[part], a.labels) === lookOf(b[part], b.labels);
  return looksSame("start") && looksSame("goal") && a.picture === b.picture;
}

export function shapeOf({ goal }: Puzzle): string {
  return sizeOf(goal).join("x");
}

/** A goal in labels has no name. */
export function nameOfGoal({ goal, labels }: Pick<Puzzle, "goal" | "labels">): string | null {
  return labels ? null : goalName(goal);
}

/** The labels under which each tile counts as the tile `twin(tile)`, or `null` if each is only itself. */
export function twinLabels(cells: number, twin: (tile: number) => number): Labels {
  const labels = Array.from({ length: cells }, (_, tile) => (tile === 0 ? BLANK : String(twin(tile))));
  return hasRepeats(labels) ? labels : null;
}
