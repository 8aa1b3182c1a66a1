// Draws a new board. At a great distance on a large board that is long work.

import { signal } from "@preact/signals";
import { worker } from "tilebase-puzzle";
import { plural, sentence } from "../words";
import { begin, goal } from "./game";
import { problem } from "./messages";

/** `null` is any distance. */
export const scrambleDistance = signal<number | null>(null);

export const scrambling = signal<{ doing: string; controller: AbortController } | null>(null);

export function cancelScramble(): void {
  scrambling.peek()?.controller.abort();
  scrambling.value = null;
}

export async function scrambleBoard(): Promise<void> {
  cancelScramble();
  const [to, distance, controller] = [goal.value, scrambleDistance.value, new AbortController()];
  const doing = distance === null ? "Scrambling…" : `Looking for a board ${plural(distance, "move")} away…`;
  scrambling.value = { doing, controller };
  try {
    begin(await worker.scramble({ goal: to, distance, timeout: Infinity, signal: controller.signal }), to);
  } catch (error) {
    if (controller.signal.aborted) return;
    problem.value = sentence(error);
  }
  scrambling.value = null;
}
