// Keeps the address and the page in step. All of it is after the `#`, which no server is sent.

import { batch, effect } from "@preact/signals";
import { goalBoard, goalName, readBoards, scramble } from "tilebase-puzzle";
import { keyOf, sizeOf } from "../board/grid";
import { sentence } from "../words";
import { type Game, USUAL_GOAL, board, boardOf, game, goal, newGame, resume } from "./game";
import { problem } from "./messages";
import { VIEWS, draft, hints, view } from "./settings";

/** Far enough to need thought, and near enough to solve by hand. */
const OPENING_DISTANCE = 14;

/** Browsers refuse to rewrite the address more than about ten times a second. */
const REWRITE_MS = 120;

function fragment(): string {
  const parts = [`board=${keyOf(board.value)}`, `goal=${goalName(goal.value) ?? keyOf(goal.value)}`];
  if (view.value !== "explore") parts.push(`view=${view.value}`);
  if (!hints.value) parts.push("hints=off");
  return `#${parts.join("&")}`;
}

export function link(): string {
  return new URL(fragment(), location.href).href;
}

function openingGame(): Game {
  return newGame(scramble({ goal: USUAL_GOAL, distance: OPENING_DISTANCE }), goalBoard(USUAL_GOAL));
}

function gameIn(fields: URLSearchParams, onWarning: (warning: string) => void): Game {
  const [text, wanted] = [fields.get("board"), fields.get("goal")];
  if (text === null) return wanted === null ? openingGame() : newGame(scramble({ goal: wanted }), goalBoard(wanted));
  const [first, ...others] = readBoards(text, { goal: wanted, onWarning });
  if (!first || others.length > 0) throw new Error("it must hold one board");
  return newGame(first.board, first.goal ?? goalBoard(USUAL_GOAL, { shape: sizeOf(first.board) }));
}

/** An entry of the history holds its game too, so that Undo still works after Back or a reload. */
function withItsMoves(addressed: Game): Game {
  const kept = history.state as Game | null;
  return kept && keyOf(boardOf(kept)) === keyOf(addressed.start) ? kept : addressed;
}

/** A new puzzle gets an entry in the history, and so does its first move. Later moves share that one. */
function needsEntry(old: Game, next: Game): boolean {
  const moved = old.line === "" && next.line !== "";
  return moved || keyOf(old.start) !== keyOf(next.start) || keyOf(old.goal) !== keyOf(next.goal);
}

export function followAddress(): void {
  let shown = game.value;
  let unwritten: { state: Game; address: string } | null = null;

  function rewrite(): void {
    if (unwritten) history.replaceState(unwritten.state, "", unwritten.address);
    unwritten = null;
  }

  function read(): void {
    const fields = new URLSearchParams(location.hash.slice(1));
    let fault: string | null = null;
    try {
      shown = withItsMoves(gameIn(fields, (warning) => (fault = `The address may be misread. ${sentence(warning)}`)));
    } catch (error) {
      shown = openingGame();
      fault = `The address cannot be read, so this is a new board. ${sentence(error)}`;
    }
    unwritten = null;
    batch(() => {
      resume(shown);
      problem.value = fault;
      view.value = VIEWS.find((name) => name === fields.get("view")) ?? "explore";
      hints.value = fields.get("hints") !== "off";
      draft.value = null;
    });
    history.replaceState(shown, "", fragment());
  }

  read();
  addEventListener("popstate", read);
  effect(() => {
    const [state, address] = [game.value, fragment()];
    if (needsEntry(shown, state)) {
      rewrite();
      history.pushState(state, "", address);
    } else {
      if (!unwritten) setTimeout(rewrite, REWRITE_MS);
      unwritten = { state, address };
    }
    shown = state;
  });
}
