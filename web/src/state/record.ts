// The record of a game. Only the player's own moves change its `line`: all else happens in a study beside it.

import { type Rows, apply } from "tilebase-puzzle";
import { type Puzzle, lookOf } from "./puzzle";
import type { Method } from "./settings";

/** A line that leaves the game: a solution that is stepped through, or moves that are only tried. */
export interface Study {
  /** How many of the game's moves come before it. */
  from: number;
  line: string;
  at: number;
  /** From where in `line`, and by which method, it follows a solution. */
  guide: { from: number; method: Method } | null;
}

export interface Game {
  puzzle: Puzzle;
  /** The blank's moves from the start, those that Redo would make included. It ends where it reaches the goal. */
  line: string;
  /** How many of them are made. */
  at: number;
  /** The places in `line` of the solution's moves that the player went on from. */
  helped: number[];
  study: Study | null;
  /** Whether the board was copied from a puzzle in the user's hand. */
  copied: boolean;
}

export function newGame(puzzle: Puzzle): Game {
  return { puzzle, line: "", at: 0, helped: [], study: null, copied: false };
}

export function studyFrom(from: number): Study {
  return { from, line: "", at: 0, guide: null };
}

/** The moves from the start to the board on show. */
export function pathOf({ line, at, study }: Game): string {
  return study ? line.slice(0, study.from) + study.line.slice(0, study.at) : line.slice(0, at);
}

export function boardOf(game: Game): Rows {
  return apply(pathOf(game), game.puzzle.start);
}

export function isFinished({ puzzle: { start, goal, labels }, line }: Game): boolean {
  return line !== "" && lookOf(apply(line, start), labels) === lookOf(goal, labels);
}

/** Whether the player's next move belongs to the game. From the start it begins another attempt. */
export function isPlaying(game: Game): boolean {
  if (isFinished(game)) return game.at === 0 && game.study === null;
  return game.study === null || game.study.from === game.at;
}

export function withMove(game: Game, direction: string): Game {
  const study = game.study ?? studyFrom(game.at);
  if (!isPlaying(game)) {
    const line = study.line.slice(0, study.at) + direction;
    return { ...game, study: { from: study.from, line, at: line.length, guide: null } };
  }
  const line = pathOf(game) + direction;
  const shown = Array.from({ length: study.at }, (_, step) => study.from + step);
  const helped = [...game.helped.filter((place) => place < game.at), ...shown];
  return { ...game, line, at: line.length, helped, study: null };
}

export function withoutStudy(game: Game): Game {
  return { ...game, at: isFinished(game) ? game.line.length : game.at, study: null };
}

export function undone(game: Game): Game {
  const { study, at } = game;
  if (!study) return { ...game, at: Math.max(at - 1, 0) };
  if (study.at === 0) return withoutStudy(game);
  const isBackInGame = study.at === 1 && study.from === at && study.guide === null;
  return { ...game, study: isBackInGame ? null : { ...study, at: study.at - 1 } };
}

export function redone(game: Game): Game {
  const { study, at, line } = game;
  if (!study) return { ...game, at: Math.min(at + 1, line.length) };
  return { ...game, study: { ...study, at: Math.min(study.at + 1, study.line.length) } };
}
