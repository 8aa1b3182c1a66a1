import type { JSX } from "preact";
import type { Rows } from "tilebase-puzzle";
import { labelIn } from "../state/puzzle";
import { type Labels, cellsOf, sizeOf, spoken, typeShare } from "./grid";

/** The side of a cell within an SVG. Browsers misplace type that is scaled up from under a pixel. */
export const CELL = 20;
const RIM = 2;

/** Type in a small picture fills more of its cell, to stay legible. */
const TYPE_SCALE = 1.35;

interface Props {
  board: Rows;
  labels: Labels;
}

/** A board within an SVG. */
export function SmallTiles({ board, labels, marked }: Props & { marked?: number }): JSX.Element {
  const [rows, cols] = sizeOf(board);
  return (
    <g class="small-tiles" font-size={CELL * TYPE_SCALE * typeShare(board, labels)}>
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
              {labelIn(labels, tile)}
            </text>
          </g>
        ))}
    </g>
  );
}

interface ThumbnailProps extends Props {
  /** Without one it is only decoration. */
  label?: string;
  /** The address of a picture that covers the tiles. */
  artwork?: string | null;
}

/** A small picture of a board. */
export function Thumbnail({ board, labels, label, artwork }: ThumbnailProps): JSX.Element {
  const blank = cellsOf(board).find(({ tile }) => tile === 0);
  const [rows, cols] = sizeOf(board);
  return (
    <svg
      class="thumbnail"
      style={{ "--rows": rows, "--cols": cols }}
      viewBox={`${-RIM} ${-RIM} ${cols * CELL + 2 * RIM} ${rows * CELL + 2 * RIM}`}
      role="img"
      aria-label={label && `${label}. ${spoken(board, labels)}`}
      aria-hidden={!label}
    >
      <SmallTiles board={board} labels={labels} />
      {artwork && blank && (
        <>
          <image href={artwork} width={cols * CELL} height={rows * CELL} />
          <rect class="gap" x={blank.col * CELL} y={blank.row * CELL} width={CELL} height={CELL} />
        </>
      )}
    </svg>
  );
}
