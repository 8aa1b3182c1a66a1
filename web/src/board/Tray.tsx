import type { ButtonHTMLAttributes, ComponentChildren, HTMLAttributes, JSX } from "preact";
import type { Rows } from "tilebase-puzzle";
import { type Cell, cellsOf, sizeOf, spoken } from "./grid";

interface Props {
  board: Rows;
  /** Tiles that are where this has them are tinted. */
  goal?: Rows;
  label: string;
  instructions: string;
  attributes: HTMLAttributes<HTMLDivElement>;
  /** What a cell's button does and adds, or `null` for no button. */
  button: (cell: Cell) => (ButtonHTMLAttributes<HTMLButtonElement> & { extra?: ComponentChildren }) | null;
}

/** The large board. A tile keeps its element and its place in the document, so a move animates. */
export function Tray({ board, goal, label, instructions, attributes, button }: Props): JSX.Element {
  const [rows, cols] = sizeOf(board);
  const cells = cellsOf(board).toSorted((a, b) => a.tile - b.tile);
  return (
    <div class="stage">
      <div
        class="tray"
        style={{ "--rows": rows, "--cols": cols, "--type": cells.length > 100 ? 0.36 : 0.42 }}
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
          return (
            <button
              key={`${rows}x${cols} ${tile}`}
              type="button"
              class="tile"
              style={{ "--row": row, "--col": col }}
              tabIndex={-1}
              aria-label={`${tile ? `Tile ${tile}` : "Blank"}, row ${row + 1}, column ${col + 1}`}
              data-tile={tile}
              data-home={goal?.[row]?.[col] === tile || undefined}
              {...own}
            >
              <span class="face">{tile || ""}</span>
              {extra}
            </button>
          );
        })}
      </div>
      <p id="tray-text" class="unseen">
        {spoken(board)} {instructions}
      </p>
    </div>
  );
}
