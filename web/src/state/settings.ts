// What the user has chosen to see.

import { type Signal, effect, signal } from "@preact/signals";
import type { MoveStyle } from "tilebase-puzzle";

export const VIEWS = ["explore", "setup", "compare"] as const;
export type View = (typeof VIEWS)[number];

export const view = signal<View>("explore");
export const hints = signal(true);

/** How a board is solved: in the fewest moves, or in stages. */
export const METHODS = ["shortest", "rows", "fringe"] as const;
export type Method = (typeof METHODS)[number];

export const wantedMethod = signal<Method>("shortest");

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
export const pictureNumbers = remembered("numbers", "hidden", ["shown"]);
