// What the other front ends are tested with: the vectors, the forms of input, and the seeds.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as tilebase from "tilebase-puzzle";
import * as light from "tilebase-puzzle/light";

import { command, read, rowsOf } from "./repository.js";

console.warn = () => {};

const vectors = read("tests/data/vectors.tsv")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => line.split("\t").map((field) => (field === "-" ? "" : field)));

for (const [name, entry] of Object.entries({ tilebase, light })) {
  test(`every vector holds in ${name}`, () => {
    assert.ok(vectors.length > 100);
    for (const [metric, goal, text, moves, solution, best, error] of vectors) {
      const [rows, options, distance] = [rowsOf(text), { goal, metric }, Number(moves)];
      if (error) {
        assert.throws(() => entry.distance(rows, options), { message: new RegExp(error) });
        continue;
      }
      for (const board of [text, rows, rows.flat(), Uint8Array.from(rows.flat())]) {
        assert.equal(entry.distance(board, options), distance, text);
        assert.equal(entry.solve(board, options), distance < 0 ? null : solution, text);
      }
      const hint = entry.hint(rows, options);
      assert.deepEqual([hint.distance, hint.bestMoves.map((move) => move.direction).join("")], [distance, best]);
      assert.equal(entry.isSolvable(rows, { goal }), distance >= 0);
      assert.deepEqual(entry.distances(Uint8Array.from(rows.flat()), options), Int8Array.of(distance));
      if (distance >= 0) assert.deepEqual(entry.apply(solution, rows), rowsOf(goal));
    }
  });

  test(`the pinned seeds draw their boards in ${name}`, () => {
    const cases = read("tests/golden/seeds.trycmd").replaceAll("```", "").split("$ tilebase scramble ").slice(1);
    assert.ok(cases.length > 10);
    for (const text of cases) {
      const [flags, ...lines] = text.trim().split("\n");
      const {
        seed,
        count = 1,
        distance,
        goal = "first",
        shape,
        metric,
      } = Object.fromEntries([...flags.matchAll(/--(\w+) (\S+)/g)].map((flag) => flag.slice(1)));
      const ends = distance?.split("..").map(Number);
      const options = { seed: BigInt(seed), count: Number(count), goal, shape, metric };
      const drawn = entry.scramble(ends && [ends[0], ends.at(-1)], options);
      assert.deepEqual(drawn, lines.filter((line) => /^\d/.test(line)).map(rowsOf), flags);
    }
  });
}

test("a seed draws what the command draws today", () => {
  const run = command();
  for (const options of [
    { seed: 20261, distance: 27, goal: "last" },
    { seed: 2 ** 53 - 1, shape: "16x16", goal: "first" },
    { seed: 0, distance: 30, shape: "2x5", goal: "first" },
    { seed: 5, distance: 30, shape: "3x4", goal: "last" },
  ]) {
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, `${value}`]);
    const printed = run(["scramble", "--count", "4", "--format", "plain", ...flags]);
    assert.deepEqual(tilebase.scramble({ ...options, count: 4 }), printed.split("\n").map(rowsOf));
  }
});

test("text is read as the command reads it", () => {
  const cases = ["inputs", "questions"].flatMap((name) => JSON.parse(read(`tests/data/${name}.json`)));
  const plain = cases.filter((one) => !one.args?.length && !one.encoding && (one.command ?? "distance") === "distance");
  assert.ok(plain.length > 50);
  for (const { name, text, error, distances, prints } of plain) {
    // These cases have the blank first, unless they state a goal.
    const options = /goal|target/i.test(text) ? {} : { goal: "first" };
    const answer = (question) => tilebase.distance(question.board, { goal: question.goal ?? "first" });
    const answers = () => tilebase.readBoards(text, options).map(answer);
    if (error) {
      assert.throws(answers, { name: "Error", message: /^text:(?!.* --[a-z])/ }, name);
      continue;
    }
    const expected = distances ?? prints.map(Number);
    assert.deepEqual(answers(), expected, name);
    if (distances?.length === 1) assert.equal(tilebase.distance(text, options), expected[0], name);
  }
});

test("a near-optimal solution is the one that the command finds", () => {
  const [, board, length, bound, moves] =
    /solve '(.*)' --goal first --near --effort 2\n.*\n.*\nlength +(\d+) .* (\d+)\nmoves +(\w+)/.exec(
      read("docs/near.md"),
    );
  const expected = { moves, length: Number(length), lowerBound: Number(bound), distance: null };
  assert.deepEqual(tilebase.solve(board, { goal: "first", near: true, effort: 2 }), expected);
});
