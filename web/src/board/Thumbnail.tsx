import type { JSX } from "preact";
import type { Rows } from "tilebase-puzzle";
import { cellsOf, sizeOf, spoken } from "./grid";

/** The side of a cell within an SVG. Browsers misplace type that is scaled up from under a pixel. */
export const CELL = 20;
const RIM = 2;

/** A board within an SVG. */
export function SmallTiles({ board, marked }: { board: Rows; marked?: number }): JSX.Element {
  const [rows, cols] = sizeOf(board);
  return (
    <g class="small-tiles" font-size={rows * cols > 100 ? 9 : 12}>
      <rect class="under" x={-RIM} y={-RIM} width={cols * CELL + 2 * RIM} height={rows * CELL + 2 * RIM} rx={5.5} />
      {cellsOf(board)
        .filter(({ tile }) => tile !== 0)
        .map(({ tile, row, col }) => (
          <g
            key={tile}
            class={tile === marked ? "marked" : undefined}
            transform={`translate(${col * CELL} ${row * CELL})`}
          >
            <rect x={0.75} y={0.75} width={CELL - 1.5} height={CELL - 1.5} rx={3} />
            <text x={CELL / 2} y={CELL / 2}>
              {tile}
            </text>
          </g>
        ))}
    </g>
  );
}

/** A small picture of a board. Without a `label` it is only decoration. */
export function Thumbnail({ board, label }: { board: Rows; label?: string }): JSX.Element {
  const [rows, cols] = sizeOf(board);
  return (
    <svg
      class="thumbnail"
      style={{ "--rows": rows, "--cols": cols }}
      viewBox={`${-RIM} ${-RIM} ${cols * CELL + 2 * RIM} ${rows * CELL + 2 * RIM}`}
      role="img"
      aria-label={label && `${label}. ${spoken(board)}`}
      aria-hidden={!label}
    >
      <SmallTiles board={board} />
    </svg>
  );
}
