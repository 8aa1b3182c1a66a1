import * as tilebase from "tilebase-puzzle";
import { solve } from "tilebase-puzzle/light";

export async function use() {
  // R. E. Korf, 1985: board 12.
  const board = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15";
  const controller = new AbortController();
  const goal = "first";
  const endless = { goal, timeout: Infinity, signal: controller.signal, onProgress: () => controller.abort() };
  return {
    light: solve("123405786", { goal: "last" }),
    full: tilebase.solve("123405786", { goal: "last" }),
    worker: await tilebase.worker.distance(board, { goal }),
    aborted: await tilebase.worker
      .solve(tilebase.scramble({ goal, shape: "8x8" }), endless)
      .catch((error) => error.name),
    after: await tilebase.worker.distance(board, { goal }),
  };
}
