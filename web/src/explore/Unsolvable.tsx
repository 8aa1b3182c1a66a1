import type { JSX } from "preact";
import { type Check, check, goalBoard } from "tilebase-puzzle";
import { sizeOf, swapped } from "../board/grid";
import { showBoard } from "../board/Tray";
import { Button } from "../controls/Button";
import { startDraft } from "../state/draft";
import { begin, board, game, goal, labelOf, labels } from "../state/game";
import { type Puzzle, asked } from "../state/puzzle";

function grounds(): Check {
  return check(asked(board.value, labels.value), { goal: asked(goal.value, labels.value) });
}

function mend(changes: Partial<Puzzle>): void {
  begin(changes);
  showBoard();
}

/** What to know first of an unsolvable board, for under the board. */
export function UnsolvableNotice(): JSX.Element {
  if (!game.value.copied) return <p class="callout bad on-narrow">It has {grounds().because}.</p>;
  return (
    <div class="callout closable">
      <p>One slip in copying is enough for this. Compare each tile with your puzzle.</p>
      <Button look="primary" label="Check the copy" onClick={() => startDraft({ of: "board", tiles: board.value })} />
    </div>
  );
}

export function Unsolvable(): JSX.Element {
  const { because, blankRows, reaches, swap } = grounds();
  return (
    <section class="card" aria-labelledby="unsolvable-title">
      <h2 id="unsolvable-title">Why this board cannot reach the goal</h2>
      <p class="callout bad">It has {because}.</p>
      <p>
        Read the tiles row by row. An <i>inversion</i> is a pair of them in the opposite order to the goal's. A slide
        along a row keeps the order.{" "}
        {blankRows === null
          ? "A slide up or down takes one tile past an even number of others, so an odd count stays odd."
          : "A slide up or down takes one tile past an odd number of others and moves the blank a row, so an odd sum stays odd."}{" "}
        At the goal it is 0. Half of all arrangements are out of reach in this way.
      </p>
      <div class="row">
        {swap && (
          <Button
            look="primary"
            icon="swap"
            label={`Swap tiles ${labelOf(swap[0])} and ${labelOf(swap[1])}`}
            onClick={() => mend({ start: swapped(board.value, ...swap) })}
          />
        )}
        {!labels.value &&
          reaches.map((name) => (
            <Button
              key={name}
              label={`Use the goal “${name}”`}
              onClick={() => mend({ goal: goalBoard(name, { shape: sizeOf(board.value) }) })}
            />
          ))}
      </div>
    </section>
  );
}
