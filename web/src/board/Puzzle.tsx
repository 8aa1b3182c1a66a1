import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Rows } from "tilebase-puzzle";
import { Busy } from "../controls/Busy";
import { Button } from "../controls/Button";
import { Activity } from "../explore/Work";
import { begin, board, game, goTo, goal } from "../state/game";
import { cancelScramble, scrambleBoard, scrambling } from "../state/scramble";
import { draft, view } from "../state/settings";
import { ArrangingBoard } from "./ArrangingBoard";
import { PlayingBoard } from "./PlayingBoard";
import { Status } from "./Status";

function Playing(): JSX.Element {
  const { at, line } = game.value;
  return (
    <>
      <PlayingBoard />
      <div class="tools">
        <Button icon="undo" label="Undo" disabled={at === 0} onClick={() => goTo(at - 1)} />
        <Button bare icon="redo" label="Redo" disabled={at === line.length} onClick={() => goTo(at + 1)} />
        <Button icon="restart" label="Restart" disabled={at === 0} onClick={() => goTo(0)} />
        <Button icon="scramble" label="Scramble" onClick={() => void scrambleBoard()} />
      </div>
      {view.value === "explore" && <p class="note keys">Click a tile, or slide one with the arrow keys.</p>}
    </>
  );
}

function stopArranging(): void {
  draft.value = null;
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".tray")?.focus());
}

function stopOnEscape(event: KeyboardEvent): void {
  if (event.key === "Escape") stopArranging();
}

function Arranging({ of, tiles }: { of: "board" | "goal"; tiles: Rows }): JSX.Element {
  useEffect(() => {
    addEventListener("keydown", stopOnEscape);
    return () => removeEventListener("keydown", stopOnEscape);
  }, []);

  function finish(): void {
    if (of === "board") begin(tiles, goal.value);
    else begin(board.value, tiles);
    stopArranging();
  }

  return (
    <>
      <ArrangingBoard
        board={tiles}
        label={`Arrange the ${of}`}
        onChange={(next) => (draft.value = { of, tiles: next })}
      />
      <div class="tools">
        <Button look="primary" icon="done" label={`Use this ${of}`} onClick={finish} />
        <Button label="Cancel" onClick={stopArranging} />
      </div>
      <p class="note">Drag a tile onto another, or choose two, to swap them.</p>
    </>
  );
}

/** The board and its controls, which every view shares. */
export function Puzzle(): JSX.Element {
  return (
    <div class="puzzle">
      <Status />
      {draft.value ? <Arranging key={draft.value.of} {...draft.value} /> : <Playing />}
      {scrambling.value ? (
        <Busy doing={scrambling.value.doing} onCancel={cancelScramble} />
      ) : (
        view.value !== "explore" && <Activity />
      )}
    </div>
  );
}
