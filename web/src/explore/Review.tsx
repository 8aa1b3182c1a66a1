import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { wayOfKey, wayOfMove } from "../board/arrows";
import { keyOf } from "../board/grid";
import { Icon } from "../controls/Icon";
import { isProvedUnasked } from "../state/analysis";
import { isProved } from "../state/answers";
import { answers, game, goTo, goal, start } from "../state/game";
import { type Played, type Verdict, ownLine, played, verdictOn } from "../state/review";
import { hints } from "../state/settings";
import { count, plural } from "../words";
import { Activity } from "./Work";

interface Judged extends Played {
  verdict: Verdict;
}

const SPOKEN: Record<Verdict, string> = { good: "good", wasted: "wasted", doubtful: "doubtful", unknown: "not judged" };

function summary(moves: Judged[]): string {
  const [wasted, doubtful, unknown] = (["wasted", "doubtful", "unknown"] as const).map(
    (wanted) => moves.filter(({ verdict }) => verdict === wanted).length,
  ) as [number, number, number];
  const total = ownLine.value.length;
  const parts = [plural(total, "move")];
  if (total > moves.length) parts.push(`of the last ${count(moves.length)}`);
  if (wasted > 0) parts.push(`${count(wasted)} wasted`);
  if (doubtful > 0) parts.push(`${count(doubtful)} doubtful`);
  if (unknown > 0 && isProvedUnasked(start.value)) parts.push(`${count(unknown)} not yet judged`);
  if (wasted + doubtful + unknown === 0) parts.push("none wasted");
  return parts.join(", ");
}

/** How the player did, if the moves reach the goal. */
function Result({ last }: { last: Played | undefined }): JSX.Element | null {
  const best = answers.value.of(start.value);
  if (!last || !best || keyOf(last.move.board) !== keyOf(goal.value)) return null;
  const extra = last.number - best.length;
  let text = `The shortest known solution has ${plural(Math.min(best.length, last.number), "move")}.`;
  if (isProved(best))
    text = extra ? `That is ${count(extra)} more than the ${count(best.length)} needed.` : "Nothing is shorter.";
  return (
    <p class={isProved(best) && extra === 0 ? "callout good" : "callout"}>
      You solved it in {plural(last.number, "move")}. {text}
    </p>
  );
}

/** Shows the board as it was before a move, with the better ones marked. */
function revisit(number: number): void {
  hints.value = true;
  goTo(number - 1);
}

/** The list is one stop for Tab, and the arrows move within it. */
function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const way = wayOfKey(event);
  if (way !== "left" && way !== "right") return;
  event.stopPropagation();
  const item = event.currentTarget.parentElement;
  (way === "left" ? item?.previousElementSibling : item?.nextElementSibling)?.querySelector("button")?.focus();
}

interface ChipProps extends Omit<Judged, "before"> {
  /** Below 0 if the move is made, 0 if Redo would make it next, and above 0 if it comes later. */
  place: number;
  tabbed: boolean;
}

/** There may be a thousand, of which a move changes few. */
function Chip({ number, move, verdict, place, tabbed }: ChipProps): JSX.Element {
  return useMemo(
    () => (
      <li>
        <button
          type="button"
          class={`${verdict} ${place < 0 ? "" : "undone"}`}
          tabIndex={tabbed ? 0 : -1}
          aria-label={`Move ${number}: ${move.tile} ${wayOfMove(move)}, ${SPOKEN[verdict]}`}
          aria-current={place === 0}
          onKeyDown={onKeyDown}
          onClick={(event) => {
            revisit(number);
            if (event.detail > 0) event.currentTarget.blur();
          }}
        >
          {move.tile}
          <Icon name={wayOfMove(move)} />
        </button>
      </li>
    ),
    [number, move, verdict, place, tabbed],
  );
}

export function Review(): JSX.Element {
  const known = answers.value;
  const moves = played.value.map((step): Judged => {
    const verdict = verdictOn(known.of(step.before), known.of(step.move.board));
    return { ...step, verdict: verdict === "doubtful" && isProvedUnasked(step.before) ? "unknown" : verdict };
  });
  const faulty = moves.find(({ verdict }) => verdict === "wasted" || verdict === "doubtful");
  const { at } = game.value;
  return (
    <section class="card" aria-labelledby="review-title">
      <div class="row apart">
        <h2 id="review-title">Your moves</h2>
        <p class="standing">{summary(moves)}</p>
      </div>
      <Result last={moves.at(-1)} />
      <ol class="played">
        {moves.map(({ number, move, verdict }) => (
          <Chip
            key={number}
            number={number}
            move={move}
            verdict={verdict}
            place={Math.sign(number - at - 1)}
            tabbed={number === (faulty ?? moves[0])?.number}
          />
        ))}
      </ol>
      {faulty && (
        <p class="note">
          {faulty.verdict === "wasted"
            ? "A wasted move leads away from the goal, and costs two."
            : "A doubtful move, marked ?, lengthens the best solution known."}{" "}
          Choose it to see a better one.
        </p>
      )}
      {!hints.value && <Activity />}
    </section>
  );
}
