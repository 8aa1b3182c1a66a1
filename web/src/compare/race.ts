// Runs each search on the page's board, one after another, in a worker.

import { computed, signal } from "@preact/signals";
import { type Heuristic, LimitError, type SearchOptions, type SearchReport, tableInfo, worker } from "tilebase-puzzle";
import { cellCount, keyOf, sizeOf } from "../board/grid";
import { board, goal } from "../state/game";
import { UNASKED_BYTES } from "../state/jobs";
import { FIRST_SHOWN, type Search, listedSearches, titleOf } from "../state/searches";
import { messageOf } from "../words";

/** A browser may give WebAssembly no more. */
const MOST_BYTES = 1.5e9;

const NODE_LIMITS = [1e4, 1e5, 1e6, 1e7];

/** These heuristics read a table, which no larger shape has. */
const TABLE_CELLS = { exact: 12, patterns: 25 };

/** The walking distance is known only for so many rows and columns. */
const WALKING_SIDE = 4;

export type Outcome = { report: SearchReport } | { fault: string };

const cells = computed(() => cellCount(goal.value));

export function needsTable(heuristic: Heuristic | undefined): heuristic is keyof typeof TABLE_CELLS {
  return heuristic !== undefined && heuristic in TABLE_CELLS;
}

export function fitsBoard(heuristic: Heuristic | undefined): boolean {
  if (heuristic === "walking-distance") return Math.max(...sizeOf(goal.value)) <= WALKING_SIDE;
  return !needsTable(heuristic) || cells.value <= TABLE_CELLS[heuristic];
}

export const searches = computed(() => listedSearches.value.filter(({ heuristic }) => fitsBoard(heuristic)));

const wantedTitle = signal(titleOf(FIRST_SHOWN));

/** The search whose tree is drawn, which is always one of the list. */
export const chosen = computed(
  () => searches.value.find((search) => titleOf(search) === wantedTitle.value) ?? searches.value.at(0),
);

export function choose(search: Search): void {
  wantedTitle.value = titleOf(search);
}

export function remove(isUnwanted: (search: Search) => boolean): void {
  listedSearches.value = listedSearches.value.filter((search) => !isUnwanted(search));
}

export const running = signal<Search | null>(null);

/** The most that a search stores for so many nodes, by the sizes in docs/search.md. */
export function bytesFor(nodes: number): number {
  if (cells.value <= 16) return nodes * 60;
  return nodes * (cells.value <= 64 ? 116 : 308);
}

export const nodeLimits = computed(() => NODE_LIMITS.filter((nodes) => bytesFor(nodes) <= MOST_BYTES));

/** A limit was chosen for one size of board: on a larger one it would take more memory. */
const wantedLimit = signal<{ nodes: number; cells: number } | null>(null);

export const nodeLimit = computed(() =>
  wantedLimit.value?.cells === cells.value
    ? wantedLimit.value.nodes
    : Math.max(...NODE_LIMITS.filter((nodes) => bytesFor(nodes) <= UNASKED_BYTES)),
);

export function setNodeLimit(nodes: number): void {
  wantedLimit.value = { nodes, cells: cells.value };
}

const allowedTables = signal<string[]>([]);

/** The large table that the `exact` heuristic would build for this goal, unless the user has allowed it. */
export const unallowedTable = computed(() => {
  const table = fitsBoard("exact") ? tableInfo({ goal: goal.value }) : null;
  return table && table.memory > UNASKED_BYTES && !allowedTables.value.includes(table.name) ? table : null;
});

export function allowTable(name: string): void {
  allowedTables.value = [...allowedTables.value, name];
}

export function awaitsConsent(search: Search): boolean {
  return search.heuristic === "exact" && unallowedTable.value !== null;
}

/** What the outcomes are of. */
export const question = computed(() => `${keyOf(board.value)} ${keyOf(goal.value)} ${nodeLimit.value}`);

const finished = signal({ question: "", byTitle: new Map<string, Outcome>() });

export function outcomeOf(search: Search): Outcome | undefined {
  return finished.value.question === question.value ? finished.value.byTitle.get(titleOf(search)) : undefined;
}

/** The next search to run. The chosen one goes first if its tree is waiting for its table. */
export const pending = computed(() => {
  const due = searches.value.filter((search) => !outcomeOf(search) && !awaitsConsent(search));
  return due.find((search) => search === chosen.value && needsTable(search.heuristic)) ?? due.at(0);
});

/** Whether every search stopped at the limit, so that the chart tells none from another. */
export const allStopped = computed(() => {
  const outcomes = searches.value.map(outcomeOf);
  return (
    outcomes.length > 0 && outcomes.every((outcome) => outcome && "report" in outcome && outcome.report.length === null)
  );
});

/** A search that stops at its limit has still done work to report. */
export async function attempt(options: SearchOptions, stop: AbortSignal): Promise<Outcome> {
  try {
    return { report: await worker.search(board.value, { ...options, goal: goal.value, signal: stop }) };
  } catch (error) {
    return error instanceof LimitError && error.report ? { report: error.report } : { fault: messageOf(error) };
  }
}

export async function run(search: Search, stop: AbortSignal): Promise<void> {
  const asked = question.value;
  const outcome = await attempt({ ...search, maxNodes: nodeLimit.value }, stop);
  if (stop.aborted) return;
  const earlier = finished.value.question === asked ? finished.value.byTitle : [];
  finished.value = { question: asked, byTitle: new Map([...earlier, [titleOf(search), outcome]]) };
}
