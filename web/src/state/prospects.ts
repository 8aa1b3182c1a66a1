// Each legal move and where it leads, best first.

import { computed } from "@preact/signals";
import type { Move } from "tilebase-puzzle";
import { count } from "../words";
import { isProvedUnasked } from "./jobs";
import { type Answer, isProved } from "./answers";
import { answer, answers, hinting, moves, solved } from "./game";

export interface Prospect {
  move: Move;
  /** Is missing while hints are hidden, or a search has yet to tell. */
  leadsTo: Answer | undefined;
  /** Whether it shortens the best solution known. */
  best: boolean;
}

/** A distance, or the bounds on one. */
export function distanceText({ lowerBound, length }: Answer): string {
  return lowerBound === length ? count(length) : `${count(lowerBound)}–${count(length)}`;
}

function rank({ leadsTo }: Prospect): number {
  return leadsTo?.length ?? Number.MAX_SAFE_INTEGER;
}

export const prospects = computed(() =>
  moves.value
    .map((move): Prospect => {
      const known = hinting.value ? answers.value.of(move.board) : undefined;
      const leadsTo = isProvedUnasked() && !isProved(known) ? undefined : known;
      const best = !solved.value && leadsTo !== undefined && leadsTo.length < (answer.value?.length ?? 0);
      return { move, leadsTo, best };
    })
    .toSorted((a, b) => rank(a) - rank(b)),
);
