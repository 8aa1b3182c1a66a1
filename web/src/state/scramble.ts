// Draws a new board. At a great distance on a large board that is long work.

import { signal } from "@preact/signals";
import { worker } from "tilebase-puzzle";
import { messageOf, plural } from "../words";
import { begin, puzzle } from "./game";
import { problem } from "./messages";
import { answered, asked } from "./puzzle";

export const scrambling = signal<{ doing: string; controller: AbortController } | null>(null);

export function cancelScramble(): void {
  scrambling.peek()?.controller.abort();
  scrambling.value = null;
}

/** A `distance` of `null` is any. */
export async function scrambleBoard(distance: number | null = null): Promise<void> {
  cancelScramble();
  const [{ goal, labels }, controller] = [puzzle.value, new AbortController()];
  const doing = distance === null ? "Scrambling…" : `Looking for a board ${plural(distance, "move")} away…`;
  scrambling.value = { doing, controller };
  try {
    const options = { goal: asked(goal, labels), distance, timeout: Infinity, signal: controller.signal };
    begin({ start: answered(await worker.scramble(options), labels) });
  } catch (error) {
    if (controller.signal.aborted) return;
    problem.value = `There is no such scramble: ${messageOf(error)}`;
  }
  scrambling.value = null;
}
