import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Rows } from "tilebase-puzzle";
import { Button } from "../controls/Button";
import { draft } from "../state/draft";
import { artwork, goal, labels } from "../state/game";
import { nameOfGoal } from "../state/puzzle";
import type { Labels } from "./grid";
import { Thumbnail } from "./Thumbnail";

function shownGoal(): { board: Rows; labels: Labels; artwork: string | null } {
  if (draft.value?.of === "copy") return { board: draft.value.goal, labels: null, artwork: null };
  if (draft.value?.of === "goal") return { board: draft.value.tiles, labels: labels.value, artwork: null };
  return { board: goal.value, labels: labels.value, artwork: artwork.value };
}

/** The goal in small. Enlarged it is modal, so that a tap beside it closes it and does nothing else. */
export function Goal(): JSX.Element {
  const large = useRef<HTMLDialogElement>(null);
  const shown = shownGoal();
  const name = shown.artwork ? "your picture" : nameOfGoal({ goal: shown.board, labels: shown.labels });
  const close = (): void => large.current?.close();
  return (
    <figure class="goal">
      <figcaption>
        Goal <b>{name ?? "your own"}</b>
      </figcaption>
      <button type="button" title="Enlarge the goal" onClick={() => large.current?.showModal()}>
        <Thumbnail {...shown} label="Enlarge the goal" />
      </button>
      <dialog ref={large} id="large-goal" aria-label="Goal" onClick={close}>
        <Thumbnail {...shown} label="Goal" />
        <Button icon="close" label="Close" onClick={close} />
      </dialog>
    </figure>
  );
}
