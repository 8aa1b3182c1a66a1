// A board that is being made by hand, and is no puzzle yet.

import { batch, signal } from "@preact/signals";
import type { Rows } from "tilebase-puzzle";
import { resume } from "./game";
import type { Game } from "./record";
import { cancelScramble } from "./scramble";

export interface Arrangement {
  of: "board" | "goal";
  tiles: Rows;
}

/** A puzzle in the user's hand, of which the first cells are `placed`, row by row. */
export interface Copy {
  of: "copy";
  goal: Rows;
  placed: number[];
}

export type Draft = Arrangement | Copy;

export const draft = signal<Draft | null>(null);

/** A draft that the user left by Back or Forward, with the game that it was made in. */
export const setAside = signal<{ draft: Draft; game: Game } | null>(null);

export function startDraft(next: Draft): void {
  cancelScramble();
  setAside.value = null;
  draft.value = next;
  scrollTo({ top: 0 });
}

export function takeUpDraft(): void {
  const left = setAside.value;
  if (!left) return;
  batch(() => {
    resume(left.game);
    startDraft(left.draft);
  });
}
