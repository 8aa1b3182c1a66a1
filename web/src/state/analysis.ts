// Searches in a worker for whatever the page most lacks, one job at a time.

import { effect, signal, untracked } from "@preact/signals";
import { type Progress, type Rows, type WorkOptions, legalMoves, worker } from "tilebase-puzzle";
import { cellCount } from "../board/grid";
import { sentence } from "../words";
import { type Answers, isProved, reversed } from "./answers";
import { answers, board, game, solvable } from "./game";
import { problem } from "./messages";
import { played } from "./review";

/** Up to here a distance is proved unasked, mostly within a second. */
const PROVED_CELLS = 16;

/** Near-optimal searches: at once, a moment later, and when asked. The last takes 60 MB. */
export const EFFORT = { first: 1, settled: 4, asked: 7 };

/** Stopping a job costs a new worker, so one for a board that has gone may first try to finish. */
const GRACE_MS = 200;

/** While a solution plays quickly, its boards are gone before a search would help. */
const GUIDED_DELAY_MS = 200;

export type Wish = "shorten" | "prove";
export type Purpose = Wish | "plan" | "moves" | "review";

interface Job {
  purpose: Purpose;
  run: (work: WorkOptions) => Promise<void>;
}

export const activity = signal<{ purpose: Purpose; progress: Progress | null } | null>(null);

/** After Cancel nothing runs, until the user asks or the puzzle changes. */
export const paused = signal(false);

let wish: Wish | null = null;
let running: { known: Answers; controller: AbortController } | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

export function isProvedUnasked(tiles: Rows): boolean {
  return cellCount(tiles) <= PROVED_CELLS;
}

async function plan(known: Answers, tiles: Rows, effort: number, work: WorkOptions): Promise<void> {
  const from = known.of(tiles)?.moves ?? undefined;
  const found = await worker.solve(tiles, { ...work, goal: known.goal, near: true, effort, from, timeout: Infinity });
  if (found) known.learn(tiles, { ...found, effort });
}

async function prove(known: Answers, tiles: Rows, work: WorkOptions): Promise<void> {
  function onProgress(progress: Progress): void {
    const best = known.of(tiles);
    if (best && progress.task === "search" && progress.bound !== null && progress.bound > best.lowerBound) {
      known.learn(tiles, { ...best, lowerBound: progress.bound });
      shareWithNeighbours(known, tiles);
    }
    work.onProgress?.(progress);
  }
  const optimal = await worker.solve(tiles, { ...work, onProgress, goal: known.goal, timeout: Infinity });
  if (optimal !== null) known.learnSolution(tiles, optimal);
}

async function proveMoves(known: Answers, tiles: Rows, work: WorkOptions): Promise<void> {
  const { moves } = await worker.explore(tiles, { ...work, goal: known.goal, timeout: Infinity });
  for (const { board: next, distance } of moves) {
    known.learn(next, { length: distance, lowerBound: distance, moves: null, effort: 0 });
  }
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

function reviewedBoards(): Rows[] {
  return played.value.flatMap(({ before, move }, index) => (index ? [move.board] : [before, move.board]));
}

function nextExactJob(known: Answers, tiles: Rows): Job | null {
  const best = known.of(tiles);
  if (!isProved(best) || best?.moves === null) return { purpose: "prove", run: (work) => prove(known, tiles, work) };
  if (legalMoves(tiles).some((move) => !isProved(known.of(move.board)))) {
    return { purpose: "moves", run: (work) => proveMoves(known, tiles, work) };
  }
  const past = reviewedBoards().find((earlier) => !isProved(known.of(earlier)));
  return past ? { purpose: "review", run: (work) => prove(known, past, work) } : null;
}

function nextNearJob(known: Answers, tiles: Rows): Job | null {
  function lacks(some: Rows, effort: number): boolean {
    const best = known.of(some);
    return !isProved(best) && (best?.effort ?? 0) < effort;
  }
  function job(purpose: Purpose, some: Rows, effort: number): Job {
    return { purpose, run: (work) => plan(known, some, effort, work) };
  }
  shareWithNeighbours(known, tiles);
  if (lacks(tiles, EFFORT.first)) return job("plan", tiles, EFFORT.first);
  const move = legalMoves(tiles).find((legal) => lacks(legal.board, EFFORT.first));
  if (move) return job("moves", move.board, EFFORT.first);
  if (wish === "prove" && !isProved(known.of(tiles)))
    return { purpose: wish, run: (work) => prove(known, tiles, work) };
  const effort = wish === "shorten" ? EFFORT.asked : EFFORT.settled;
  if (lacks(tiles, effort)) return job("shorten", tiles, effort);
  const past = reviewedBoards().find((earlier) => lacks(earlier, EFFORT.first));
  return past ? job("review", past, EFFORT.first) : null;
}

function nextJob(): Job | null {
  const [known, tiles] = [answers.value, board.value];
  if (paused.value || !solvable.value) return null;
  if (!known.of(tiles)) return { purpose: "plan", run: (work) => plan(known, tiles, EFFORT.first, work) };
  return isProvedUnasked(tiles) ? nextExactJob(known, tiles) : nextNearJob(known, tiles);
}

async function runNext(): Promise<void> {
  clearTimeout(timer);
  const job = nextJob();
  activity.value = job && { purpose: job.purpose, progress: null };
  if (!job) return;
  const controller = new AbortController();
  running = { known: answers.value, controller };
  try {
    await job.run({
      signal: controller.signal,
      onProgress: (progress) => (activity.value = { purpose: job.purpose, progress }),
    });
  } catch (error) {
    if (!controller.signal.aborted) {
      problem.value = `The search failed. ${sentence(error)}`;
      paused.value = true;
    }
  }
  running = null;
  void runNext();
}

function stopUnlessBuilding(): void {
  // The next board would need the same databases, and a quick player would never see them finished.
  const building = activity.value?.progress?.task === "generate" && running?.known === answers.value;
  if (building) timer = setTimeout(stopUnlessBuilding, GRACE_MS);
  else running?.controller.abort();
}

function reconsider(): void {
  clearTimeout(timer);
  if (running) timer = setTimeout(stopUnlessBuilding, GRACE_MS);
  else timer = setTimeout(() => void runNext(), game.value.guidedFrom === null ? 0 : GUIDED_DELAY_MS);
}

export function cancel(): void {
  wish = null;
  paused.value = true;
  running?.controller.abort();
}

/** Goes on after Cancel, and does more than usual for this board if there is a wish. */
export function proceed(wanted: Wish | null): void {
  wish = wanted;
  paused.value = false;
  reconsider();
}

export function startAnalysis(): void {
  answers.subscribe(() => (paused.value = false));
  effect(() => {
    void board.value;
    wish = null;
    untracked(reconsider);
  });
}
