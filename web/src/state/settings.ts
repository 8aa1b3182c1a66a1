// What the user has chosen to see.

import { type Signal, effect, signal } from "@preact/signals";
import type { MoveStyle, Rows } from "tilebase-puzzle";

export const VIEWS = ["explore", "setup", "compare"] as const;
export type View = (typeof VIEWS)[number];

export const view = signal<View>("explore");
export const hints = signal(true);

/** The board or the goal while it is being arranged by hand. */
export const draft = signal<{ of: "board" | "goal"; tiles: Rows } | null>(null);

/** A choice that lasts from one visit to the next, if the browser allows it. */
function remembered<T extends string>(name: string, usual: T, others: readonly T[]): Signal<T> {
  const key = `tilebase.${name}`;
  try {
    const choice = signal(others.find((other) => other === localStorage.getItem(key)) ?? usual);
    effect(() => (choice.value === usual ? localStorage.removeItem(key) : localStorage.setItem(key, choice.value)));
    return choice;
  } catch {
    return signal(usual);
  }
}

export const moveStyle = remembered<MoveStyle>("moves", "blank", ["tile", "number"]);
export const theme = remembered("theme", "system", ["light", "dark"]);
