// The searches that are compared, and their names.

import type { Algorithm, Heuristic } from "tilebase-puzzle";

/** The options of the package's `search` that tell one row from another. */
export interface Search {
  algorithm: Algorithm;
  heuristic?: Heuristic;
  weight?: number;
}

export const ALGORITHM_TITLES: Record<Algorithm, string> = {
  bfs: "Breadth-first",
  dfs: "Depth-first",
  ucs: "Uniform-cost",
  iddfs: "Iterative deepening",
  bidirectional: "Bidirectional",
  greedy: "Greedy",
  astar: "A*",
  idastar: "IDA*",
  rbfs: "RBFS",
};

export const HEURISTIC_TITLES: Record<Heuristic, string> = {
  zero: "zero",
  misplaced: "misplaced tiles",
  euclidean: "Euclidean",
  manhattan: "Manhattan",
  "linear-conflict": "linear conflict",
  "walking-distance": "walking distance",
  patterns: "pattern databases",
  exact: "exact distance",
};

export const FIRST_SHOWN: Search = { algorithm: "astar", heuristic: "manhattan" };

export const USUAL_SEARCHES: Search[] = [
  { algorithm: "bfs" },
  { algorithm: "dfs" },
  { algorithm: "ucs" },
  { algorithm: "iddfs" },
  { algorithm: "bidirectional" },
  { algorithm: "greedy", heuristic: "manhattan" },
  { algorithm: "astar", heuristic: "misplaced" },
  FIRST_SHOWN,
  { algorithm: "astar", heuristic: "linear-conflict" },
  { algorithm: "idastar", heuristic: "manhattan" },
];

/** What follows the algorithm's title: "Manhattan × 2". */
export function guideOf({ heuristic, weight = 1 }: Search): string {
  if (!heuristic) return "";
  return weight === 1 ? HEURISTIC_TITLES[heuristic] : `${HEURISTIC_TITLES[heuristic]} × ${weight}`;
}

/** No two searches share a title. */
export function titleOf(search: Search): string {
  return `${ALGORITHM_TITLES[search.algorithm]} ${guideOf(search)}`.trim();
}
