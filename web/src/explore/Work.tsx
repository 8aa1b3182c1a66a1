import type { JSX } from "preact";
import type { Progress } from "tilebase-puzzle";
import { Busy } from "../controls/Busy";
import { Button } from "../controls/Button";
import { running } from "../compare/race";
import { activity, cancel, paused, proceed } from "../state/analysis";
import { isProved } from "../state/answers";
import { answer } from "../state/game";
import { EFFORT, type Purpose, isProvedUnasked, provable } from "../state/jobs";
import { titleOf } from "../state/searches";

const DOING: Record<Purpose, string> = {
  plan: "Looking for a solution…",
  stages: "Working out the stages…",
  shorten: "Looking for a shorter solution…",
  prove: "Proving the distance…",
  moves: "Weighing each move…",
  review: "Judging your moves…",
};

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });

function doing(purpose: Purpose, progress: Progress | null): string {
  if (progress?.task === "generate") return "Building this shape's pattern databases, once…";
  return purpose === "prove" && progress?.done
    ? `${DOING.prove} ${COMPACT.format(progress.done)} boards`
    : DOING[purpose];
}

/** What the page is searching for in any view, with the way to cancel it all. */
export function Activity(): JSX.Element | null {
  const analysing = activity.value && doing(activity.value.purpose, activity.value.progress);
  const text = running.value ? `Running ${titleOf(running.value)}…` : analysing;
  if (!text && !paused.value) return null;
  return <Busy doing={paused.value ? null : text} onCancel={cancel} onResume={() => proceed()} />;
}

/** What more could be searched for. The buttons stay while it runs, and so keep the focus. */
export function Wishes(): JSX.Element | null {
  if (isProvedUnasked()) return null;
  const settled = !answer.value || isProved(answer.value);
  return (
    <div class="row">
      <Button
        label="Look for a shorter one"
        disabled={settled || (answer.value?.effort ?? 0) >= EFFORT.asked}
        onClick={() => proceed("shorten")}
      />
      {provable.value && (
        <Button label="Prove it (may take days)" disabled={settled} onClick={() => proceed("prove")} />
      )}
    </div>
  );
}
