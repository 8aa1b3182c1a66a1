import type { JSX } from "preact";
import { wayOfMove } from "../board/arrows";
import { Icon } from "../controls/Icon";
import { paused } from "../state/analysis";
import { isProved } from "../state/answers";
import { hinting, labelOf, play, solved } from "../state/game";
import { type Prospect, distanceText, prospects } from "../state/prospects";

function Outcome({ prospect: { leadsTo, best } }: { prospect: Prospect }): JSX.Element {
  if (!leadsTo)
    return (
      <span class="outcome late">
        <b>{paused.value ? "?" : "…"}</b>
      </span>
    );
  return (
    <span class={isProved(leadsTo) ? "outcome" : "outcome bounds"}>
      <b>{distanceText(leadsTo)}</b> <span class="word">to go</span>{" "}
      {best && <span class="verdict">{isProved(leadsTo) ? "best" : "best known"}</span>}
    </span>
  );
}

export function Moves(): JSX.Element {
  return (
    <section class="card" aria-labelledby="moves-title">
      <h2 id="moves-title">{hinting.value ? "Moves, best first" : "Moves"}</h2>
      <ol class="moves">
        {prospects.value.map((prospect, index) => (
          // Keyed by place, so that the focus stays on the best move while it is played again and again.
          <li key={index}>
            <button type="button" class={prospect.best ? "best" : ""} onClick={() => play(prospect.move.direction)}>
              <span class="slide">
                <span class="unseen">Slide </span>
                <span class="chip">{labelOf(prospect.move.tile)}</span>{" "}
                <span class="word">{wayOfMove(prospect.move)}</span>
                <Icon name={wayOfMove(prospect.move)} />
              </span>{" "}
              {hinting.value && <Outcome prospect={prospect} />}
            </button>
          </li>
        ))}
      </ol>
      {!hinting.value && !solved.value && (
        <p class="note">
          You are playing unaided. Reach the goal, or turn hints on, to see which of your moves were wasted.
        </p>
      )}
    </section>
  );
}
