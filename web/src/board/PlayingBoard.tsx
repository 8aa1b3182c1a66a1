import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Move, legalMoves } from "tilebase-puzzle";
import { Icon } from "../controls/Icon";
import { isProved } from "../state/answers";
import { board, change, goal, labelOf, moves, play, solved } from "../state/game";
import { type Prospect, prospects } from "../state/prospects";
import { redone, undone } from "../state/record";
import { view } from "../state/settings";
import { currentStage, method, nextMove } from "../state/solution";
import { STEPS, wayOfKey, wayOfMove, wayOfStep } from "./arrows";
import { sizeOf } from "./grid";
import { Tray } from "./Tray";

const SWIPE_PIXELS = 12;

/** Beyond this side a tile has no room for a distance. */
const LABELLED_SIDE = 6;

/** For each tile in line with the blank, the moves that push it and those before it. */
function pushes(): Map<number, Move[]> {
  const found = new Map<number, Move[]>();
  for (const first of moves.value) {
    const path: Move[] = [];
    let move: Move | undefined = first;
    while (move) {
      path.push(move);
      found.set(move.tile, [...path]);
      move = legalMoves(move.board).find((next) => next.direction === first.direction);
    }
  }
  return found;
}

function push(path: Move[]): void {
  batch(() => path.forEach(({ direction }) => play(direction)));
}

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target instanceof Element ? event.target : document.body;
  if (target.closest("dialog[open], textarea, [type=text], [type=number]")) return;
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
    event.preventDefault();
    change(event.shiftKey ? redone : undone);
  }
  if (target.closest("select, input, .line")) return;
  // In the longer views the arrows are needed for scrolling.
  const arrowsPlay = target.closest(".tray") || (view.value === "explore" && !target.closest("[role=tablist]"));
  const way = wayOfKey(event);
  if (!way || !arrowsPlay) return;
  event.preventDefault();
  const move = moves.value.find((legal) => wayOfMove(legal) === way);
  if (move) play(move.direction);
}

/** In a solution by stages it marks that solution's next move, which need not be a best one. */
function Lead({ prospect }: { prospect: Prospect }): JSX.Element | null {
  const { move, leadsTo } = prospect;
  const staged = method.value !== "shortest";
  const best = staged ? currentStage.value !== undefined && move === nextMove.value : prospect.best;
  const labelled = !staged && isProved(leadsTo) && Math.max(...sizeOf(move.board)) <= LABELLED_SIDE;
  if (solved.value || !(labelled || best)) return null;
  const way = wayOfMove(move);
  const [down, right] = STEPS[way];
  return (
    <span
      key={way}
      class={`lead ${best ? "best" : ""} ${labelled ? "" : "bare"}`}
      style={{ "--down": down, "--right": right }}
      data-distance={labelled ? leadsTo?.length : undefined}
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

  /** A drag is no click, whichever way it goes. It slides the tiles only if it goes toward the blank. */
  function onPointerMove(event: PointerEvent, path: Move[]): void {
    const [right, down] = [event.clientX - press.current.x, event.clientY - press.current.y];
    if (press.current.swiped || event.buttons !== 1 || Math.hypot(right, down) <= SWIPE_PIXELS) return;
    press.current.swiped = true;
    if (path.some((move) => wayOfMove(move) === wayOfStep(down, right))) push(path);
  }

  const paths = pushes();
  return (
    <Tray
      board={board.value}
      label="Board"
      instructions="An arrow key slides a tile that way, into the blank."
      attributes={{ class: solved.value ? "tray solved" : "tray", tabIndex: 0 }}
      button={({ tile, row, col }) => {
        if (tile === 0) return null;
        const prospect = prospects.value.find(({ move }) => move.tile === tile);
        const path = paths.get(tile) ?? [];
        return {
          "aria-disabled": path.length === 0,
          "data-home": labelOf(goal.value[row]?.[col] ?? 0) === labelOf(tile) || undefined,
          "data-staged": currentStage.value?.tiles.includes(tile) || undefined,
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
            if (event.currentTarget.hasPointerCapture(event.pointerId)) onPointerMove(event, path);
          },
          onClick: (event) => {
            const endsSwipe = press.current.swiped && event.detail > 0;
            if (!endsSwipe) push(path);
          },
        };
      }}
    />
  );
}
