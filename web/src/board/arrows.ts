import type { Move } from "tilebase-puzzle";

export type Way = "up" | "down" | "left" | "right";

/** A step on the screen, in rows and columns. */
export const STEPS: Record<Way, readonly [rows: number, cols: number]> = {
  up: [-1, 0],
  down: [1, 0],
  left: [0, -1],
  right: [0, 1],
};

const KEYS: Record<string, Way> = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/** The way that a key points. With a modifier it is the browser's, as Alt+Left is Back. */
export function wayOfKey(event: KeyboardEvent): Way | undefined {
  return event.altKey || event.ctrlKey || event.metaKey ? undefined : KEYS[event.key];
}

/** The way that a step or a swipe mostly goes. */
export function wayOfStep(down: number, right: number): Way {
  if (Math.abs(down) > Math.abs(right)) return down > 0 ? "down" : "up";
  return right > 0 ? "right" : "left";
}

/** The way that a move's tile slides. */
export function wayOfMove({ from, to }: Move): Way {
  return wayOfStep(to[0] - from[0], to[1] - from[1]);
}
