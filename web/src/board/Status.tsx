import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Rows, goalName, isSolvable } from "tilebase-puzzle";
import { paused } from "../state/analysis";
import { isProved } from "../state/answers";
import { answer, board, game, goal, solvable, solved } from "../state/game";
import { announce } from "../state/messages";
import { distanceText } from "../state/prospects";
import { draft, hints } from "../state/settings";
import { count, plural } from "../words";
import { keyOf, spoken } from "./grid";
import { Thumbnail } from "./Thumbnail";

/** A screen reader is told once the board has rested so long. */
const SPEAK_MS = 250;

interface Reading {
  figure: string;
  caption: string;
  /** A word is set smaller than a number. */
  look?: "word" | "word good" | "word bad";
}

function draftReading(of: "board" | "goal", tiles: Rows): Reading {
  const [from, to] = of === "board" ? [tiles, goal.value] : [board.value, tiles];
  const caption = `as the ${of} is arranged now`;
  return isSolvable(from, { goal: to })
    ? { figure: "Solvable", caption, look: "word good" }
    : { figure: "Unsolvable", caption, look: "word bad" };
}

function reading(): Reading {
  const { at } = game.value;
  if (draft.value) return draftReading(draft.value.of, draft.value.tiles);
  if (!solvable.value) return { figure: "Unsolvable", caption: "no moves lead to this goal", look: "word bad" };
  if (solved.value) {
    return { figure: "Solved", caption: at ? `in ${plural(at, "move")}` : "this is the goal", look: "word good" };
  }
  if (!hints.value) return { figure: count(at), caption: `${at === 1 ? "move" : "moves"} made, hints hidden` };
  if (!answer.value) return { figure: paused.value ? "?" : "…", caption: "moves from the goal" };
  const figure = distanceText(answer.value);
  if (!isProved(answer.value)) return { figure, caption: "moves left, not yet proved", look: "word" };
  return { figure, caption: `${answer.value.length === 1 ? "move" : "moves"} from the goal` };
}

/** The distance and the goal, which stay in view. */
export function Status(): JSX.Element {
  const { figure, caption, look } = reading();
  const shownGoal = draft.value?.of === "goal" ? draft.value.tiles : goal.value;

  const said = useRef(keyOf(board.value));
  const tiles = board.value;
  const arranging = draft.value !== null;
  useEffect(() => {
    if (arranging) return undefined;
    const timer = setTimeout(() => {
      const change = said.current === keyOf(tiles) ? "" : spoken(tiles);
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
      <figure class="goal">
        <figcaption>
          Goal <b>{goalName(shownGoal) ?? "your own"}</b>
        </figcaption>
        <button type="button" popovertarget="large-goal" title="Enlarge the goal">
          <Thumbnail board={shownGoal} label="Enlarge the goal" />
        </button>
        <div id="large-goal" popover="auto">
          <Thumbnail board={shownGoal} label="Goal" />
        </div>
      </figure>
    </div>
  );
}
