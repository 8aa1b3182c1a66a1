// The text of a link. It gives the puzzle that was meant, or an error: never another puzzle.

import { type Question, goalBoard, readBoards, scramble } from "tilebase-puzzle";
import { type Puzzle, USUAL_GOAL, type Written, nameOfGoal, puzzleOf, written } from "./puzzle";
import { type Search, USUAL_SEARCHES, codeOf, searchOf } from "./searches";
import { METHODS, type Method, VIEWS, type View } from "./settings";

/** Far enough to need thought, and near enough to solve by hand. */
const OPENING_DISTANCE = 14;

const FIELDS = ["board", "goal", "view", "hints", "method", "searches"];

/** The package would read `1,2,3/4,5,6` as a whole 2x3 board, but in a link it is what is left of a larger one. */
const WITHOUT_BLANK = /^([1-9]\d*[,/])+([1-9]\d*)?$/;

export interface Link {
  puzzle: Puzzle;
  view: View;
  hints: boolean;
  method: Method;
  searches: Search[];
}

/** Why a link cannot be opened. */
export class LinkError extends Error {
  /** The text of its board, if the fault is there. */
  board: string | null = null;
}

/** A label with any sign in it goes in quotes. */
function quoted(label: string): string {
  return /^[\p{L}\p{N}_]+$/u.test(label) ? label : JSON.stringify(label);
}

function textOf(board: Written): string {
  return board.map((cells) => cells.map(String).map(quoted).map(encodeURIComponent).join(",")).join("/");
}

export function fragmentOf({ puzzle, view, hints, method, searches }: Link): string {
  const { start, goal, labels } = puzzle;
  const parts = [
    `board=${textOf(written(start, labels))}`,
    `goal=${nameOfGoal(puzzle) ?? textOf(written(goal, labels))}`,
  ];
  const codes = searches.map(codeOf).join();
  if (view !== "explore") parts.push(`view=${view}`);
  if (!hints) parts.push("hints=off");
  if (method !== "shortest") parts.push(`method=${method}`);
  if (codes !== USUAL_SEARCHES.map(codeOf).join()) parts.push(`searches=${codes}`);
  return `#${parts.join("&")}`;
}

/** A site may add a query of its own, so the query counts only if it names a board or a goal. */
export function isInQuery({ hash, search }: URL): boolean {
  return hash === "" && /[?&](board|goal)(=|%3D)/i.test(search);
}

/** Mail and chat programs escape the signs of a link once more, which is undone here. */
function fieldsOf(url: URL): Map<string, string> {
  let text = (isInQuery(url) ? url.search : url.hash).slice(1);
  if (!text.includes("=")) text = text.replaceAll(/%3D/gi, "=").replaceAll(/%26/g, "&");
  if (text !== "" && !text.includes("=")) text = `board=${text}`;
  const fields = new Map<string, string>();
  for (const part of text === "" ? [] : text.split(/&(?:amp;)*/)) {
    const [[given, value] = ["", ""]] = new URLSearchParams(part);
    const name = given.toLowerCase();
    if (!part.includes("=")) throw new LinkError(`It seems to be cut short at “&${part}”.`);
    if (!FIELDS.includes(name)) throw new LinkError(`It has “${given}”, which is none of ${FIELDS.join(", ")}.`);
    if (fields.has(name)) throw new LinkError(`It has “${name}” twice.`);
    fields.set(name, value);
  }
  return fields;
}

/** The package's errors advise options that a link does not have, so a link's faults get words of their own. */
function attempt<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

function badGoal(goal: string): LinkError {
  return new LinkError(`Its goal “${goal}” is not last, first, snail, or a whole board with the same tiles.`);
}

function puzzleIn(text: string | undefined, goal: string | undefined, onWarning: (warning: string) => void): Puzzle {
  if (text === undefined) {
    if (goal === undefined) {
      return puzzleOf(scramble({ goal: USUAL_GOAL, distance: OPENING_DISTANCE }), goalBoard(USUAL_GOAL));
    }
    const drawn = attempt(() => puzzleOf(scramble({ goal }), goalBoard(goal)));
    if (!drawn) throw badGoal(goal);
    return drawn;
  }
  if (goal === undefined && WITHOUT_BLANK.test(text)) throw new LinkError(`It seems to be cut short at “${text}”.`);
  const read = (to: string | undefined): Question[] | null => attempt(() => readBoards(text, { goal: to, onWarning }));
  const [first, ...others] = read(goal) ?? [];
  if (first && others.length === 0) return puzzleOf(first.board, first.goal);
  if (!first && goal !== undefined && read(USUAL_GOAL)?.length) throw badGoal(goal);
  const error = new LinkError(
    `“${text}” is not one board${goal ? ` for the goal “${goal}”` : ""}. A board is written as 1,2,3/4,5,6/7,8,0.`,
  );
  throw Object.assign(error, { board: text });
}

function searchIn(code: string): Search {
  const search = searchOf(code);
  if (!search) throw new LinkError(`Its search “${code}” is not one that the page has.`);
  return search;
}

export function readLink(url: URL, onWarning: (warning: string) => void): Link {
  const fields = fieldsOf(url);
  /** The first of the `values` is the default. */
  function oneOf<T extends string>(name: string, values: readonly T[]): T {
    const given = fields.get(name)?.toLowerCase();
    const value = values.find((known) => given === undefined || known === given);
    if (!value) throw new LinkError(`Its ${name} “${given}” is none of ${values.join(", ")}.`);
    return value;
  }
  const codes = fields.get("searches")?.split(",").filter(Boolean);
  return {
    puzzle: puzzleIn(fields.get("board"), fields.get("goal"), onWarning),
    view: oneOf("view", VIEWS),
    hints: oneOf("hints", ["on", "off"]) === "on",
    method: oneOf("method", METHODS),
    searches: codes ? [...new Set(codes)].map(searchIn) : USUAL_SEARCHES,
  };
}
