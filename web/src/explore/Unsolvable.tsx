import type { JSX } from "preact";
import { check, goalBoard } from "tilebase-puzzle";
import { sizeOf, swapped } from "../board/grid";
import { Button } from "../controls/Button";
import { begin, board, goal } from "../state/game";
import { sentence } from "../words";

export function Unsolvable(): JSX.Element {
  const { because, blankRows, reaches, swap } = check(board.value, { goal: goal.value });
  return (
    <section class="card" aria-labelledby="unsolvable-title">
      <h2 id="unsolvable-title">Why this board cannot reach the goal</h2>
      <p class="callout bad">{sentence(because)}</p>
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
            label={`Swap tiles ${swap[0]} and ${swap[1]}`}
            onClick={() => begin(swapped(board.value, ...swap), goal.value)}
          />
        )}
        {reaches.map((name) => (
          <Button
            key={name}
            label={`Use the goal “${name}”`}
            onClick={() => begin(board.value, goalBoard(name, { shape: sizeOf(board.value) }))}
          />
        ))}
      </div>
    </section>
  );
}
