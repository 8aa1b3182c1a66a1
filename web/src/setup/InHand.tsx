// Copying a puzzle in the user's hand: its tiles are tapped in order, and its solution follows.

import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Rows, goalBoard } from "tilebase-puzzle";
import { cellCount, sizeOf } from "../board/grid";
import { Button } from "../controls/Button";
import { type Copy, draft, startDraft } from "../state/draft";
import { puzzle, resume, solvable } from "../state/game";
import { USUAL_GOAL, puzzleOf, shapeOf } from "../state/puzzle";
import { newGame } from "../state/record";
import { hints, moveStyle, view } from "../state/settings";
import { follow } from "../state/solution";

const USUAL_SHAPES = ["3x3", "4x4", "5x5"];

export function InHand(): JSX.Element {
  return (
    <section class="card in-hand" aria-labelledby="hand-title">
      <h2 id="hand-title">Copy a puzzle in your hand</h2>
      <div class="row">
        {[...new Set([...USUAL_SHAPES, shapeOf(puzzle.value)])].map((shape) => (
          <Button
            key={shape}
            label={`Copy ${shape.replace("x", "×")}`}
            onClick={() => startDraft({ of: "copy", goal: goalBoard(USUAL_GOAL, { shape }), placed: [] })}
          />
        ))}
      </div>
      <p class="note">Tap its tiles in order, and get its solution a step at a time.</p>
    </section>
  );
}

export function solveCopy(start: Rows, goal: Rows): void {
  batch(() => {
    resume({ ...newGame(puzzleOf(start, goal)), copied: true });
    [view.value, hints.value, moveStyle.value] = ["explore", true, "number"];
    if (solvable.value) follow(0);
  });
}

export function Copying({ copy, onEnd }: { copy: Copy; onEnd: () => void }): JSX.Element {
  const { goal, placed } = copy;
  const [rows, cols] = sizeOf(goal);
  const keys = useRef<HTMLDivElement>(null);
  useEffect(() => keys.current?.querySelector("button")?.focus({ preventScroll: true }), []);

  function place(tile: number): void {
    const tiles = [...placed, tile];
    if (tiles.length < cellCount(goal)) {
      draft.value = { ...copy, placed: tiles };
      return;
    }
    const start = goal.map((_, row) => tiles.slice(row * cols, (row + 1) * cols));
    onEnd();
    solveCopy(start, goal);
  }

  return (
    <div class="copying" style={{ "--rows": rows, "--cols": cols }}>
      <ol class="copy" aria-label="The copy so far">
        {goal.flat().map((_, cell) => (
          <li key={cell} class={placed[cell] ? "filled" : undefined} aria-current={cell === placed.length}>
            {placed[cell] === 0 ? <span class="note">gap</span> : placed[cell]}
          </li>
        ))}
      </ol>
      <p class="note">Tap your tiles row by row, from the top left.</p>
      <div ref={keys} class="keypad" role="group" aria-label="Tiles to copy">
        {goal.flat().map((tile) => (
          <Button
            key={tile}
            label={tile ? `${tile}` : "Gap"}
            disabled={placed.includes(tile)}
            onClick={() => place(tile)}
          />
        ))}
      </div>
      <div class="tools">
        <Button
          icon="undo"
          label="Take back"
          disabled={placed.length === 0}
          onClick={() => (draft.value = { ...copy, placed: placed.slice(0, -1) })}
        />
        <Button label="Cancel" onClick={onEnd} />
      </div>
    </div>
  );
}
