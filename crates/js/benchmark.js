// Times the package beside the command and a `Map`. Each time is the best of several turns.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import * as tilebase from "tilebase-puzzle";
import * as light from "tilebase-puzzle/light";

import { allDistances } from "./test/reference.js";
import { command, KORF_12 } from "./test/repository.js";

const run = command("release");
const goal = "first";
/** R. E. Korf, 1985: board 2. */
const KORF_2 = "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6";

function timed(work) {
  const start = performance.now();
  const answer = work();
  return { answer, ms: performance.now() - start };
}

/** Takes turns between the two, which must agree. */
function compare(name, ours, theirs, turns = 3) {
  const best = [Infinity, Infinity];
  for (let turn = 0; turn < turns; turn++) {
    const both = [ours(), theirs()];
    assert.deepEqual(both[0].answer, both[1].answer, name);
    both.forEach(({ ms }, side) => (best[side] = Math.min(best[side], ms)));
  }
  const [a, b] = best;
  const ratio = a < b ? `${(b / a).toFixed(1)}x faster` : `${(a / b).toFixed(2)}x the time`;
  console.log(`${name.padEnd(44)}${a.toFixed(1).padStart(8)} ms${b.toFixed(1).padStart(9)} ms   ${ratio}`);
}

function lookups() {
  const all = allDistances(tilebase.goalBoard(goal));
  // A small integer is the fastest key that a Map has.
  const key = (cells, at) => {
    let sum = 0;
    for (let cell = 0; cell < 9; cell++) sum = sum * 9 + cells[at + cell];
    return sum;
  };
  const map = new Map(Array.from(all.distances, (distance, board) => [key(all.cells, 9 * board), distance]));
  const drawn = Uint8Array.from(tilebase.scramble({ count: 181_439, seed: 1 }).flat(2));
  const cells = Uint8Array.from({ length: 9e6 }, (_, at) => drawn[at % drawn.length]);
  const byMap = () => {
    const distances = new Int8Array(cells.length / 9);
    for (let board = 0; board < distances.length; board++) distances[board] = map.get(key(cells, 9 * board)) ?? -1;
    return distances;
  };
  for (const [name, entry] of Object.entries({ tilebase, light })) {
    const ours = () => timed(() => entry.distances(cells));
    compare(`${name}.distances, a million; a Map`, ours, () => timed(byMap), 9);
  }
  const boards = tilebase.scramble({ count: 10_000, seed: 1 });
  const turns = [0, 1, 2].map(() => timed(() => boards.map((board) => tilebase.distance(board, { goal }))).ms);
  console.log(`distance of one 3x3 board: ${((Math.min(...turns) / boards.length) * 1000).toFixed(1)} µs`);
}

/** The command's time is that of its whole process. */
function solving(name, boards, options = {}) {
  const flags = options.near ? ["--near", "--effort", `${options.effort}`] : [];
  const input = boards.map((board) => tilebase.format(board)).join("\n");
  const native = () =>
    run(["solve", "--threads", "1", "--format", "plain", "--goal", goal, ...flags], input).split("\n");
  native();
  for (const file of readdirSync(run.tables).filter((other) => other.endsWith(".tbl"))) {
    tilebase.addTable(readFileSync(join(run.tables, file)));
  }
  const solved = () => boards.map((board) => tilebase.solve(board, { goal, ...options }));
  const ours = () => timed(() => solved().map((found) => found.moves ?? found));
  compare(`${name}; native`, ours, () => timed(native));
}

/** Each side times its own search. */
function searching(algorithm, heuristic, board) {
  const result = ({ expanded, seconds }) => ({ answer: expanded, ms: seconds * 1000 });
  const flags = ["--algorithm", algorithm, ...(heuristic ? ["--heuristic", heuristic] : []), "--goal", goal];
  const native = () => result(JSON.parse(run(["search", tilebase.format(board), "--format", "json", ...flags])));
  const ours = () => result(tilebase.search(board, { algorithm, heuristic, goal }));
  compare(`search, ${algorithm} ${heuristic ?? ""}; native`, ours, native);
}

const first = (name, work) => console.log(`${name}: ${timed(work).ms.toFixed(0)} ms`);
first("the first 3x3 answer of light", () => light.solve("312475680"));
first("the first 3x3 answer", () => tilebase.solve("312475680"));
first("the first 4x4 answer", () => tilebase.solve(KORF_12, { goal }));
lookups();
solving("solve, 30 random 4x4", tilebase.scramble({ goal, shape: "4x4", count: 30, seed: 1 }));
solving("solve, 30 random 3x5", tilebase.scramble({ goal, shape: "3x5", count: 30, seed: 1 }));
solving("solve near, 3 random 6x6", tilebase.scramble({ goal, shape: "6x6", count: 3, seed: 1 }), {
  near: true,
  effort: 4,
});
searching("bfs", undefined, "806/547/231");
searching("astar", "linear-conflict", KORF_2);
searching("idastar", "manhattan", KORF_2);
searching("idastar", "linear-conflict", KORF_2);
