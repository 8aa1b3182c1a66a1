import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type MoveStyle, spell } from "tilebase-puzzle";
import { cellCount } from "../board/grid";
import { Choice } from "../controls/Choice";
import { CopyButton } from "../controls/CopyButton";
import { Transport } from "../controls/Transport";
import { isProvedUnasked } from "../state/analysis";
import { isProved } from "../state/answers";
import { answer, answers, board, follow, solution } from "../state/game";
import { moveStyle } from "../state/settings";
import { count, plural } from "../words";
import { Work } from "./Work";

const STYLES: [MoveStyle, string][] = [
  ["blank", "Blank's way"],
  ["tile", "Tile's way"],
  ["number", "Tile's number"],
];

/** A large board's solution has thousands of moves, and so plays faster. */
function paceMs(): number {
  return cellCount(board.value) > 25 ? 130 : 420;
}

/** The moves as text that can be selected, with the next one marked and kept in view. */
function Line({ text, done }: { text: string; done: number }): JSX.Element {
  const gap = moveStyle.value === "number" ? " " : "";
  const moves = text.split(gap);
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
  if (!solution.value || !answer.value) return null;
  const { from, moves, done } = solution.value;
  if (moves === "") return null;
  const lowerBound = Math.max(answers.value.of(from)?.lowerBound ?? 0, answer.value.lowerBound - done);
  const proved = done === 0 ? isProved(answer.value) : lowerBound === moves.length;
  return (
    <p class="standing">
      {plural(moves.length, "move")}{" "}
      {proved ? (
        <span class="tag good">optimal</span>
      ) : (
        <span class="tag">near-optimal: the best is at least {count(lowerBound)}</span>
      )}
    </p>
  );
}

export function Solution(): JSX.Element {
  const shown = solution.value;
  const text = shown ? spell(shown.moves, shown.from, { moves: moveStyle.value }) : "";
  return (
    <section class="card solution" aria-labelledby="solution-title">
      <div class="row apart">
        <h2 id="solution-title">Solution</h2>
        <Standing />
      </div>
      {shown?.moves === "" ? (
        <p class="note">The board is at its goal. Scramble it, or slide a tile.</p>
      ) : (
        <>
          <Transport
            label="Solution"
            at={shown?.done ?? 0}
            end={shown?.moves.length ?? 0}
            paceMs={paceMs()}
            onSeek={follow}
          />
          {shown ? <Line text={text} done={shown.done} /> : <div class="line" />}
          <div class="row apart">
            <Choice
              label="Write each move as the"
              options={STYLES}
              value={moveStyle.value}
              onChange={(style) => (moveStyle.value = style)}
            />
            <CopyButton label="Copy moves" text={() => text} />
          </div>
        </>
      )}
      {isProvedUnasked(board.value) ? (
        <Work />
      ) : (
        <div class="work-place">
          <Work />
        </div>
      )}
    </section>
  );
}
