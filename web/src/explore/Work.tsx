import type { JSX } from "preact";
import type { Progress } from "tilebase-puzzle";
import { cellCount } from "../board/grid";
import { Busy } from "../controls/Busy";
import { Button } from "../controls/Button";
import { EFFORT, type Purpose, activity, cancel, isProvedUnasked, paused, proceed } from "../state/analysis";
import { isProved } from "../state/answers";
import { answer, board } from "../state/game";
import { hints } from "../state/settings";

/** Beyond this there are no pattern databases, and a proof is out of reach. */
const PROVABLE_CELLS = 25;

const DOING: Record<Purpose, string> = {
  plan: "Looking for a solution…",
  shorten: "Looking for a shorter solution…",
  prove: "Proving the distance…",
  moves: "Weighing each move…",
  review: "Judging your moves…",
};

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });

function doing(purpose: Purpose, progress: Progress | null): string {
  if (progress?.task === "generate") return "Building this shape's pattern databases, once…";
  if (!hints.value) return DOING.review;
  return purpose === "prove" && progress?.done
    ? `${DOING.prove} ${COMPACT.format(progress.done)} boards`
    : DOING[purpose];
}

/** What the page is searching for, with the way to cancel it. */
export function Activity(): JSX.Element | null {
  if (!activity.value && !paused.value) return null;
  const text = activity.value && !paused.value ? doing(activity.value.purpose, activity.value.progress) : null;
  return <Busy doing={text} onCancel={cancel} onResume={() => proceed(null)} />;
}

/** The activity, or else what more could be searched for. */
export function Work(): JSX.Element | null {
  if (activity.value || paused.value) return <Activity />;
  if (!answer.value || isProved(answer.value) || isProvedUnasked(board.value)) return null;
  return (
    <div class="row late">
      <Button
        label="Look for a shorter one"
        disabled={answer.value.effort >= EFFORT.asked}
        onClick={() => proceed("shorten")}
      />
      {cellCount(board.value) <= PROVABLE_CELLS && (
        <Button label="Prove it (may take days)" onClick={() => proceed("prove")} />
      )}
    </div>
  );
}
