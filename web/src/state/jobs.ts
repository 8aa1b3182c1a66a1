// What the page most lacks, as the next job for a worker.

import { computed } from "@preact/signals";
import {
  type Progress,
  type Rows,
  type Staging,
  type WorkOptions,
  legalMoves,
  tableInfo,
  worker,
} from "tilebase-puzzle";
import { cellCount } from "../board/grid";
import { type Answers, isProved, reversed } from "./answers";
import { answers, board, finished, hinting, labels, puzzle, solvable } from "./game";
import { hasRepeats } from "./puzzle";
import { line, played, verdictOn } from "./review";
import { followed, method, stages } from "./solution";

/** Up to here a distance is proved unasked, mostly within a second. */
const PROVED_CELLS = 16;

/** Beyond this there are no pattern databases, and a proof is out of reach. */
const PROVABLE_CELLS = 25;

/** Work that may take more memory than this needs the user's consent. */
export const UNASKED_BYTES = 100e6;

/** Near-optimal searches: at once, a moment later, and when asked. The last takes 60 MB. */
export const EFFORT = { first: 1, settled: 4, asked: 7 };

/** Moves are graded so many at a time, so that verdicts come steadily and a new move loses little work. */
const GRADED_AT_ONCE = 20;

/** How long a verdict may take where distances are not proved unasked. */
const GRADING_SECONDS = 0.05;

export type Wish = "shorten" | "prove";
export type Purpose = Wish | "plan" | "stages" | "moves" | "review";

export interface Job {
  purpose: Purpose;
  run: (work: WorkOptions) => Promise<void>;
}

/** A slow search among repeated tiles builds their table of its own accord, so none starts if that is large. */
export const provable = computed(() => {
  const table = hasRepeats(labels.value) ? tableInfo({ goal: answers.value.goal }) : null;
  return cellCount(answers.value.goal) <= PROVABLE_CELLS && (table?.memory ?? 0) <= UNASKED_BYTES;
});

export function isProvedUnasked(): boolean {
  return provable.value && cellCount(board.value) <= PROVED_CELLS;
}

/** A board's solution may start any neighbour's, and a neighbour's may beat it. */
function shareWithNeighbours(known: Answers, tiles: Rows): void {
  const moves = legalMoves(tiles);
  for (const { direction, board: next } of moves) {
    const [here, there] = [known.of(tiles), known.of(next)];
    if (here && there && there.length + 1 < here.length) known.carry(next, reversed(direction), tiles);
  }
  for (const { direction, board: next } of moves) known.carry(tiles, direction, next);
}

/** A near-optimal search, unless the board has had one of that effort. */
function plan(known: Answers, tiles: Rows, purpose: Purpose = "plan", effort = EFFORT.first): Job | null {
  const best = known.of(tiles);
  if (isProved(best) || (best?.effort ?? 0) >= effort) return null;
  async function run(work: WorkOptions): Promise<void> {
    const options = { ...work, goal: known.goal, effort, from: best?.moves ?? undefined, timeout: Infinity };
    const found = await worker.solve(known.asked(tiles), { ...options, near: true });
    if (found) known.learn(tiles, { ...found, effort });
  }
  return { purpose, run };
}

/** An optimal search, unless the board has an optimal solution. */
function prove(known: Answers, tiles: Rows): Job | null {
  if (isProved(known.of(tiles)) && known.of(tiles)?.moves !== null) return null;
  async function run(work: WorkOptions): Promise<void> {
    function onProgress(progress: Progress): void {
      const best = known.of(tiles);
      if (best && progress.task === "search" && progress.bound !== null && progress.bound > best.lowerBound) {
        known.learn(tiles, { ...best, lowerBound: progress.bound });
        shareWithNeighbours(known, tiles);
      }
      work.onProgress?.(progress);
    }
    const optimal = await worker.solve(known.asked(tiles), {
      ...work,
      onProgress,
      goal: known.goal,
      timeout: Infinity,
    });
    if (optimal !== null) known.learnSolution(tiles, optimal);
  }
  return { purpose: "prove", run };
}

function proveMoves(known: Answers, tiles: Rows): Job | null {
  const legal = legalMoves(tiles);
  if (legal.every((move) => isProved(known.of(move.board)))) return null;
  async function run(work: WorkOptions): Promise<void> {
    const { moves } = await worker.explore(known.asked(tiles), { ...work, goal: known.goal, timeout: Infinity });
    for (const { direction, distance } of moves) {
      const next = legal.find((move) => move.direction === direction);
      if (next) known.learn(next.board, { length: distance, lowerBound: distance, moves: null, effort: 0 });
    }
  }
  return { purpose: "moves", run };
}

function planMoves(known: Answers, tiles: Rows): Job | null {
  shareWithNeighbours(known, tiles);
  const jobs = legalMoves(tiles).map((move) => plan(known, move.board, "moves"));
  return jobs.find(Boolean) ?? null;
}

function planStages(known: Answers): Job | null {
  const [staging, { from }] = [method.value, followed.value];
  if (staging === "shortest" || stages.value) return null;
  return {
    purpose: "stages",
    run: async (work) => {
      const found = await worker.solve(from, { ...work, goal: known.goal, stages: staging });
      known.learnStages(from, staging, found?.stages ?? []);
    },
  };
}

function gradeMoves(known: Answers): Job | null {
  const first = played.value.findIndex((move) => verdictOn(move) === "waiting");
  const moves = first < 0 ? [] : played.value.slice(first, first + GRADED_AT_ONCE);
  const from = moves[0]?.before;
  if (!from) return null;
  const options = { goal: known.goal, steps: true, timeout: isProvedUnasked() ? Infinity : GRADING_SECONDS };
  return {
    purpose: "review",
    run: async (work) => {
      const answer = moves.map(({ move }) => move.direction).join("");
      const { steps } = await worker.grade(known.asked(from), answer, { ...work, ...options });
      moves.forEach(({ before, move }, index) => {
        known.learnStep(before, steps?.[index] ?? { move: move.direction, distance: null, wasted: null });
      });
    },
  };
}

/** The order of stages by which a game is reviewed. */
export function reviewedStaging(): Staging {
  return method.value === "fringe" ? "fringe" : "rows";
}

function gradeStages(known: Answers): Job | null {
  const [moves, staging, { start }] = [line.value, reviewedStaging(), puzzle.value];
  if (!finished.value || hasRepeats(labels.value) || known.reviewOf(moves, staging)) return null;
  return {
    purpose: "review",
    run: async (work) => {
      const options = { ...work, goal: known.goal, stages: staging, timeout: GRADING_SECONDS };
      known.learnReview(moves, staging, (await worker.grade(start, moves, options)).stages ?? []);
    },
  };
}

/** The first plan for the board on show, which takes milliseconds. */
export function firstPlan(): Job | null {
  return solvable.value && hinting.value ? plan(answers.value, board.value) : null;
}

/** What is known of the solution's first board says whether the solution is optimal, and so for the game's. */
function measure(known: Answers, tiles: Rows): Job | null {
  return plan(known, tiles) ?? (isProvedUnasked() ? prove(known, tiles) : null);
}

function hintJob(known: Answers, tiles: Rows, wish: Wish | null): Job | null {
  const first = plan(known, tiles) ?? planStages(known) ?? plan(known, followed.value.from);
  if (first) return first;
  if (isProvedUnasked()) return prove(known, tiles) ?? proveMoves(known, tiles) ?? prove(known, followed.value.from);
  return (
    planMoves(known, tiles) ??
    (wish === "prove" ? prove(known, tiles) : null) ??
    plan(known, tiles, "shorten", wish === "shorten" ? EFFORT.asked : EFFORT.settled)
  );
}

export function nextJob(wish: Wish | null): Job | null {
  const known = answers.value;
  if (!solvable.value || !(hinting.value || finished.value)) return null;
  return (
    (hinting.value ? hintJob(known, board.value, wish) : null) ??
    (finished.value ? measure(known, puzzle.value.start) : null) ??
    gradeStages(known) ??
    gradeMoves(known)
  );
}
