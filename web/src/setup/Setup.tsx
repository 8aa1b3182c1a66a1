import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { type GoalName, goalBoard, scramble } from "tilebase-puzzle";
import { keyOf, sizeOf } from "../board/grid";
import { Thumbnail } from "../board/Thumbnail";
import { Button } from "../controls/Button";
import { Choice } from "../controls/Choice";
import { Select } from "../controls/Select";
import { Unsolvable } from "../explore/Unsolvable";
import { startDraft } from "../state/draft";
import { artwork, begin, board, goal, labels, puzzle, solvable } from "../state/game";
import { USUAL_GOAL, nameOfGoal, shapeOf } from "../state/puzzle";
import { scrambleBoard } from "../state/scramble";
import { InHand } from "./InHand";
import { Paste } from "./Paste";
import { PictureChoice } from "./PictureChoice";

const SIDES = Array.from({ length: 15 }, (_, index) => index + 2);
const USUAL_SHAPES = [3, 4, 5].map((side) => [`${side}x${side}`, `${side}×${side}`] as const);
const GOALS: GoalName[] = ["last", "first", "snail"];

function reshape(shape: string): void {
  const to = goalBoard(nameOfGoal(puzzle.value) ?? USUAL_GOAL, { shape });
  begin({ start: scramble({ goal: to }), goal: to, labels: null });
}

function Shape(): JSX.Element {
  const [rows, cols] = sizeOf(goal.value);
  return (
    <div class="row" role="group" aria-labelledby="shape-title">
      <Choice<string> label="Usual shapes" options={USUAL_SHAPES} value={`${rows}x${cols}`} onChange={reshape} />
      <div class="row">
        <Select
          label="Rows"
          options={SIDES}
          title={String}
          value={rows}
          onChange={(side) => reshape(`${side}x${cols}`)}
        />
        <Select
          label="Columns"
          options={SIDES}
          title={String}
          value={cols}
          onChange={(side) => reshape(`${rows}x${side}`)}
        />
      </div>
    </div>
  );
}

function Goal(): JSX.Element {
  const names = labels.value && !artwork.value ? [] : GOALS;
  return (
    <div class="row" role="group" aria-labelledby="goal-title">
      {names.map((name) => {
        const tiles = goalBoard(name, { shape: sizeOf(goal.value) });
        return (
          <button
            key={name}
            type="button"
            class="pick"
            aria-pressed={keyOf(tiles) === keyOf(goal.value)}
            onClick={() => begin({ goal: tiles })}
          >
            <Thumbnail board={tiles} labels={null} />
            {name}
          </button>
        );
      })}
      <Button icon="swap" label="Arrange the goal" onClick={() => startDraft({ of: "goal", tiles: goal.value })} />
    </div>
  );
}

function Tiles(): JSX.Element {
  const distance = useSignal("");
  function onSubmit(event: Event): void {
    event.preventDefault();
    void scrambleBoard(distance.value === "" ? null : Number(distance.value));
  }
  return (
    <form class="row" aria-labelledby="tiles-title" onSubmit={onSubmit}>
      <button class="button primary">Scramble at distance</button>
      <input
        type="number"
        aria-label="Distance"
        placeholder="any"
        min={0}
        max={1000}
        value={distance.value}
        onInput={({ currentTarget }) => (distance.value = currentTarget.value)}
      />
      <Button icon="swap" label="Arrange the board" onClick={() => startDraft({ of: "board", tiles: board.value })} />
    </form>
  );
}

export function Setup(): JSX.Element {
  return (
    <>
      <InHand />
      <Paste />
      <div class="card settings">
        <h2 id="shape-title">Shape</h2>
        <Shape />
        <h2 id="goal-title">Goal</h2>
        <Goal />
        <h2 id="tiles-title">Board</h2>
        <Tiles key={shapeOf(puzzle.value)} />
        <h2 id="picture-title">Picture</h2>
        <PictureChoice />
      </div>
      {!solvable.value && <Unsolvable />}
    </>
  );
}
