// The searches that are compared, and their names.

import { signal } from "@preact/signals";
import { ALGORITHMS, type Algorithm, HEURISTICS, type Heuristic, INFORMED } from "tilebase-puzzle";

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

export const listedSearches = signal(USUAL_SEARCHES);

/** A search in a link: `astar:manhattan:2`. */
export function codeOf({ algorithm, heuristic, weight = 1 }: Search): string {
  return [algorithm, heuristic, weight === 1 ? "" : String(weight)].filter(Boolean).join(":");
}

export function searchOf(code: string): Search | null {
  const [first, second, third = "1"] = code.split(":");
  const algorithm = ALGORITHMS.find((name) => name === first);
  const heuristic = HEURISTICS.find((name) => name === second);
  if (!algorithm || INFORMED.includes(algorithm) !== Boolean(heuristic)) return null;
  const search = { algorithm, heuristic, weight: algorithm === "astar" ? Math.abs(Number(third)) || 0 : undefined };
  return codeOf(search) === code ? search : null;
}

/** What follows the algorithm's title: "Manhattan × 2". */
export function guideOf({ heuristic, weight = 1 }: Search): string {
  if (!heuristic) return "";
  return weight === 1 ? HEURISTIC_TITLES[heuristic] : `${HEURISTIC_TITLES[heuristic]} × ${weight}`;
}

/** No two searches share a title. */
export function titleOf(search: Search): string {
  return `${ALGORITHM_TITLES[search.algorithm]} ${guideOf(search)}`.trim();
}
