// Runs the jobs in a worker, one at a time.

import { effect, signal, untracked } from "@preact/signals";
import type { Progress } from "tilebase-puzzle";
import { keyOf } from "../board/grid";
import { messageOf } from "../words";
import type { Answers } from "./answers";
import { answers, board, game, hinting } from "./game";
import { type Job, type Purpose, type Wish, firstPlan, nextJob } from "./jobs";
import { problem } from "./messages";
import { method } from "./solution";

/** Stopping a job costs a new worker, so one for a board that has gone may first try to finish. */
const GRACE_MS = 200;

/** While a solution plays quickly, its boards are gone before a search would help. */
const GUIDED_DELAY_MS = 200;

export const activity = signal<{ purpose: Purpose; progress: Progress | null } | null>(null);

/** After Cancel no search runs in any view, until the user resumes or the puzzle changes. */
export const paused = signal(false);

/** What the user has asked for beyond the usual, for the board on show. It outlasts Cancel. */
let wish: Wish | null = null;
let movedSincePause = false;
let running: { known: Answers; controller: AbortController } | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Without a first plan for each of the player's moves, the solution would retrace them all. */
function dueJob(): Job | null {
  if (!paused.value) return nextJob(wish);
  return movedSincePause && !game.value.study?.guide ? firstPlan() : null;
}

async function runNext(): Promise<void> {
  clearTimeout(timer);
  const job = dueJob();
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
      problem.value = `The search failed: ${messageOf(error)}`;
      cancel();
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
  else timer = setTimeout(() => void runNext(), game.value.study?.guide ? GUIDED_DELAY_MS : 0);
}

export function cancel(): void {
  movedSincePause = false;
  paused.value = true;
  running?.controller.abort();
}

/** Goes on after Cancel with what was cancelled, or with a new wish. */
export function proceed(wanted: Wish | null = wish): void {
  wish = wanted;
  paused.value = false;
  reconsider();
}

export function startAnalysis(): void {
  let shown = "";
  answers.subscribe(() => {
    wish = null;
    paused.value = false;
  });
  effect(() => {
    void [hinting.value, method.value];
    if (keyOf(board.value) !== shown) [shown, wish, movedSincePause] = [keyOf(board.value), null, true];
    untracked(reconsider);
  });
}
