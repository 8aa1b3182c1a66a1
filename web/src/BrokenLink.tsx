import type { JSX } from "preact";
import { Button } from "./controls/Button";
import { read } from "./setup/Paste";
import { leaveBrokenLink } from "./state/address";
import type { LinkError } from "./state/link";

function mend(board: string): void {
  leaveBrokenLink();
  read(board);
}

/** Stands in place of the puzzle, so that no other board is taken for the link's. */
export function BrokenLink({ error: { message, board } }: { error: LinkError }): JSX.Element {
  return (
    <main class="broken">
      <section class="card" aria-labelledby="broken-title">
        <h2 id="broken-title">This link cannot be opened</h2>
        <p class="callout bad" role="alert">
          {message}
        </p>
        <p>Ask its sender for the whole link, or correct it in the address bar.</p>
        <div class="row">
          <Button look="primary" label="Start a new puzzle" onClick={leaveBrokenLink} />
          {board !== null && <Button label="Edit its board" onClick={() => mend(board)} />}
        </div>
      </section>
    </main>
  );
}
