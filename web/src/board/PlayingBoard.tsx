import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Move, legalMoves } from "tilebase-puzzle";
import { Icon } from "../controls/Icon";
import { isProved } from "../state/answers";
import { board, game, goTo, goal, moves, play, solved } from "../state/game";
import { type Prospect, prospects } from "../state/prospects";
import { view } from "../state/settings";
import { STEPS, wayOfKey, wayOfMove, wayOfStep } from "./arrows";
import { sizeOf } from "./grid";
import { Tray } from "./Tray";

const SWIPE_PIXELS = 12;

/** Beyond this side a tile has no room for a distance. */
const LABELLED_SIDE = 6;

/** For each tile in line with the blank, the moves that push it and those before it. */
function pushes(): Map<number, string[]> {
  const found = new Map<number, string[]>();
  for (const first of moves.value) {
    const path: string[] = [];
    let move: Move | undefined = first;
    while (move) {
      path.push(move.direction);
      found.set(move.tile, [...path]);
      move = legalMoves(move.board).find((next) => next.direction === first.direction);
    }
  }
  return found;
}

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("textarea, select, input, .line:focus-visible")) return;
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
    event.preventDefault();
    goTo(game.value.at + (event.shiftKey ? 1 : -1));
  }
  // In the longer views the arrows are needed for scrolling.
  const arrowsPlay = target.closest(".tray") || (view.value === "explore" && !target.closest("[role=tablist]"));
  const way = wayOfKey(event);
  if (!way || !arrowsPlay) return;
  event.preventDefault();
  const move = moves.value.find((legal) => wayOfMove(legal) === way);
  if (move) play(move.direction);
}

function Lead({ prospect: { move, leadsTo, best } }: { prospect: Prospect }): JSX.Element | null {
  const labelled = isProved(leadsTo) && Math.max(...sizeOf(move.board)) <= LABELLED_SIDE;
  if (!leadsTo || solved.value || !(labelled || best)) return null;
  const way = wayOfMove(move);
  const [down, right] = STEPS[way];
  return (
    <span
      key={way}
      class={`lead ${best ? "best" : ""} ${labelled ? "" : "bare"}`}
      style={{ "--down": down, "--right": right }}
      data-distance={labelled ? leadsTo.length : undefined}
      aria-hidden="true"
    >
      <Icon name={way} />
    </span>
  );
}

/** The board of the game, played by click, swipe or key. */
export function PlayingBoard(): JSX.Element {
  const press = useRef({ x: 0, y: 0, swiped: false });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  function onPointerMove(event: PointerEvent, move: Move): void {
    const [right, down] = [event.clientX - press.current.x, event.clientY - press.current.y];
    const far = event.buttons === 1 && Math.hypot(right, down) > SWIPE_PIXELS;
    if (press.current.swiped || !far || wayOfStep(down, right) !== wayOfMove(move)) return;
    press.current.swiped = true;
    play(move.direction);
  }

  const paths = pushes();
  return (
    <Tray
      board={board.value}
      goal={goal.value}
      label="Board"
      instructions="An arrow key slides a tile that way, into the blank."
      attributes={{ class: solved.value ? "tray solved" : "tray", tabIndex: 0 }}
      button={({ tile }) => {
        if (tile === 0) return null;
        const prospect = prospects.value.find(({ move }) => move.tile === tile);
        return {
          "aria-disabled": !paths.has(tile),
          class: prospect ? "tile slides" : "tile",
          extra: prospect && <Lead prospect={prospect} />,
          // The focus stays off the tile, whose ring would follow it about once a key is used.
          onMouseDown: (event) => {
            event.preventDefault();
            event.currentTarget.parentElement?.focus({ preventScroll: true });
          },
          onPointerDown: (event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            press.current = { x: event.clientX, y: event.clientY, swiped: false };
          },
          onPointerMove: (event) => {
            if (prospect && event.currentTarget.hasPointerCapture(event.pointerId)) onPointerMove(event, prospect.move);
          },
          onClick: (event) => {
            const endsSwipe = press.current.swiped && event.detail > 0;
            if (!endsSwipe) batch(() => paths.get(tile)?.forEach((direction) => play(direction)));
          },
        };
      }}
    />
  );
}
