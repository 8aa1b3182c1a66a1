// The solution on show, which is the shortest known or one in stages.

import { computed } from "@preact/signals";
import { type Rows, type Stage, apply } from "tilebase-puzzle";
import { answer, answers, board, change, game, hinting, labels, moves } from "./game";
import { hasRepeats } from "./puzzle";
import { pathOf, studyFrom } from "./record";
import { type Method, wantedMethod } from "./settings";

/** Stages need a goal that is one board. */
export const method = computed((): Method => (hasRepeats(labels.value) ? "shortest" : wantedMethod.value));

/** The board that the solution starts from, and the moves of it that were stepped through. */
export const followed = computed((): { from: Rows; moves: string } => {
  const { study, puzzle } = game.value;
  if (study?.guide?.method !== method.value || study.guide.from >= study.at) return { from: board.value, moves: "" };
  const [path, done] = [pathOf(game.value), study.at - study.guide.from];
  return { from: apply(path.slice(0, -done), puzzle.start), moves: path.slice(-done) };
});

export const stages = computed(() =>
  method.value === "shortest" ? undefined : answers.value.stagesOf(followed.value.from, method.value),
);

function allMoves(): string | undefined {
  if (method.value !== "shortest") return stages.value?.map((stage) => stage.moves).join("");
  const rest = answer.value?.moves;
  return typeof rest === "string" ? followed.value.moves + rest : undefined;
}

export const solution = computed(() => {
  const all = allMoves();
  return all === undefined ? null : { from: followed.value.from, moves: all, done: followed.value.moves.length };
});

export const nextMove = computed(() =>
  moves.value.find(({ direction }) => direction === solution.value?.moves[solution.value.done]),
);

/** Each stage with the number of moves that come before it. */
export const placedStages = computed(() => {
  let end = 0;
  return (stages.value ?? []).map((stage): Stage & { first: number } => {
    end += stage.moves.length;
    return { ...stage, first: end - stage.moves.length };
  });
});

export const currentStage = computed(() => {
  const done = followed.value.moves.length;
  return hinting.value ? placedStages.value.find((stage) => done < stage.first + stage.moves.length) : undefined;
});

/** Goes to where `done` moves of the solution on show are made. */
export function follow(done: number): void {
  const study = game.value.study ?? studyFrom(game.value.at);
  const from = study.at - followed.value.moves.length;
  const line = study.line.slice(0, from) + (solution.value?.moves ?? "");
  const at = Math.min(from + done, line.length);
  const guide = { from, method: method.value };
  change((old) => ({ ...old, study: { from: study.from, line: line.slice(0, at), at, guide } }));
}
