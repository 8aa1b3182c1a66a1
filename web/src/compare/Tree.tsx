import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Branch, SearchReport } from "tilebase-puzzle";
import { keyOf } from "../board/grid";
import { Choice } from "../controls/Choice";
import { Select } from "../controls/Select";
import { Transport } from "../controls/Transport";
import { paused } from "../state/analysis";
import { type Search, titleOf } from "../state/searches";
import { count, plural } from "../words";
import { expansionsOf, grown } from "./growth";
import { type Outcome, attempt, choose, needsTable, outcomeOf, question, searches } from "./race";
import { TreePicture } from "./TreePicture";

/** The search stops here, well within the tree's own limit, so that a deepening one keeps every iteration. */
const GENERATED = 1000;
const KEPT = 2000;

/** The tree opens with enough of it to show what it is. */
const OPENING_STEP = 2;

const PACE_MS = 700;

const detailed = signal(true);

function expansionText(branch: Branch, informed: boolean): string {
  const { number, g, h, f, bound, isBackward } = branch;
  const values = informed ? `with g = ${g}, h = ${count(h)}, f = ${count(f)}` : `at depth ${g}`;
  const under = bound === null ? "" : `, under the bound ${count(bound)}`;
  const side = isBackward ? " from the goal" : "";
  return `Expansion ${number}${under}: a board ${values}${side}.`;
}

function Growth({ search, report }: { search: Search; report: SearchReport }): JSX.Element {
  const { tree, length } = report;
  const expansions = useMemo(() => expansionsOf(tree), [tree]);
  // Finding the goal is a step of its own, after the last expansion.
  const end = expansions.length + (length === null ? 0 : 1);
  const step = useSignal(Math.min(OPENING_STEP, end));
  const at = step.value;
  const [current, arrived] = [expansions[at - 1], at > expansions.length];
  const bound = (current ?? (arrived ? tree.at(-1) : tree[0]))?.bound ?? null;
  const number = arrived ? Number.MAX_SAFE_INTEGER : (current?.number ?? 0);
  const nodes = useMemo(() => grown(tree, number, bound), [tree, number, bound]);

  let text = "Nothing is expanded yet.";
  if (arrived) text = `Solved in ${plural(length ?? 0, "move")}, after ${plural(expansions.length, "expansion")}.`;
  if (current) {
    const successors = nodes.filter(({ parent }) => parent?.branch === current).length;
    const cut = `The limit of ${count(GENERATED)} generated nodes cuts it short, and the picture stops here.`;
    const effect = at === end ? cut : `It adds ${plural(successors, "node")}.`;
    text = `${expansionText(current, search.heuristic !== undefined)} ${effect}`;
  }

  return (
    <>
      <TreePicture
        nodes={nodes}
        current={current}
        arrived={arrived}
        informed={search.heuristic !== undefined}
        detailed={detailed.value}
      />
      <p class="narration" role="status">
        {text} {current && <span class="unseen">The board is {keyOf(current.board)}.</span>}
      </p>
      <Transport
        label="Search tree"
        at={at}
        end={end}
        paceMs={detailed.value ? PACE_MS : PACE_MS / 10}
        onSeek={(next) => (step.value = next)}
      />
    </>
  );
}

export function Tree({ search }: { search: Search }): JSX.Element {
  const asked = `${titleOf(search)} ${question.value}`;
  // The search in the chart builds the table. A second worker would build it again, in as much memory.
  const lacksTable = needsTable(search.heuristic) && !outcomeOf(search);
  const barred = lacksTable || paused.value;
  const last = useSignal<{ asked: string; outcome: Outcome } | null>(null);
  useEffect(() => {
    const controller = new AbortController();
    async function grow(): Promise<void> {
      const outcome = await attempt({ ...search, maxNodes: GENERATED, tree: KEPT }, controller.signal);
      if (!controller.signal.aborted) last.value = { asked, outcome };
    }
    if (!barred && last.peek()?.asked !== asked) void grow();
    return () => controller.abort();
  }, [asked, barred, last, search]);

  const waiting = paused.value ? "Searching is cancelled." : "It is waiting for its table.";
  const outcome = last.value?.asked === asked ? last.value.outcome : null;
  return (
    <section id="tree" class="card" aria-labelledby="tree-title">
      <div class="row apart">
        <div class="row">
          <h2 id="tree-title">Search tree</h2>
          <Select bare label="Search" options={searches.value} title={titleOf} value={search} onChange={choose} />
        </div>
        <Choice
          label="Draw"
          options={[
            [true, "Boards"],
            [false, "Outline"],
          ]}
          value={detailed.value}
          onChange={(next) => (detailed.value = next)}
        />
      </div>
      {outcome && "report" in outcome ? (
        <Growth key={asked} search={search} report={outcome.report} />
      ) : (
        <p class="picture waiting">{outcome?.fault ?? (barred ? waiting : <span class="late">Searching…</span>)}</p>
      )}
    </section>
  );
}
