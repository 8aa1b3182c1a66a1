import assert from "node:assert/strict";
import { test } from "node:test";

import * as tilebase from "tilebase-puzzle";

console.warn = () => {};
const [HARDEST, last] = ["867/254/301", { goal: "last" }];

/** The names that the module offers when it refuses one. */
function offered(options) {
  try {
    return tilebase.search("012345678", options);
  } catch (error) {
    return error.message
      .split("choose ")[1]
      .split(/, | or /)
      .toSorted();
  }
}

test("the lists of names are the module's", () => {
  assert.deepEqual(offered({ algorithm: "?" }), tilebase.ALGORITHMS.toSorted());
  assert.deepEqual(offered({ heuristic: "?" }), tilebase.HEURISTICS.toSorted());
  assert.deepEqual(offered({ algorithm: "bfs", heuristic: () => 0 }), tilebase.INFORMED.toSorted());
});

test("every search solves a board, and says whether it did so optimally", () => {
  for (const algorithm of tilebase.ALGORITHMS) {
    for (const heuristic of tilebase.HEURISTICS) {
      const { moves, length, distance, optimal } = tilebase.search("142358607", { algorithm, heuristic });
      assert.equal(tilebase.goalName(tilebase.apply(moves, "142358607")), "first");
      assert.deepEqual([length, distance, optimal], [moves.length, 5, moves.length === 5]);
    }
  }
  assert.equal(tilebase.search("021345678").distance, -1);
});

test("atMost gives the distance, or a bound above it", () => {
  assert.equal(tilebase.distance("312475680", { atMost: 4 }), 4);
  assert.throws(() => tilebase.distance("312475680", { atMost: 3 }), { name: "LimitError", lowerBound: 4 });
});

test("the order of successors reproduces a course's count", () => {
  assert.equal(tilebase.search("142358607", { algorithm: "bfs", order: "UDLR" }).expanded, 55);
});

test("a node of a trace or a tree is its parent's board after its move", () => {
  const { trace, tree, expanded, expandedRange } = tilebase.search(HARDEST, {
    ...last,
    moves: "number",
    trace: 30,
    tree: 40,
    range: true,
  });
  assert.ok(expandedRange[0] <= expanded && expanded <= expandedRange[1]);
  assert.deepEqual([trace.length, trace[0].h, trace[0].parent], [30, 21, null]);
  assert.ok(tree.length > 35 && tree.length <= 40);
  for (const node of trace.slice(1))
    assert.deepEqual(tilebase.apply(node.move, trace[node.parent - 1].board), node.board);
  for (const node of tree.slice(1, -1))
    assert.deepEqual(tilebase.apply(node.move, tree[node.parent].board), node.board);
});

test("a search that reaches its limit still reports its work", () => {
  assert.throws(
    () => tilebase.search(HARDEST, { ...last, maxNodes: 100 }),
    ({ name, lowerBound, report }) =>
      name === "LimitError" && lowerBound <= 31 && report.generated === 100 && report.moves === null,
  );
});

test("a heuristic of the caller's may call the package, overestimate or throw", () => {
  const manhattan = (tiles) => tilebase.estimate(tiles, last);
  assert.equal(tilebase.search(HARDEST, { ...last, heuristic: manhattan }).length, 31);
  assert.equal(tilebase.search(HARDEST, { ...last, heuristic: (tiles) => 5 * manhattan(tiles) }).optimal, false);
  assert.throws(() => tilebase.search(HARDEST, { ...last, heuristic: () => "1" }), /finite number/);
  assert.throws(() => tilebase.search(HARDEST, { ...last, heuristic: () => assert.fail("mine") }), { message: "mine" });
  assert.equal(tilebase.estimate("123405786", { ...last, heuristic: "euclidean" }), 2);
});

test("answers get their verdicts", () => {
  for (const [answer, verdict] of [
    ["left, up, left, up", "optimal"],
    [[8, 7, 4, 3], "optimal"],
    [["L", "R", "L", "U", "L", "U"], "longer"],
    ["Going up first is no better.\nFinal answer: L, U, L, U", "optimal"],
    [["312475680", "312475608", "312405678", "312045678", "012345678"], "optimal"],
    [
      [
        [3, 1, 2, 4, 7, 5, 6, 0, 8],
        [3, 1, 2, 4, 0, 5, 6, 7, 8],
      ],
      "unfinished",
    ],
    ["LU", "unfinished"],
    [null, "unreadable"],
    ["D", "illegal"],
    ["banana", "unreadable"],
  ]) {
    assert.equal(tilebase.grade("312475680", answer).verdict, verdict, String(answer));
  }
  assert.equal(tilebase.grade("021345678", -1).verdict, "optimal");
  const { extra, firstWasted, distance } = tilebase.grade("312475680", "LRLULU");
  assert.deepEqual([extra, firstWasted, distance], [2, 2, 4]);
});

test("a solution comes in stages, and an answer is reviewed", () => {
  const [board, options] = ["120453786", { goal: "last", stages: "rows" }];
  const stages = [
    { tiles: [1, 2, 3], moves: "D" },
    { tiles: [4, 5, 6, 7, 8], moves: "D" },
  ];
  assert.deepEqual(tilebase.solve(board, options).stages, stages);
  assert.deepEqual(tilebase.hint("123450786", options).stages, stages.slice(1));
  const grade = tilebase.grade(board, "LRD", options);
  assert.deepEqual(grade.steps[0], { move: "L", distance: 3, wasted: true });
  assert.deepEqual(grade.stages[0], { tiles: [1, 2, 3], moves: "LRD", length: 3, fewest: 1 });
});
