import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Button } from "../controls/Button";
import { Choice } from "../controls/Choice";
import { Select } from "../controls/Select";
import { Unsolvable } from "../explore/Unsolvable";
import { paused } from "../state/analysis";
import { hinting, labels, solvable, solved } from "../state/game";
import { UNASKED_BYTES } from "../state/jobs";
import { hasRepeats } from "../state/puzzle";
import { USUAL_SEARCHES, listedSearches, titleOf } from "../state/searches";
import { count } from "../words";
import { AddSearch } from "./AddSearch";
import { Chart, MEASURES, type Measure } from "./Chart";
import * as race from "./race";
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
    else race.remove(race.awaitsConsent);
  }
  return (
    <Ask what="The exact distance needs a table of every board. Building it" bytes={table.memory} onAnswer={onAnswer} />
  );
}

/** Runs the searches for as long as the view is open. */
function useRace(): void {
  const [search, question] = [paused.value ? undefined : race.pending.value, race.question.value];
  useEffect(() => {
    if (!search) return undefined;
    const controller = new AbortController();
    race.running.value = search;
    void race.run(search, controller.signal);
    return () => {
      controller.abort();
      race.running.value = null;
    };
  }, [search, question]);
}

function Restore(): JSX.Element {
  const listed = new Set(listedSearches.value.map(titleOf));
  const missing = USUAL_SEARCHES.filter((search) => !listed.has(titleOf(search)));
  return (
    <Button
      label="Restore removed"
      disabled={missing.length === 0}
      onClick={() => (listedSearches.value = [...listedSearches.value, ...missing])}
    />
  );
}

function Counts(): JSX.Element {
  useRace();
  const askedLimit = useSignal<number | null>(null);
  function chooseLimit(nodes: number): void {
    askedLimit.value = race.bytesFor(nodes) > UNASKED_BYTES ? nodes : null;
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
        <Restore />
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
    </section>
  );
}

export function Compare(): JSX.Element {
  if (!solvable.value) return <Unsolvable />;
  if (solved.value)
    return <p class="card note">The board is at its goal, so there is nothing to search for. Scramble it.</p>;
  if (!hinting.value)
    return <p class="card note">The searches would give the distance away. Turn hints on to see them.</p>;
  if (hasRepeats(labels.value)) return <p class="card note">These searches need tiles that all differ.</p>;
  return (
    <>
      <Counts />
      {race.chosen.value && <Tree search={race.chosen.value} />}
    </>
  );
}
