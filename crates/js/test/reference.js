// A plain breadth-first search, which shares no code with the package.

/** Every board that can reach the goal, back to back, and the distance of each. */
export function allDistances(goal) {
  const cols = goal[0].length;
  const [boards, distances, seen] = [[goal.flat()], [0], new Set([goal.flat().join("")])];
  for (const [index, board] of boards.entries()) {
    const blank = board.indexOf(0);
    const sideways = [blank - 1, blank + 1].filter((cell) => Math.floor(cell / cols) === Math.floor(blank / cols));
    for (const cell of [blank - cols, blank + cols, ...sideways].filter((near) => near in board)) {
      const next = board.with(blank, board[cell]).with(cell, 0);
      if (seen.size < seen.add(next.join("")).size) {
        boards.push(next);
        distances.push(distances[index] + 1);
      }
    }
  }
  return { cells: Uint8Array.from(boards.flat()), distances: Int8Array.from(distances) };
}
