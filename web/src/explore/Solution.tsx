import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type MoveStyle, type Rows, spell } from "tilebase-puzzle";
import { cellCount } from "../board/grid";
import { Choice } from "../controls/Choice";
import { CopyButton } from "../controls/CopyButton";
import { Transport } from "../controls/Transport";
import { isProved } from "../state/answers";
import { answer, answers, board, labelOf, labels } from "../state/game";
import { hasRepeats, written } from "../state/puzzle";
import { type Method, moveStyle, wantedMethod } from "../state/settings";
import { follow, method, solution } from "../state/solution";
import { count, plural } from "../words";
import { Stages } from "./Stages";
import { Wishes } from "./Work";

const METHOD_TITLES: [Method, string][] = [
  ["shortest", "Shortest"],
  ["rows", "Learn by rows"],
  ["fringe", "Learn by fringe"],
];

const STYLES: [MoveStyle, string][] = [
  ["blank", "Blank's way"],
  ["tile", "Tile's way"],
  ["number", "Tile's number"],
];

/** A label that two tiles have would not say which of them to slide. */
function styles(): [MoveStyle, string][] {
  return STYLES.filter(([name]) => name !== "number" || !hasRepeats(labels.value));
}

function style(): MoveStyle {
  return styles().some(([name]) => name === moveStyle.value) ? moveStyle.value : "tile";
}

/** Each move in the chosen style, and what goes between two of them. */
function spelled(line: string, from: Rows): { moves: string[]; gap: string } {
  const text = spell(line, from, { moves: style() });
  if (style() !== "number") return { moves: Array.from(text), gap: "" };
  return { moves: text.split(" ").filter(Boolean).map(Number).map(labelOf), gap: " " };
}

function boardText(): string {
  return written(board.value, labels.value)
    .map((cells) => cells.join(" "))
    .join("/");
}

/** A large board's solution has thousands of moves, and so plays faster. */
function paceMs(): number {
  return cellCount(board.value) > 25 ? 130 : 420;
}

/** The moves as text that can be selected, with the next one marked and kept in view. */
function Line({ moves, gap, done }: { moves: string[]; gap: string; done: number }): JSX.Element {
  const [box, next] = [useRef<HTMLDivElement>(null), useRef<HTMLElement>(null)];
  useLayoutEffect(() => {
    if (box.current && next.current) box.current.scrollTop = next.current.offsetTop - box.current.clientHeight / 2;
  });
  return (
    <div ref={box} class={gap ? "line" : "line letters"} tabIndex={0} role="region" aria-label="The solution's moves">
      <span class="done">
        {moves
          .slice(0, done)
          .map((move) => move + gap)
          .join("")}
      </span>
      {done < moves.length && <mark ref={next}>{moves[done]}</mark>}
      {moves
        .slice(done + 1)
        .map((move) => gap + move)
        .join("")}
    </div>
  );
}

function Standing(): JSX.Element | null {
  if (!solution.value || solution.value.moves === "") return null;
  const { from, moves } = solution.value;
  const best = answers.value.of(from);
  let tag = <span class="tag">not yet proved</span>;
  if (best?.lowerBound === moves.length) tag = <span class="tag good">optimal</span>;
  else if (best && isProved(best)) tag = <span class="tag">the shortest has {count(best.length)}</span>;
  else if (best) {
    const kind = method.value === "shortest" ? "near-optimal: " : "";
    tag = <span class="tag">{`${kind}the best is at least ${count(best.lowerBound)}`}</span>;
  }
  return (
    <p class="standing">
      {plural(moves.length, "move")} {tag}
    </p>
  );
}

export function Solution(): JSX.Element {
  const shown = solution.value;
  const { moves, gap } = spelled(shown?.moves ?? "", shown?.from ?? board.value);
  const done = shown?.done ?? 0;
  return (
    <section class="card solution" aria-labelledby="solution-title">
      <div class="row apart">
        <h2 id="solution-title">Solution</h2>
        <Standing />
      </div>
      {answer.value?.length === 0 && done === 0 ? (
        <p class="note">The board is at its goal. Scramble it, or slide a tile.</p>
      ) : (
        <>
          <Transport label="Solution" at={done} end={moves.length} paceMs={paceMs()} onSeek={follow} />
          {!hasRepeats(labels.value) && (
            <div class="row">
              <Choice
                label="Learn to solve it"
                options={METHOD_TITLES}
                value={method.value}
                onChange={(next) => (wantedMethod.value = next)}
              />
            </div>
          )}
          {method.value !== "shortest" && <Stages />}
          <Line moves={moves} gap={gap} done={done} />
          <div class="row apart">
            <Choice
              label="Write each move as the"
              options={styles()}
              value={style()}
              onChange={(next) => (moveStyle.value = next)}
            />
            <div class="row">
              <CopyButton label="Copy board" text={boardText} />
              <CopyButton label={done ? "Copy the rest" : "Copy moves"} text={() => moves.slice(done).join(gap)} />
            </div>
          </div>
        </>
      )}
      <Wishes />
    </section>
  );
}
