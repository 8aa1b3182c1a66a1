import type { JSX } from "preact";
import { answers, finished, labelOf } from "../state/game";
import { reviewedStaging } from "../state/jobs";
import { line } from "../state/review";
import { currentStage, follow, method, placedStages } from "../state/solution";
import { count, plural } from "../words";

const LESSONS = {
  rows: "Finish a row at a time, and leave it alone after that.",
  fringe: "Finish a row, then a column, and so on, and leave each alone after that.",
};

function namesOf(tiles: number[]): string {
  return tiles.map(labelOf).join(", ");
}

/** The stages of the solution on show. Choosing one goes to its first move. */
export function Stages(): JSX.Element {
  return (
    <>
      <p class="note">{method.value !== "shortest" && LESSONS[method.value]} The tiles to place now have a ring.</p>
      <ol class="stages" aria-label="Stages">
        {placedStages.value.map((stage, index) => (
          <li key={index}>
            <button type="button" aria-current={stage === currentStage.value} onClick={() => follow(stage.first)}>
              <b>{namesOf(stage.tiles)}</b> <span>{stage.moves ? plural(stage.moves.length, "move") : "in place"}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

/** What a finished game spent on each stage. */
export function ReviewedStages(): JSX.Element | null {
  const stages = finished.value && answers.value.reviewOf(line.value, reviewedStaging());
  if (!stages || stages.length < 2) return null;
  return (
    <table class="by-stage" aria-label="The game by stage">
      <thead>
        <tr>
          <th scope="col">Stage</th>
          <th scope="col">Moves</th>
          <th scope="col">Fewest</th>
        </tr>
      </thead>
      <tbody>
        {stages.map(({ tiles, length, fewest }) => (
          <tr key={tiles.join()}>
            <th scope="row">{namesOf(tiles)}</th>
            <td class={length !== null && length > fewest ? "more" : undefined}>{length !== null && count(length)}</td>
            <td>{count(fewest)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
