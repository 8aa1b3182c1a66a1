import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import * as tilebase from "tilebase-puzzle";
import * as light from "tilebase-puzzle/light";

import { KORF_12 } from "./repository.js";

console.warn = () => {};
const BOARD = "312475680";
const withTile = (tile) => [3, 1, 2, 4, 7, 5, 6, 8, tile];

/** Runs a module in a new Node, and gives what it prints. */
function node(flags, source) {
  const program = `import * as tilebase from "tilebase-puzzle"; ${source}`;
  const options = { cwd: import.meta.dirname, encoding: "utf8", timeout: 120_000 };
  return execFileSync(process.execPath, [...flags, "--input-type=module", "-e", program], options)
    .trim()
    .split("\n");
}

test("bad input names its cause, and the next call is answered", () => {
  const { addTable, apply, distance, distances, readBoards, scramble, search, solve } = tilebase;
  for (const [call, message] of [
    [() => distance(), "no board was given"],
    [() => distance(312475680), "board must be an array of tiles or of rows, or text, not 312475680"],
    [() => distance("312455680"), "tile 5 appears twice and 7 is missing"],
    [() => distance(withTile(256)), "tile 256 is out of range"],
    [() => distance(withTile(-1)), "tile -1 is out of range"],
    [() => distance(withTile(9)), "tile 9 is out of range"],
    [() => distance(withTile(0.5)), "board holds 0.5"],
    [() => distance(withTile(NaN)), "board holds NaN"],
    [() => distance(withTile(undefined)), "board holds undefined"],
    [() => distance({ board: withTile(NaN) }), "board holds NaN"],
    [() => distance([[1, 2], [3]]), "row 1 has 2 tiles, and row 2 has 1"],
    [() => distance([]), "no board found"],
    [() => distance([1, 2, 3, 4, 5, 0]), "use the option shape"],
    [() => distance(BOARD, "last"), 'must be an object such as { goal: "last" }'],
    [() => distance(BOARD, { gaol: "last" }), 'distance has no option "gaol"'],
    [() => distance(BOARD, { goal: "lats" }), 'goal: "lats" is not a goal'],
    [() => distance(BOARD, { goal: "12/30" }), "the board is 3x3, but the goal 1 2/3 0 is 2x2"],
    [() => distance(BOARD, { shape: 3 }), "shape must be [rows, cols]"],
    [() => distance(BOARD, { timeout: -1 }), "timeout must be a number of seconds above 0"],
    [() => distance(BOARD, { signal: AbortSignal.abort() }), "signal is for the functions of tilebase.worker"],
    [() => solve(BOARD, { metric: "multi", moves: "number" }), "number needs the single metric"],
    [() => solve(BOARD, { effort: 3 }), "effort and from need { near: true }"],
    [() => solve(BOARD, { near: true, effort: 10 }), "effort must be an integer from 1 to 9, not 10"],
    [() => solve(BOARD, { near: true, from: "L" }), "from: the moves end at"],
    [() => apply("UD D", BOARD), "move 3 is illegal"],
    [() => scramble(32), "the greatest distance is 31"],
    [() => scramble([9, 3]), "distance must be a number of moves, or [least, most], not [9,3]"],
    [() => scramble({ seed: -1 }), "seed must be an integer from 0 to 2 ** 64 - 1, not -1"],
    [() => scramble({ seed: 2 ** 53 }), "must be a bigint"],
    [() => search(BOARD, { tree: 1 }), "tree must be a number of nodes from 2 to 2000"],
    [() => distances(new Uint8Array(10)), "10 cells are not a whole number of 3x3 boards"],
    [() => distances(Uint8Array.from([...withTile(0), ...withTile(8)])), "row 1: tile 8 appears twice"],
    [() => distances(Int32Array.from(withTile(256))), "cells[8] is 256"],
    [() => distances([withTile(0)]), "give the boards back to back"],
    [() => distances(new Uint8Array(16), { shape: "4x4", goal: "first" }), "up to 12 cells"],
    [() => readBoards(`${BOARD}\n312455680`), "text:2: tile 5 appears twice"],
    [() => addTable("3x3.tbl"), "takes an ArrayBuffer or a Uint8Array"],
    [() => light.distance(KORF_12, { goal: "first" }), "import tilebase-puzzle for 4x4"],
    [() => light.distance("Start: 312475680"), "import tilebase-puzzle for other forms"],
    [() => light.solve(BOARD, { near: true }), "tilebase-puzzle/light has no near-optimal search"],
  ]) {
    assert.throws(call, (error) => assert.ok(error.message.includes(message), `${call}: ${error}`) ?? true, `${call}`);
    assert.deepEqual([tilebase.solve(BOARD), light.solve(BOARD)], ["LULU", "LULU"]);
  }
});

test("running out of memory is an error, after which the tables still serve", () => {
  const printed = node(
    ["--wasm-max-mem-pages=1000"],
    `const goal = "first", huge = { goal, shape: "16x16", count: 1e6 };
    tilebase.distance("${KORF_12}", { goal });
    for (const api of [tilebase, tilebase.worker]) {
      for (const call of [
        () => api.scramble(huge),
        () => api.distances(new Uint8Array(9e7)),
        () => api.generate({ shape: "3x4" }),
        () => api.search("${KORF_12}", { goal, algorithm: "bfs" }),
      ]) {
        try { await call(); } catch (error) { console.log(error.message, await api.distance("${KORF_12}", { goal })); }
      }
    }`,
  );
  assert.equal(printed.length, 8);
  for (const line of printed) assert.match(line, /memory.* 45$/);
});

test("only 3x3 has a default goal", () => {
  for (const api of [tilebase, light]) {
    assert.throws(() => api.isSolvable(KORF_12), /\{ goal: "last" \} is the usual puzzle/);
    assert.throws(() => api.scramble({ shape: "2x3" }), /no goal was given/);
  }
  assert.throws(() => tilebase.readBoards("1 2 3\n4 0 5\n7 8 6\n\n1 2 3\n4 5 6\n7 8 0"), /two grids.*pairs/);
});

test("null is the blank beside a 0, and rows may be buffers", () => {
  assert.equal(tilebase.isSolvable([0, 1, 2, 3, 4, 5, 6, null, 7], { goal: "last" }), true);
  assert.equal(tilebase.distance([Buffer.of(3, 1, 2), Buffer.of(4, 7, 5), Buffer.of(6, 8, 0)]), 4);
});

test("the reader's warnings go to onWarning, or else to the console", (context) => {
  const [text, heard, logged] = [
    "123405786\n123456708\nsome stray words\n123456780",
    [],
    context.mock.method(console, "warn", () => {}),
  ];
  assert.equal(tilebase.readBoards(text, { onWarning: (warning) => heard.push(warning) }).length, 3);
  assert.match(heard.join(), /skipped as a caption/);
  assert.equal(logged.mock.callCount(), 0);
  tilebase.readBoards(text);
  assert.equal(logged.mock.calls[0].arguments[1], heard[0]);
});
