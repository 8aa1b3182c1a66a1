import { useSignal } from "@preact/signals";
import type { JSX, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Branch } from "tilebase-puzzle";
import { STEPS, wayOfKey } from "../board/arrows";
import { cellCount, cellsOf, sizeOf } from "../board/grid";
import { CELL, SmallTiles } from "../board/Thumbnail";
import { labelOf, labels } from "../state/game";
import { count } from "../words";
import type { Placed } from "./growth";

/** The picture's height in its own units. Its width follows the page's. */
const HEIGHT = 400;
const MARGIN = 18;
const CAPTION = 20;
const CAPTION_WIDTH = 112;
const DOT = 6;
const KEY_PAN = 80;

/** A larger board would be illegible, so its node shows the tile that was moved. */
const DRAWN_CELLS = 25;

interface Props {
  nodes: Placed[];
  /** The node that is being expanded. */
  current: Branch | undefined;
  /** Whether the goal is found, and the solution marked. */
  arrived: boolean;
  informed: boolean;
  /** Boards around the current node, or else the whole tree as dots. */
  detailed: boolean;
}

/** Where the picture starts on one axis: around `focus`, but showing no more emptiness than it must. */
function viewStart(focus: number, least: number, most: number, size: number): number {
  if (most - least <= size) return (least + most - size) / 2;
  return Math.min(Math.max(focus - size / 2, least), most - size);
}

function movedTile({ branch, parent }: Placed): number | undefined {
  const blank = parent && cellsOf(parent.branch.board).find(({ tile }) => tile === 0);
  return blank ? branch.board[blank.row]?.[blank.col] : undefined;
}

function BoardNode({
  node,
  informed,
  width,
  height,
}: {
  node: Placed;
  informed: boolean;
  width: number;
  height: number;
}): JSX.Element {
  const { board, g, h, f, number, isBackward } = node.branch;
  const moved = movedTile(node);
  return (
    <>
      <rect class="frame" x={-width / 2 - 4} y={-4} width={width + 8} height={height + 8} rx={8} />
      {cellCount(board) <= DRAWN_CELLS ? (
        <g transform={`translate(${-width / 2})`}>
          <SmallTiles board={board} labels={labels.value} marked={moved} />
        </g>
      ) : (
        <text y={height / 2}>{moved ? `tile ${labelOf(moved)}` : isBackward ? "goal" : "start"}</text>
      )}
      <text class="values" y={height + 15}>
        {informed ? (
          <>
            g={g} h={count(h)} <tspan>f={count(f)}</tspan>
          </>
        ) : (
          `depth ${g}`
        )}
      </text>
      {node.isExpanded && (
        <g class="order" transform={`translate(${-width / 2 - 5} -7)`}>
          <rect x={-12} y={-8} width={24} height={16} rx={8} />
          <text>{number}</text>
        </g>
      )}
    </>
  );
}

function Legend(): JSX.Element {
  return (
    <ul class="legend" aria-hidden="true">
      <li class="current">being expanded</li>
      <li class="expanded">expanded</li>
      <li class="open">not expanded</li>
      <li class="solution">solution</li>
    </ul>
  );
}

export function TreePicture({ nodes, current, arrived, informed, detailed }: Props): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const viewWidth = useSignal(HEIGHT);
  useLayoutEffect(() => {
    const element = svg.current;
    if (!element) return undefined;
    const measure = (): void =>
      void (viewWidth.value = (HEIGHT * element.clientWidth) / Math.max(element.clientHeight, 1));
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, [viewWidth]);

  const [rows, cols] = sizeOf(nodes[0]?.branch.board ?? []);
  const [drawnRows, drawnCols] = rows * cols <= DRAWN_CELLS ? [rows, cols] : [1.5, 3];
  const [width, height] = detailed ? [drawnCols * CELL, drawnRows * CELL] : [0, 0];
  const [left, right] = [Math.min(...nodes.map(({ x }) => x)), Math.max(...nodes.map(({ x }) => x))];
  const depth = Math.max(...nodes.map(({ y }) => y));
  const across = detailed
    ? Math.max(width + 30, informed ? CAPTION_WIDTH : 0)
    : Math.min(40, (viewWidth.value - 2 * MARGIN) / (right - left));
  const down = detailed ? height + CAPTION + 30 : Math.min(50, (HEIGHT - 2 * MARGIN) / depth);
  const foot = detailed ? height + CAPTION + 3 : 0;

  // The user's own panning lasts until the next step.
  const panned = useSignal({ nodes, x: 0, y: 0 });
  const pan = detailed && panned.value.nodes === nodes ? panned.value : { x: 0, y: 0 };
  const dragged = useSignal<{ x: number; y: number } | null>(null);
  const focus = nodes.findLast(({ branch }) => (arrived ? branch.isOnSolution : branch === current));
  const sides = [
    left * across - width / 2 - MARGIN - 8 * Number(detailed),
    right * across + width / 2 + MARGIN + 8 * Number(detailed),
  ] as const;
  const ends = [-MARGIN - 6 * Number(detailed), depth * down + foot + MARGIN] as const;
  const homeX = viewStart((focus?.x ?? 0) * across, ...sides, viewWidth.value);
  // The view centres on the node and its successors together.
  const homeY = viewStart(((focus?.y ?? 0) + 0.5) * down + foot / 2, ...ends, HEIGHT);
  const viewX = viewStart(homeX + pan.x + viewWidth.value / 2, ...sides, viewWidth.value);
  const viewY = viewStart(homeY + pan.y + HEIGHT / 2, ...ends, HEIGHT);

  function panBy(x: number, y: number): void {
    panned.value = { nodes, x: viewX - homeX + x, y: viewY - homeY + y };
  }

  function onPointerMove({ clientX: x, clientY: y, currentTarget }: TargetedPointerEvent<SVGSVGElement>): void {
    if (!dragged.value) return;
    const scale = HEIGHT / currentTarget.clientHeight;
    panBy((dragged.value.x - x) * scale, (dragged.value.y - y) * scale);
    dragged.value = { x, y };
  }

  function onKeyDown(event: KeyboardEvent): void {
    const way = wayOfKey(event);
    if (!way) return;
    event.preventDefault();
    panBy(STEPS[way][1] * KEY_PAN, STEPS[way][0] * KEY_PAN);
  }

  /** A board is dozens of elements, so only those near the view are drawn. */
  function isNear({ x, y }: Placed): boolean {
    return (
      Math.abs(x * across - viewX - viewWidth.value / 2) < viewWidth.value &&
      Math.abs(y * down - viewY - HEIGHT / 2) < HEIGHT
    );
  }

  function stateOf({ branch, isExpanded }: Placed): string {
    if (arrived && branch.isOnSolution) return "solution";
    if (branch === current) return "current";
    return isExpanded ? "expanded" : "open";
  }

  function edge(node: Placed): JSX.Element | null {
    if (!node.parent) return null;
    const [x1, y1, x2, y2] = [node.parent.x * across, node.parent.y * down + foot, node.x * across, node.y * down];
    const path = `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
    const fromCurrent = node.parent.branch === current ? "current" : "";
    const state = stateOf(node) === "solution" ? "solution" : fromCurrent;
    return <path key={node.id} class={`edge ${state}`} d={path} style={{ d: `path("${path}")` }} />;
  }

  return (
    <>
      <svg
        ref={svg}
        class={`picture ${detailed ? "detailed" : ""} ${dragged.value ? "dragged" : ""}`}
        viewBox={`0 0 ${viewWidth.value} ${HEIGHT}`}
        role="img"
        aria-label={`The search tree, with ${count(nodes.length)} nodes. Drag it or use the arrow keys to look around.`}
        tabindex={0}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          dragged.value = { x: event.clientX, y: event.clientY };
        }}
        onPointerMove={onPointerMove}
        onLostPointerCapture={() => (dragged.value = null)}
      >
        <g key={detailed} class="camera" style={{ translate: `${-viewX}px ${-viewY}px` }}>
          <g>{nodes.map(edge)}</g>
          {nodes.filter(isNear).map((node) => (
            <g
              key={node.id}
              class={`node ${stateOf(node)}`}
              style={{ translate: `${node.x * across}px ${node.y * down}px` }}
            >
              {detailed ? (
                <BoardNode node={node} informed={informed} width={width} height={height} />
              ) : (
                <circle r={node.branch === current ? DOT : Math.min(Math.max(Math.min(across, down) / 2.5, 2), DOT)} />
              )}
            </g>
          ))}
        </g>
      </svg>
      <Legend />
    </>
  );
}
