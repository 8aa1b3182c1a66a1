// Sliding and breadth-first search, written plainly and without the package. A board is "1,2/3,0".

const STEPS: Record<string, [number, number]> = { D: [1, 0], L: [0, -1], R: [0, 1], U: [-1, 0] };

/** The board after the blank makes the moves, or `null` if it leaves the board. */
export function after(board: string, moves: string): string | null {
  const cols = board.split("/")[0]?.split(",").length ?? 0;
  const tiles = board.split(/[,/]/);
  let blank = tiles.indexOf("0");
  for (const move of moves) {
    const [down, right] = STEPS[move] ?? [NaN, NaN];
    const [next, col] = [blank + down * cols + right, (blank % cols) + right];
    const tile = tiles[next];
    if (tile === undefined || col < 0 || col >= cols) return null;
    [tiles[blank], tiles[next], blank] = [tile, "0", next];
  }
  return tiles.map((tile, cell) => (cell === 0 ? "" : cell % cols ? "," : "/") + tile).join("");
}

/** The fewest moves to a board that passes the test, or `null`. */
export function shortest(board: string, isGoal: (board: string) => boolean): string | null {
  const paths = new Map([[board, ""]]);
  for (const [current, path] of paths) {
    if (isGoal(current)) return path;
    for (const move of "DLRU") {
      const next = after(current, move);
      if (next !== null && !paths.has(next)) paths.set(next, path + move);
    }
  }
  return null;
}

/** The fewest moves between two boards, or -1. */
export function distance(board: string, goal: string): number {
  return shortest(board, (reached) => reached === goal)?.length ?? -1;
}

/** The goal with the blank last. */
export function last(rows: number, cols: number): string {
  const row = (index: number): number[] =>
    Array.from({ length: cols }, (_, col) => (index * cols + col + 1) % (rows * cols));
  return Array.from({ length: rows }, (_, index) => row(index)).join("/");
}
