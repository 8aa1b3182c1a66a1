import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { paused } from "../state/analysis";
import { isProved } from "../state/answers";
import { type Draft, draft } from "../state/draft";
import { answer, board, canReach, game, goal, hinting, labels, solvable, solved } from "../state/game";
import { announce } from "../state/messages";
import { distanceText } from "../state/prospects";
import { pathOf } from "../state/record";
import { count, plural } from "../words";
import { Goal } from "./Goal";
import { cellCount, keyOf, spoken } from "./grid";

/** A screen reader is told once the board has rested so long. */
const SPEAK_MS = 250;

interface Reading {
  figure: string;
  caption: string;
  /** A word is set smaller than a number. */
  look?: "word" | "word good" | "word bad";
}

function draftReading(made: Draft): Reading {
  if (made.of === "copy") {
    return { figure: `${made.placed.length} of ${cellCount(made.goal)}`, caption: "places copied", look: "word" };
  }
  const [from, to] = made.of === "board" ? [made.tiles, goal.value] : [board.value, made.tiles];
  const caption = `as the ${made.of} is arranged now`;
  return canReach(from, to)
    ? { figure: "Solvable", caption, look: "word good" }
    : { figure: "Unsolvable", caption, look: "word bad" };
}

function solvedCaption(): string {
  const { at, study, helped } = game.value;
  const moves = plural(pathOf(game.value).length, "move");
  if (study && study.at > 0) return study.guide ? "by the page's solution" : "outside your game";
  if (at === 0) return "this is the goal";
  return helped.length > 0 ? `in ${moves}, with help` : `in ${moves}`;
}

function reading(): Reading {
  const at = pathOf(game.value).length;
  if (draft.value) return draftReading(draft.value);
  if (!solvable.value) return { figure: "Unsolvable", caption: "no moves lead to this goal", look: "word bad" };
  if (solved.value) return { figure: "Solved", caption: solvedCaption(), look: "word good" };
  if (!hinting.value) return { figure: count(at), caption: `${at === 1 ? "move" : "moves"} made, hints hidden` };
  if (!answer.value) return { figure: paused.value ? "?" : "…", caption: "moves from the goal" };
  const figure = distanceText(answer.value);
  if (!isProved(answer.value)) return { figure, caption: "moves left, not yet proved", look: "word" };
  return { figure, caption: `${answer.value.length === 1 ? "move" : "moves"} from the goal` };
}

/** The distance and the goal, which stay in view. */
export function Status(): JSX.Element {
  const { figure, caption, look } = reading();

  const said = useRef(keyOf(board.value));
  const tiles = board.value;
  const arranging = draft.value !== null;
  useEffect(() => {
    if (arranging) return undefined;
    const timer = setTimeout(() => {
      const change = said.current === keyOf(tiles) ? "" : spoken(tiles, labels.peek());
      said.current = keyOf(tiles);
      announce(`${figure}, ${caption}. ${change}`);
    }, SPEAK_MS);
    return () => clearTimeout(timer);
  }, [tiles, figure, caption, arranging]);

  return (
    <div class="status">
      <p class="distance">
        <strong class={look}>{figure}</strong> <span>{caption}</span>
      </p>
      <Goal />
    </div>
  );
}
