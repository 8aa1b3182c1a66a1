import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { ALGORITHMS, type Algorithm, HEURISTICS, type Heuristic, INFORMED } from "tilebase-puzzle";
import { Icon } from "../controls/Icon";
import { Select } from "../controls/Select";
import { ALGORITHM_TITLES, HEURISTIC_TITLES, type Search, listedSearches, titleOf } from "../state/searches";
import { choose, fitsBoard } from "./race";

export function AddSearch(): JSX.Element {
  const algorithm = useSignal<Algorithm>("astar");
  const wanted = useSignal<Heuristic>("euclidean");
  const heuristic = fitsBoard(wanted.value) ? wanted.value : "euclidean";
  const weight = useSignal("1");
  const [informed, weighted] = [INFORMED.includes(algorithm.value), algorithm.value === "astar"];

  function onSubmit(event: Event): void {
    event.preventDefault();
    const search: Search = {
      algorithm: algorithm.value,
      heuristic: informed ? heuristic : undefined,
      weight: weighted ? Number(weight.value) : undefined,
    };
    const listed = listedSearches.value.find((other) => titleOf(other) === titleOf(search));
    if (!listed) listedSearches.value = [...listedSearches.value, search];
    choose(search);
  }

  return (
    <form class="row" aria-label="Add a search" onSubmit={onSubmit}>
      <Select
        bare
        label="Algorithm"
        options={ALGORITHMS}
        title={(name) => ALGORITHM_TITLES[name]}
        value={algorithm.value}
        onChange={(name) => (algorithm.value = name)}
      />
      {informed && (
        <Select
          bare
          label="Heuristic"
          options={HEURISTICS.filter(fitsBoard)}
          title={(name) => HEURISTIC_TITLES[name]}
          value={heuristic}
          onChange={(name) => (wanted.value = name)}
        />
      )}
      {weighted && (
        <label class="field">
          Weight
          <input
            type="number"
            required
            min={0}
            step="any"
            value={weight.value}
            onInput={(event) => (weight.value = event.currentTarget.value)}
          />
        </label>
      )}
      <button class="button">
        <Icon name="add" /> Add
      </button>
    </form>
  );
}
