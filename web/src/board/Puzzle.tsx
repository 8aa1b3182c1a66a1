import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../controls/Button";
import { Copying, solveCopy } from "../setup/InHand";
import { type Arrangement, type Draft, draft } from "../state/draft";
import { begin, change, game, goal, solvable } from "../state/game";
import { pathOf, redone, undone } from "../state/record";
import { scrambleBoard } from "../state/scramble";
import { ArrangingBoard } from "./ArrangingBoard";
import { Notices } from "./Notices";
import { PlayingBoard } from "./PlayingBoard";
import { Status } from "./Status";
import { showBoard } from "./Tray";

function Playing(): JSX.Element {
  const { at, line } = game.value.study ?? game.value;
  const isAtStart = pathOf(game.value) === "";
  return (
    <>
      <PlayingBoard />
      <div class="tools">
        <Button icon="undo" label="Undo" disabled={isAtStart} onClick={() => change(undone)} />
        <Button bare icon="redo" label="Redo" disabled={at === line.length} onClick={() => change(redone)} />
        <Button
          icon="restart"
          label="Restart"
          disabled={isAtStart && !game.value.study}
          onClick={() => change((old) => ({ ...old, at: 0, study: null }))}
        />
        <Button icon="scramble" label="Scramble" onClick={() => void scrambleBoard()} />
      </div>
      <Notices />
    </>
  );
}

function stopDrafting(): void {
  draft.value = null;
  showBoard();
}

function stopOnEscape({ key }: KeyboardEvent): void {
  if (key === "Escape" && !document.querySelector("dialog[open]")) stopDrafting();
}

function Arranging({ of, tiles }: Arrangement): JSX.Element {
  function finish(): void {
    stopDrafting();
    if (of === "board" && game.value.copied && !solvable.value) solveCopy(tiles, goal.value);
    else begin(of === "board" ? { start: tiles } : { goal: tiles });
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
        <Button label="Cancel" onClick={stopDrafting} />
      </div>
      <p class="note">Drag a tile onto another, or choose two, to swap them.</p>
    </>
  );
}

function Drafting({ made }: { made: Draft }): JSX.Element {
  useEffect(() => {
    addEventListener("keydown", stopOnEscape);
    return () => removeEventListener("keydown", stopOnEscape);
  }, []);
  return made.of === "copy" ? <Copying copy={made} onEnd={stopDrafting} /> : <Arranging key={made.of} {...made} />;
}

/** The board and its controls, which every view shares. */
export function Puzzle(): JSX.Element {
  return (
    <div class="puzzle">
      <Status />
      {draft.value ? <Drafting made={draft.value} /> : <Playing />}
    </div>
  );
}
