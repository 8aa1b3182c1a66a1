import { useSignal } from "@preact/signals";
import type { JSX, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Rows } from "tilebase-puzzle";
import { labelOf } from "../state/game";
import { announce } from "../state/messages";
import { STEPS, wayOfKey } from "./arrows";
import { type Cell, swapped } from "./grid";
import { Tray } from "./Tray";

/** A pointer that moves less than this has clicked, not dragged. */
const DRAG_PIXELS = 6;

interface Props {
  board: Rows;
  label: string;
  onChange: (board: Rows) => void;
}

function nameOf(tile: number): string {
  return tile ? `tile ${labelOf(tile)}` : "the blank";
}

/** A board where any two tiles swap: by dragging one onto the other, or by choosing both. */
export function ArrangingBoard({ board, label, onChange }: Props): JSX.Element {
  const picked = useSignal<number | null>(null);
  const focused = useSignal(board[0]?.[0] ?? 0);
  const drag = useRef<{ x: number; y: number; moved: boolean } | null>(null);

  useLayoutEffect(() => {
    document.querySelector<HTMLElement>(`[data-tile="${focused.value}"]`)?.focus();
  }, [focused.value]);

  function swap(a: number, b: number): void {
    picked.value = null;
    focused.value = a;
    onChange(swapped(board, a, b));
    announce(`Swapped ${nameOf(a)} and ${nameOf(b)}.`);
  }

  function choose(tile: number): void {
    focused.value = tile;
    if (picked.value === null) picked.value = tile;
    else if (picked.value === tile) picked.value = null;
    else swap(picked.value, tile);
  }

  function onKeyDown(event: KeyboardEvent, { row, col }: Cell): void {
    drag.current = null;
    const way = wayOfKey(event);
    if (!way) return;
    event.preventDefault();
    const [down, right] = STEPS[way];
    focused.value = board[row + down]?.[col + right] ?? focused.value;
  }

  function onPointerMove(event: TargetedPointerEvent<HTMLElement>): void {
    const element = event.currentTarget;
    if (!drag.current || !element.hasPointerCapture(event.pointerId)) return;
    const [x, y] = [event.clientX - drag.current.x, event.clientY - drag.current.y];
    drag.current.moved ||= Math.hypot(x, y) > DRAG_PIXELS;
    if (!drag.current.moved) return;
    element.dataset.dragged = "";
    element.style.transform = `translate(${x}px, ${y}px)`;
  }

  function onPointerUp(event: TargetedPointerEvent<HTMLElement>, tile: number): void {
    if (!drag.current?.moved) return;
    const under = document
      .elementsFromPoint(event.clientX, event.clientY)
      .find((element) => element !== event.currentTarget && element.matches("[data-tile]"));
    if (under) swap(tile, Number(under.getAttribute("data-tile")));
  }

  return (
    <Tray
      board={board}
      label={label}
      instructions="Arrow keys go from tile to tile. Choose two with Enter to swap them."
      attributes={{ class: "tray arranging" }}
      button={(cell) => ({
        tabIndex: cell.tile === focused.value ? 0 : -1,
        "aria-pressed": cell.tile === picked.value,
        onKeyDown: (event) => onKeyDown(event, cell),
        onClick: () => {
          if (!drag.current?.moved) choose(cell.tile);
        },
        onPointerDown: (event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          drag.current = { x: event.clientX, y: event.clientY, moved: false };
        },
        onPointerMove,
        onPointerUp: (event) => onPointerUp(event, cell.tile),
        onLostPointerCapture: ({ currentTarget }) => {
          delete currentTarget.dataset.dragged;
          currentTarget.style.transform = "";
        },
      })}
    />
  );
}
