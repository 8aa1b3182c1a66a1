import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as tilebase from "tilebase-puzzle";
import * as light from "tilebase-puzzle/light";

import { allDistances } from "./reference.js";
import { checkout, HOPELESS, KORF_12, rowsOf } from "./repository.js";

console.warn = () => {};
const last = { goal: "last" };

test("distances agrees with a plain search on every board, and on its unsolvable twin", () => {
  for (const goal of ["1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5", "5 8 1/2 7 0/4 3 6", "7 2 0 4/1 6 3 5"]) {
    const { cells, distances } = allDistances(rowsOf(goal));
    const twins = cells.map((tile) => [0, 2, 1][tile] ?? tile);
    for (const entry of [tilebase, light]) {
      assert.deepEqual(entry.distances(cells, { goal }), distances);
      assert.ok(entry.distances(twins, { goal }).every((distance) => distance === -1));
    }
  }
});

test("distances takes any integer array, a view, and no boards", () => {
  const cells = [9, 1, 2, 3, 4, 0, 5, 7, 8, 6];
  for (const array of [Uint8Array.from(cells).subarray(1), Int32Array.from(cells.slice(1)), cells.slice(1)]) {
    assert.deepEqual(tilebase.distances(array, last), Int8Array.of(2));
  }
  assert.deepEqual(tilebase.distances(new Uint8Array()), new Int8Array());
});

test("a board may be given in any form, and may state its goal", () => {
  const rows = [Uint8Array.of(1, 2, 3), [4, null, 5], [7, 8, 6]];
  for (const board of [rows, [1, 2, 3, 4, "_", 5, 7, 8, 6], "1 2 3\n4 _ 5\n7 8 6", { board: rows }]) {
    assert.equal(tilebase.solve(board, last), "RD");
  }
  assert.equal(tilebase.solve({ board: rows, goal: "last" }), "RD");
  assert.equal(tilebase.solve("Start: 123405786\nGoal: 123456780"), "RD");
  assert.equal(tilebase.solve("Start: 123405786\nGoal: 123456780", { goal: "123450786" }), "R");
  assert.equal(
    tilebase.solve(
      [
        [1, 2],
        [3, 4],
        [0, 5],
      ],
      { goal: [1, 2, 3, 4, 5, 0] },
    ),
    "R",
  );
  assert.equal(light.solve("1 2 3 4\n5 6 0 7\n", last), "R");
});

test("explore gives every legal move with the distance of its board, best first", () => {
  for (const options of [{ shape: "3x3" }, { shape: "3x3", metric: "multi" }, { shape: "4x4", goal: "first" }]) {
    for (const board of tilebase.scramble(15, { ...options, count: 10, seed: 3 })) {
      const { distance, moves } = tilebase.explore(board, options);
      const distances = moves.map((move) => tilebase.distance(tilebase.apply(move.direction, board), options));
      assert.equal(distance, 15);
      assert.deepEqual(
        moves.map((move) => move.distance),
        distances.toSorted(),
      );
      assert.deepEqual(distances, distances.toSorted());
      assert.equal(moves.length, tilebase.legalMoves(board, { metric: options.metric }).length);
    }
  }
  assert.deepEqual(
    tilebase.explore("021345678").moves.map((move) => move.distance),
    [-1, -1],
  );
});

test("a move says which tile slides, and where", () => {
  assert.deepEqual(tilebase.legalMoves("12/30", { moves: "tile" }), [
    { direction: "R", tile: 3, from: [1, 0], to: [1, 1], board: rowsOf("1 2/0 3") },
    { direction: "D", tile: 2, from: [0, 1], to: [1, 1], board: rowsOf("1 0/3 2") },
  ]);
  const slides = tilebase.legalMoves("123456780", { metric: "multi" });
  assert.deepEqual(
    slides.map((move) => move.direction),
    ["L", "L2", "U", "U2"],
  );
});

test("moves are played and spelt in every style", () => {
  for (const entry of [tilebase, light]) {
    for (const [moves, written] of Object.entries({ blank: "RD", tile: "LU", number: "5 6" })) {
      assert.equal(entry.spell("RD", "123405786", { moves }), written);
      assert.equal(entry.spell(written, "123405786", { from: moves }), "RD");
      assert.equal(entry.format(entry.apply(written, null, { ...last, moves, reverse: true })), "1 2 3/4 0 5/7 8 6");
    }
    assert.equal(entry.goalName(entry.apply([5, 6], "123405786")), "last");
    assert.equal(entry.goalName(entry.apply(["R", "D"], "123405786")), "last");
    assert.deepEqual(entry.apply([], "12/30"), rowsOf("1 2/3 0"));
  }
});

test("a tile with its direction is spelt too, and an illegal move is not", () => {
  assert.equal(tilebase.spell("Move 5 Left, Move 6 Up", "123405786"), "RD");
  assert.throws(() => tilebase.spell("RR", "123405786"), /move 2 is illegal/);
});

test("a partial goal is as far as the nearest board that meets it", () => {
  const goal = [
    [1, 2, 3],
    ["?", "?", "?"],
  ];
  for (const board of tilebase.scramble({ shape: "2x3", goal: "first", count: 5, seed: 1 })) {
    const nearest = (start) => {
      const { cells, distances } = allDistances(start);
      return distances.find((_, index) => cells.subarray(6 * index, 6 * index + 3).join() === "1,2,3");
    };
    const { distance, moves } = tilebase.explore(board, { goal });
    assert.equal(distance, nearest(board));
    for (const move of moves) assert.equal(move.distance, nearest(move.board));
    assert.equal(tilebase.grade(board, tilebase.solve(board, { goal }), { goal }).verdict, "optimal");
  }
  assert.equal(tilebase.isSolvable("213456780", { goal: "rows" }), true);
  assert.equal(tilebase.check("213456780", { goal: "rows" }).inversions, null);
  assert.equal(tilebase.explore("123/405", { goal }).moves[0].distance, 0);
  assert.ok(tilebase.tableInfo({ goal: "rows", shape: "4x4" }).memory > 1e8);
  assert.throws(() => tilebase.search("123405786", { goal: "rows" }), /partial/);
  assert.throws(() => light.solve("123405786", { goal: "rows" }), /no partial goals/);
});

test("Loyd's 14-15 puzzle is explained", () => {
  assert.deepEqual(tilebase.check("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", last), {
    solvable: false,
    because:
      "1 inversion against the goal, and the blank is 0 rows from its goal row: an odd sum, and no move changes that",
    inversions: 1,
    blankRows: 0,
    reaches: ["first"],
    swap: [14, 15],
  });
});

test("the hardest 3x3 board has Reinefeld's 40 solutions", () => {
  assert.equal(new Set(light.solutions("867/254/301", last)).size, 40);
  assert.equal(tilebase.solutions("867/254/301", { ...last, limit: 3 }).length, 3);
});

test("4x4 is optimal, with databases that are built on first use", () => {
  const moves = tilebase.solve(KORF_12, { goal: "first" });
  assert.deepEqual([moves.length, tilebase.goalName(tilebase.apply(moves, KORF_12))], [45, "first"]);
});

test("12 cells are searched, and give what their table gives once it is built", () => {
  const options = { shape: "2x6", goal: "last" };
  const boards = [...tilebase.scramble({ ...options, count: 20, seed: 1 }), tilebase.scramble(30, options)];
  const searched = boards.map((board) => [tilebase.solve(board, options), tilebase.hint(board, options)]);
  assert.equal(tilebase.tableInfo(options).ready, false);
  assert.equal(tilebase.generate(options), "6x2-single-0.tbl");
  assert.equal(tilebase.tableInfo(options).ready, true);
  assert.deepEqual(
    [...tilebase.distances(boards.flat(2), options)],
    searched.map(([moves]) => moves.length),
  );
  assert.deepEqual(
    boards.map((board) => [tilebase.solve(board, options), tilebase.hint(board, options)]),
    searched,
  );
});

test("a table file serves from its bytes, and a damaged one displaces nothing", () => {
  const bytes = readFileSync(join(checkout, "tables/3x3-single-1.tbl"));
  assert.equal(tilebase.addTable(bytes), "3x3-single-1.tbl");
  bytes[bytes.length - 99] ^= 1;
  assert.throws(() => tilebase.addTable(bytes), { name: "TableError", message: /fails its checksum/ });
  assert.equal(tilebase.distance("012345678", { goal: "102345678" }), 1);
});

test("near-optimal hints lead to the goal when each is given the rest of the last", () => {
  let board = tilebase.scramble({ shape: "6x6", goal: "first", seed: 1 });
  let hint = tilebase.hint(board, { goal: "first", near: true, effort: 1 });
  while (hint.nextMove) {
    const { length, moves } = hint;
    board = hint.nextMove.board;
    hint = tilebase.hint(board, { goal: "first", near: true, effort: 1, from: moves.slice(1) });
    assert.ok(hint.lowerBound <= hint.length && hint.length < length);
  }
  assert.equal(tilebase.goalName(board), "first");
  assert.equal(tilebase.solve("021345678", { near: true }), null);
  assert.equal(tilebase.hint("021345678", { near: true }).distance, -1);
});

test("a timeout gives its bound and the best solution known", () => {
  assert.throws(
    () => tilebase.solve(HOPELESS, { goal: "first", timeout: 0.05 }),
    (error) => {
      assert.ok(error instanceof tilebase.LimitError && error.lowerBound < error.upperBound);
      assert.deepEqual(
        [error.moves.length, tilebase.goalName(tilebase.apply(error.moves, HOPELESS))],
        [error.upperBound, "first"],
      );
      return true;
    },
  );
});

test("boards without a seed differ", () => {
  assert.notDeepEqual(light.scramble({ shape: "5x5", goal: "first" }), light.scramble({ shape: "5x5", goal: "first" }));
});
