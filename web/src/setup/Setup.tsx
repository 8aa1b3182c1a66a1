import type { JSX } from "preact";
import { type GoalName, goalBoard, goalName, scramble } from "tilebase-puzzle";
import { keyOf, sizeOf } from "../board/grid";
import { Thumbnail } from "../board/Thumbnail";
import { Button } from "../controls/Button";
import { Choice } from "../controls/Choice";
import { Select } from "../controls/Select";
import { Unsolvable } from "../explore/Unsolvable";
import { USUAL_GOAL, begin, board, goal, solvable } from "../state/game";
import { scrambleBoard, scrambleDistance } from "../state/scramble";
import { draft } from "../state/settings";
import { Paste } from "./Paste";

const SIDES = Array.from({ length: 15 }, (_, index) => index + 2);
const USUAL_SHAPES = [3, 4, 5].map((side) => [`${side}x${side}`, `${side}×${side}`] as const);
const GOALS: GoalName[] = ["last", "first", "snail"];

function reshape(shape: string): void {
  const to = goalBoard(goalName(goal.value) ?? USUAL_GOAL, { shape });
  scrambleDistance.value = null;
  begin(scramble({ goal: to }), to);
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
  return (
    <div class="row" role="group" aria-labelledby="goal-title">
      {GOALS.map((name) => {
        const tiles = goalBoard(name, { shape: sizeOf(goal.value) });
        return (
          <button
            key={name}
            type="button"
            class="pick"
            aria-pressed={keyOf(tiles) === keyOf(goal.value)}
            onClick={() => begin(board.value, tiles)}
          >
            <Thumbnail board={tiles} />
            {name}
          </button>
        );
      })}
      <Button icon="swap" label="Arrange the goal" onClick={() => (draft.value = { of: "goal", tiles: goal.value })} />
    </div>
  );
}

function onSubmit(event: Event): void {
  event.preventDefault();
  void scrambleBoard();
}

function Tiles(): JSX.Element {
  return (
    <form class="row" aria-labelledby="tiles-title" onSubmit={onSubmit}>
      <button class="button primary">Scramble at distance</button>
      <input
        type="number"
        aria-label="Distance"
        placeholder="any"
        min={0}
        max={1000}
        defaultValue={scrambleDistance.peek() ?? ""}
        key={sizeOf(goal.value).join()}
        onInput={({ currentTarget: field }) => (scrambleDistance.value = field.value ? field.valueAsNumber : null)}
      />
      <Button
        icon="swap"
        label="Arrange the board"
        onClick={() => (draft.value = { of: "board", tiles: board.value })}
      />
    </form>
  );
}

export function Setup(): JSX.Element {
  return (
    <>
      <Paste />
      <div class="card settings">
        <h2 id="shape-title">Shape</h2>
        <Shape />
        <h2 id="goal-title">Goal</h2>
        <Goal />
        <h2 id="tiles-title">Board</h2>
        <Tiles />
      </div>
      {!solvable.value && <Unsolvable />}
    </>
  );
}
