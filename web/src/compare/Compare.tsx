import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Busy } from "../controls/Busy";
import { Button } from "../controls/Button";
import { Choice } from "../controls/Choice";
import { Select } from "../controls/Select";
import { Unsolvable } from "../explore/Unsolvable";
import { solvable, solved } from "../state/game";
import { count } from "../words";
import { AddSearch } from "./AddSearch";
import { Chart, MEASURES, type Measure } from "./Chart";
import * as race from "./race";
import { titleOf } from "./searches";
import { Tree } from "./Tree";

const measure = signal<Measure>("expanded");

interface AskProps {
  what: string;
  bytes: number;
  onAnswer: (allowed: boolean) => void;
}

function Ask({ what, bytes, onAnswer }: AskProps): JSX.Element {
  return (
    <div class="callout">
      <p role="alert">
        {what} may take {count(Math.ceil(bytes / 1e7) * 10)} MB of memory.
      </p>
      <div class="row">
        <Button look="primary" label="Go ahead" onClick={() => onAnswer(true)} />
        <Button label="No" onClick={() => onAnswer(false)} />
      </div>
    </div>
  );
}

function AskForTable(): JSX.Element | null {
  const table = race.unallowedTable.value;
  if (!table || !race.searches.value.some(race.awaitsConsent)) return null;
  function onAnswer(allowed: boolean): void {
    if (allowed && table) race.allowTable(table.name);
    else race.searches.value = race.searches.value.filter((search) => !race.awaitsConsent(search));
  }
  return (
    <Ask what="The exact distance needs a table of every board. Building it" bytes={table.memory} onAnswer={onAnswer} />
  );
}

/** Runs the searches for as long as it is on the page. */
function Runner(): JSX.Element | null {
  const [search, question] = [race.pending.value, race.question.value];
  const cancelled = useSignal<string | null>(null);
  const stopped = cancelled.value === question;
  useEffect(() => {
    const controller = new AbortController();
    if (search && !stopped) void race.run(search, controller.signal);
    return () => controller.abort();
  }, [search, question, stopped]);

  if (!search) return null;
  return (
    <Busy
      doing={stopped ? null : `Running ${titleOf(search)}…`}
      onCancel={() => (cancelled.value = question)}
      onResume={() => (cancelled.value = null)}
    />
  );
}

function Counts(): JSX.Element {
  const askedLimit = useSignal<number | null>(null);
  function chooseLimit(nodes: number): void {
    askedLimit.value = race.bytesFor(nodes) > race.UNASKED_BYTES ? nodes : null;
    if (askedLimit.value === null) race.setNodeLimit(nodes);
  }
  const asked = race.nodeLimits.value.find((nodes) => nodes === askedLimit.value);
  return (
    <section class="card" aria-labelledby="counts-title">
      <div class="row apart">
        <h2 id="counts-title">Nodes that each search needs</h2>
        <Choice label="Count" options={MEASURES} value={measure.value} onChange={(next) => (measure.value = next)} />
      </div>
      <Chart measure={measure.value} />
      {race.allStopped.value && (
        <p class="callout">
          This board is too far for these searches. Scramble at a shorter distance, or raise the node limit.
        </p>
      )}
      <div class="row apart">
        <AddSearch />
        <Select
          label="Node limit"
          options={race.nodeLimits.value}
          title={count}
          value={asked ?? race.nodeLimit.value}
          onChange={chooseLimit}
        />
      </div>
      {asked && (
        <Ask
          what={`A search of ${count(asked)} nodes`}
          bytes={race.bytesFor(asked)}
          onAnswer={(allowed) => {
            if (allowed) race.setNodeLimit(asked);
            askedLimit.value = null;
          }}
        />
      )}
      <AskForTable />
      <Runner />
    </section>
  );
}

export function Compare(): JSX.Element {
  if (!solvable.value) return <Unsolvable />;
  if (solved.value)
    return <p class="card note">The board is at its goal, so there is nothing to search for. Scramble it.</p>;
  return (
    <>
      <Counts />
      <Tree />
    </>
  );
}
