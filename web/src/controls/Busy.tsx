import type { JSX } from "preact";
import { Button } from "./Button";

interface Props {
  /** What the page is working on, or `null` once that is cancelled. */
  doing: string | null;
  onCancel: () => void;
  onResume?: () => void;
}

/** Cancel and Resume are one button, so that it keeps the focus. */
export function Busy({ doing, onCancel, onResume = onCancel }: Props): JSX.Element {
  return (
    <div class="busy">
      {doing !== null && <span class="spinner" />}
      <span>{doing ?? "Searching is cancelled."}</span>
      <Button label={doing === null ? "Resume" : "Cancel"} onClick={doing === null ? onResume : onCancel} />
    </div>
  );
}
