import type { JSX } from "preact";
import { Busy } from "../controls/Busy";
import { Button } from "../controls/Button";
import { UnsolvableNotice } from "../explore/Unsolvable";
import { Activity } from "../explore/Work";
import { isProved } from "../state/answers";
import { setAside, takeUpDraft } from "../state/draft";
import { answers, change, finished, game, hinting, labelOf, puzzle, solvable, solved } from "../state/game";
import { type Study, isPlaying, withoutStudy } from "../state/record";
import { played, verdictOn } from "../state/review";
import { cancelScramble, scrambling } from "../state/scramble";
import { follow, nextMove, solution } from "../state/solution";
import { count, plural } from "../words";
import { wayOfMove } from "./arrows";
import { showBoard } from "./Tray";

function Result(): JSX.Element {
  const { line, helped } = game.value;
  const best = answers.value.of(puzzle.value.start);
  if (helped.length > 0) {
    const own = plural(line.length - helped.length, "move");
    return <p class="callout">{`You made ${own}, and the page showed ${count(helped.length)}.`}</p>;
  }
  const isOptimal = best?.lowerBound === line.length;
  let comparison = "";
  if (isOptimal) comparison = "Nothing is shorter.";
  else if (best && isProved(best)) {
    comparison = `That is ${count(line.length - best.length)} more than the ${count(best.length)} needed.`;
  } else if (best) comparison = `The shortest known has ${count(Math.min(best.length, line.length))}.`;
  return (
    <p class={isOptimal ? "callout good" : "callout"}>
      You solved it in {plural(line.length, "move")}. {comparison}
    </p>
  );
}

function returnToGame(): void {
  change(withoutStudy);
  showBoard();
}

function Studying({ study }: { study: Study }): JSX.Element {
  const next = study.at === 0 && played.value.find(({ number }) => number === study.from + 1);
  let text = "Your game is kept.";
  if (next) {
    const wasted = verdictOn(next) === "wasted" ? ", which was wasted" : "";
    text = `Move ${count(next.number)} was ${labelOf(next.move.tile)} ${wayOfMove(next.move)}${wasted}.`;
  }
  return (
    <div class="callout closable">
      <p>{text}</p>
      <Button label="Back to my game" onClick={returnToGame} />
    </div>
  );
}

/** The solution a step at a time, for whoever follows it with a puzzle in their hand. */
function Step(): JSX.Element {
  const [move, done] = [nextMove.value, solution.value?.done ?? 0];
  const end = solved.value ? "That was the last move." : "Looking for a solution…";
  return (
    <div class="step" role="group" aria-label="Next move">
      <Button bare icon="back" label="Previous move" disabled={done === 0} onClick={() => follow(done - 1)} />
      {move ? (
        <p>
          Slide <b>{labelOf(move.tile)}</b> {wayOfMove(move)}{" "}
          <span class="note">{`${count(done + 1)} of ${count(solution.value?.moves.length ?? 0)}`}</span>
        </p>
      ) : (
        <p>{end}</p>
      )}
      <Button look="primary" label="Next" disabled={!move} onClick={() => follow(done + 1)} />
    </div>
  );
}

function Advice(): JSX.Element {
  const { study, at, line } = game.value;
  if (!solvable.value) return <UnsolvableNotice />;
  if (study && !isPlaying(game.value)) {
    return (
      <>
        <Studying study={study} />
        {hinting.value && <Step />}
      </>
    );
  }
  if (study && hinting.value) return <Step />;
  if (finished.value && at === line.length) return <Result />;
  return (
    <p class="note advice">
      <span class="on-touch">Tap a tile next to the gap to slide it. Make the board match the goal.</span>
      <span class="on-mouse">Click a tile, or slide one with the arrow keys, until the board matches the goal.</span>
    </p>
  );
}

/** What the player most needs to know now. It is under the board, and so on a phone's first screen. */
export function Notices(): JSX.Element {
  return (
    <div class="notices">
      <Advice />
      {setAside.value && (
        <div class="callout closable">
          <p>Your arrangement is kept.</p>
          <Button label="Go on arranging" onClick={takeUpDraft} />
        </div>
      )}
      {scrambling.value ? <Busy doing={scrambling.value.doing} onCancel={cancelScramble} /> : <Activity />}
    </div>
  );
}
