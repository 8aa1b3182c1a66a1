// A board as the page lays it out: rows of tiles, where 0 is the blank.

import type { Rows } from "tilebase-puzzle";

/** The label of each tile, by its number. `null` if the tiles show their numbers. */
export type Labels = readonly string[] | null;

export interface Cell {
  tile: number;
  row: number;
  col: number;
}

export function sizeOf(board: Rows): [rows: number, cols: number] {
  return [board.length, board[0]?.length ?? 0];
}

export function cellCount(board: Rows): number {
  const [rows, cols] = sizeOf(board);
  return rows * cols;
}

export function cellsOf(board: Rows): Cell[] {
  return board.flatMap((tiles, row) => tiles.map((tile, col) => ({ tile, row, col })));
}

/** A long game asks for the same boards' keys at every move. */
const keys = new WeakMap<Rows, string>();

/** The board as text that every front end reads, and that needs no escaping in an address. */
export function keyOf(board: Rows): string {
  const key = keys.get(board) ?? board.join("/");
  keys.set(board, key);
  return key;
}

export function swapped(board: Rows, a: number, b: number): Rows {
  const other = new Map([
    [a, b],
    [b, a],
  ]);
  return board.map((tiles) => tiles.map((tile) => other.get(tile) ?? tile));
}

/** The board for a screen reader. */
export function spoken(board: Rows, labels: Labels): string {
  const names = (tiles: number[]): string[] => tiles.map((tile) => (tile ? (labels?.[tile] ?? `${tile}`) : "blank"));
  return board.map((tiles, row) => `Row ${row + 1}: ${names(tiles).join(", ")}.`).join(" ");
}

/** The type size of a tile's label, as a share of the cell. */
export function typeShare(board: Rows, labels: Labels): number {
  const longest = Math.max(...(labels ?? [`${cellCount(board) - 1}`]).map((label) => Array.from(label).length));
  return Math.min(0.42, 1.1 / longest);
}
