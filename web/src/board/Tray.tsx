import type { ButtonHTMLAttributes, ComponentChildren, HTMLAttributes, JSX } from "preact";
import type { Rows } from "tilebase-puzzle";
import { artwork, goal, labelOf, labels } from "../state/game";
import { pictureNumbers } from "../state/settings";
import { type Cell, cellsOf, sizeOf, spoken, typeShare } from "./grid";

interface Props {
  board: Rows;
  label: string;
  instructions: string;
  attributes: HTMLAttributes<HTMLDivElement>;
  /** What a cell's button does and adds, or `null` for no button. */
  button: (cell: Cell) => (ButtonHTMLAttributes<HTMLButtonElement> & { extra?: ComponentChildren }) | null;
}

/** Takes the focus to the board, once it is drawn, and brings the board into view. */
export function showBoard(): void {
  requestAnimationFrame(() => {
    scrollTo({ top: 0 });
    document.querySelector<HTMLElement>(".tray")?.focus({ preventScroll: true });
  });
}

/** The large board. A tile keeps its element and its place in the document, so a move animates. */
export function Tray({ board, label, instructions, attributes, button }: Props): JSX.Element {
  const [rows, cols] = sizeOf(board);
  const cells = cellsOf(board).toSorted((a, b) => a.tile - b.tile);
  const homes = new Map(cellsOf(goal.value).map((cell) => [cell.tile, cell]));
  return (
    <div class="stage" style={{ "--picture": artwork.value ? `url("${artwork.value}")` : undefined }}>
      <div
        class="tray"
        style={{ "--rows": rows, "--cols": cols, "--type": typeShare(board, labels.value) }}
        data-pictured={artwork.value ? pictureNumbers.value : undefined}
        role="application"
        aria-label={label}
        aria-describedby="tray-text"
        {...attributes}
      >
        {cells.map((cell) => {
          const { tile, row, col } = cell;
          const given = button(cell);
          if (!given) return null;
          const { extra, ...own } = given;
          const home = homes.get(tile);
          return (
            <button
              key={`${rows}x${cols} ${tile}`}
              type="button"
              class="tile"
              style={{ "--row": row, "--col": col, "--home-row": home?.row, "--home-col": home?.col }}
              tabIndex={-1}
              aria-label={`${tile ? `Tile ${labelOf(tile)}` : "Blank"}, row ${row + 1}, column ${col + 1}`}
              data-tile={tile}
              {...own}
            >
              <span class="face">
                <span>{tile ? labelOf(tile) : ""}</span>
              </span>
              {extra}
            </button>
          );
        })}
      </div>
      <p id="tray-text" class="unseen">
        {spoken(board, labels.value)} {instructions}
      </p>
    </div>
  );
}
