import assert from "node:assert/strict";
import { test } from "node:test";

import * as tilebase from "tilebase-puzzle";
import * as light from "tilebase-puzzle/light";

const rows = (text) => text.split("/").map((row) => row.split(" "));
const goal = rows("sky sky sun/sea sea _");
const board = rows("sky sky sun/_ sea sea");
const next = rows("sky sky sun/sea _ sea");

test("results are in the labels", () => {
  assert.equal(tilebase.solve(board, { goal, moves: "number" }), "sea left, sea left");
  const [best] = tilebase.hint(board, { goal }).bestMoves;
  assert.deepEqual([best.tile, best.board], ["sea", next]);
  assert.deepEqual(tilebase.explore(board, { goal }).moves[0].board, next);
  assert.deepEqual(tilebase.legalMoves(board, { goal })[0].board, next);
  assert.deepEqual(tilebase.apply(["sea"], board, { goal }), next);
  assert.deepEqual(tilebase.goalBoard("sky sky sun/sea sea _"), goal);
  assert.equal(tilebase.format(board, { goal }), "sky sky sun/_ sea sea");
  assert.equal(tilebase.spell("RR", board, { goal, moves: "number" }), "sea left, sea left");
  assert.equal(tilebase.grade(board, "sea left, sea left", { goal }).verdict, "optimal");
  assert.equal(tilebase.distance({ board, goal }), 2);
  assert.deepEqual(tilebase.readBoards("sky sky sun/sea _ sea", { goal }), [{ board: next, goal }]);
});

test("integers may repeat as in the goal", () => {
  const repeated = [1, 1, 1, 2, 2, 2, 3, 3, 0];
  assert.equal(tilebase.distance(repeated, { goal: [3, 3, 2, 2, 2, 1, 1, 1, 0] }), 24);
  assert.throws(() => tilebase.distance(repeated, { goal: "last" }), /tile 1 appears 3 times/);
  assert.throws(() => tilebase.format("a b c/d e _", { goal }), /nowhere in the goal/);
});

test("tiles from 0 keep their numbers in both entries", () => {
  for (const entry of [tilebase, light]) {
    assert.deepEqual(entry.apply([0], [null, 0, 1, 2]).flat(), [0, null, 1, 2]);
    assert.equal(entry.solve([0, 1, null, 2], { goal: "last", moves: "number" }), "2");
  }
});

test("scrambles and near solutions take repeats", () => {
  const stripes = "aaaaaa/bbbbbb/cccccc/dddddd/eeeeee/fffff_";
  const drawn = tilebase.scramble({ goal: stripes, seed: 1 });
  const { moves } = tilebase.solve(drawn, { goal: stripes, near: true, effort: 1 });
  assert.deepEqual(tilebase.apply(moves, drawn, { goal: stripes }), tilebase.goalBoard(stripes));
  assert.equal(tilebase.distance(tilebase.scramble(4, { goal }), { goal }), 4);
});
