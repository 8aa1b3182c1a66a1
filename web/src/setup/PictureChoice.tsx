import type { JSX } from "preact";
import { isSolvable, scramble } from "tilebase-puzzle";
import { showBoard } from "../board/Tray";
import { Button } from "../controls/Button";
import { Switch } from "../controls/Switch";
import { artwork, begin, board, goal, labels } from "../state/game";
import { problem } from "../state/messages";
import { loadPicture } from "../state/picture";
import { pictureNumbers } from "../state/settings";

/** A board that was solvable only because some tiles were alike gives way to a new one. */
function putOnTiles(picture: string | null): void {
  const to = { goal: goal.value };
  const isLost = labels.value !== null && !isSolvable(board.value, to);
  begin({ start: isLost ? scramble(to) : board.value, labels: null, picture });
  showBoard();
}

async function choose(field: HTMLInputElement): Promise<void> {
  const file = field.files?.[0];
  if (!file) return;
  const id = await loadPicture(file).catch(() => null);
  field.value = "";
  if (id) putOnTiles(id);
  else problem.value = `The browser cannot open “${file.name}” as a picture. Try a JPEG or a PNG.`;
}

export function PictureChoice(): JSX.Element {
  return (
    <div class="row" role="group" aria-labelledby="picture-title">
      <label class="button file">
        Choose a picture
        <input type="file" accept="image/*" onChange={({ currentTarget }) => void choose(currentTarget)} />
      </label>
      {artwork.value ? (
        <>
          <Button label="Remove it" onClick={() => putOnTiles(null)} />
          <Switch
            label="Numbers"
            on={pictureNumbers.value === "shown"}
            onChange={(on) => (pictureNumbers.value = on ? "shown" : "hidden")}
          />
        </>
      ) : (
        <p class="note">It never leaves your browser.</p>
      )}
    </div>
  );
}
