import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { addTable, LimitError, tableInfo, worker } from "tilebase-puzzle";

import { checkout, HOPELESS, KORF_12 } from "./repository.js";

const goal = "first";

/** Starts a search that never ends by itself, and aborts it once it reports. */
function aborted() {
  const controller = new AbortController();
  const onProgress = () => controller.abort(new Error("enough"));
  return assert.rejects(
    worker.solve(HOPELESS, { goal, timeout: Infinity, signal: controller.signal, onProgress }),
    /enough/,
  );
}

/** The tasks that a call reports. */
async function tasks(board, options) {
  const reported = new Set();
  await worker.distance(board, { ...options, onProgress: ({ task }) => reported.add(task) });
  return reported;
}

test("databases are built once, and outlive an abort", async () => {
  assert.ok((await tasks(KORF_12, { goal })).has("generate"));
  await aborted();
  assert.ok(!(await tasks(KORF_12, { goal })).has("generate"));
  assert.equal(await worker.distance(KORF_12, { goal }), 45);
});

test("a table that was added is not built", async () => {
  addTable(readFileSync(join(checkout, "tables/3x3-single-4.tbl")));
  await aborted();
  assert.ok(!(await tasks({ board: "123084765", goal: "snail" })).has("generate"));
});

test("4x4 in the multi metric builds its table in a worker, and tells of it", async () => {
  const [options, heard] = [{ goal: "last", metric: "multi", shape: "4x4" }, new Set()];
  // A row, a column and another row are each shifted, and a move shifts only one line.
  const board = "2 3 4 0/1 6 7 8/5 10 11 12/9 13 14 15";
  assert.equal(await worker.solve(board, { ...options, onProgress: ({ task }) => heard.add(task) }), "L3D3R3");
  assert.ok(heard.has("generate"));
  assert.equal(tableInfo(options).ready, true);
});

test("every function answers", async () => {
  const [board, last] = ["123405786", { goal: "last" }];
  assert.equal(await worker.solve(board, last), "RD");
  assert.deepEqual(await worker.solutions(board, last), ["RD"]);
  assert.equal((await worker.solve(board, { ...last, near: true })).distance, 2);
  assert.equal((await worker.hint(board, last)).bestMoves[0].tile, 5);
  assert.equal((await worker.explore(board, last)).moves.length, 4);
  assert.equal(await worker.estimate(board, last), 2);
  assert.equal((await worker.search(board, last)).moves, "RD");
  assert.equal((await worker.grade(board, "RD", last)).verdict, "optimal");
  assert.equal(await worker.generate({ shape: "2x2" }), "2x2-single-0.tbl");
  assert.equal(await worker.distance(await worker.scramble(9, last), last), 9);
  assert.equal(await worker.distance(await worker.scramble({ distance: 9 })), 9);
});

test("an array may change as soon as the call returns", async () => {
  const cells = Uint8Array.of(1, 0, 2, 3, 4, 5, 6, 7, 8);
  const calls = Array.from({ length: 9 }, () => worker.distances(cells));
  cells.fill(0);
  for (const distances of await Promise.all(calls)) assert.deepEqual(distances, Int8Array.of(1));
});

test("an abort stops its own calls, running or waiting, and no other", async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const endless = () =>
    assert.rejects(worker.solve(HOPELESS, { goal, timeout: Infinity, signal }), { name: "AbortError" });
  const calls = [endless()];
  assert.equal(await worker.distance("312475680", { signal }), 4);
  calls.push(...Array.from({ length: 6 }, endless));
  const behind = worker.distance("312475680");
  controller.abort();
  await Promise.all([...calls, endless()]);
  assert.equal(await behind, 4);
  assert.equal(getEventListeners(signal, "abort").length, 0);
});

test("failures reject, with their class", async () => {
  await assert.rejects(worker.solve("312455680"), /tile 5 appears twice/);
  await assert.rejects(worker.solve([NaN]), /board holds NaN/);
  await assert.rejects(worker.solve("312475680", { signal: new AbortController() }), /must be an AbortSignal/);
  await assert.rejects(worker.search("312475680", { heuristic: () => 0 }), /cannot be sent to a worker/);
  await assert.rejects(worker.solve(HOPELESS, { goal, timeout: 0.05 }), LimitError);
  await assert.rejects(worker.solve(HOPELESS, { goal, onProgress: () => assert.fail("mine") }), { message: "mine" });
  assert.equal(await worker.solve("312475680"), "LULU");
});
