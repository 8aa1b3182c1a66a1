import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { wayOfKey, wayOfMove } from "../board/arrows";
import { showBoard } from "../board/Tray";
import { Icon } from "../controls/Icon";
import { change, game, labelOf } from "../state/game";
import { studyFrom } from "../state/record";
import { type Played, type Verdict, line, played, verdictOn } from "../state/review";
import { count, plural } from "../words";
import { ReviewedStages } from "./Stages";

interface Judged extends Played {
  verdict: Verdict;
}

const SPOKEN: Record<Verdict, string> = {
  good: "good",
  wasted: "wasted",
  unproved: "too far out to judge",
  waiting: "not yet judged",
  helped: "shown by the page",
};

function summary(moves: Judged[]): string {
  const helped = game.value.helped.length;
  const parts = [plural(line.value.length - helped, "move")];
  if (line.value.length > moves.length) parts.push(`of the last ${count(moves.length)}`);
  for (const wanted of ["wasted", "unproved", "waiting"] as const) {
    const some = moves.filter(({ verdict }) => verdict === wanted).length;
    if (some > 0) parts.push(`${count(some)} ${SPOKEN[wanted]}`);
  }
  if (moves.every(({ verdict }) => verdict === "good" || verdict === "helped")) parts.push("none wasted");
  if (helped > 0) parts.push(`beside ${count(helped)} ${SPOKEN.helped}`);
  return parts.join(", ");
}

/** The list is one stop for Tab, and the arrows move within it. */
function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const way = wayOfKey(event);
  if (!way) return;
  event.stopPropagation();
  event.preventDefault();
  const item = event.currentTarget.parentElement;
  (way === "left" || way === "up" ? item?.previousElementSibling : item?.nextElementSibling)
    ?.querySelector("button")
    ?.focus();
}

interface ChipProps extends Omit<Judged, "before"> {
  /** Below 0 if the move is made, 0 if it leaves the board on show, and above 0 if it comes later. */
  place: number;
  tabbed: boolean;
  label: string;
}

/** There may be a thousand, of which a move changes few. */
function Chip({ number, move, verdict, place, tabbed, label }: ChipProps): JSX.Element {
  return useMemo(
    () => (
      <li>
        <button
          type="button"
          class={`${verdict} ${place < 0 ? "" : "undone"}`}
          tabIndex={tabbed ? 0 : -1}
          aria-label={`Move ${number}: ${label} ${wayOfMove(move)}, ${SPOKEN[verdict]}`}
          aria-current={place === 0}
          onKeyDown={onKeyDown}
          onClick={(event) => {
            change((old) => ({ ...old, study: studyFrom(number - 1) }));
            if (event.detail > 0) showBoard();
          }}
        >
          {label}
          <Icon name={wayOfMove(move)} />
        </button>
      </li>
    ),
    [number, move, verdict, place, tabbed, label],
  );
}

export function Review(): JSX.Element {
  const moves = played.value.map((step): Judged => ({ ...step, verdict: verdictOn(step) }));
  const faulty = moves.find(({ verdict }) => verdict === "wasted");
  const at = game.value.study?.from ?? game.value.at;
  return (
    <section class="card" aria-labelledby="review-title">
      <div class="row apart">
        <h2 id="review-title">Your moves</h2>
        <p class="standing">{summary(moves)}</p>
      </div>
      <ol class="played">
        {moves.map(({ number, move, verdict }) => (
          <Chip
            key={number}
            number={number}
            move={move}
            label={labelOf(move.tile)}
            verdict={verdict}
            place={Math.sign(number - at - 1)}
            tabbed={number === (faulty ?? moves[0])?.number}
          />
        ))}
      </ol>
      {faulty && <p class="note">A wasted move brings the goal no nearer. Choose it to see a better one.</p>}
      <ReviewedStages />
    </section>
  );
}
