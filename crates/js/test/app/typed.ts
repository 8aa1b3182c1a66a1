import * as tilebase from "tilebase-puzzle";
import * as light from "tilebase-puzzle/light";

const board: tilebase.Rows = light.scramble(20, { goal: "last", seed: 7 });
export const boards: tilebase.Rows[] = tilebase.scramble({ distance: [5, 9], count: 2 });
export const moves: string | null = light.solve(board, { goal: "last" });
export const near: number | undefined = tilebase.solve(board, { near: true })?.lowerBound;
export const later: Promise<tilebase.Hint> = tilebase.worker.hint(board, { signal: AbortSignal.timeout(9) });
export const own: tilebase.SearchReport = tilebase.search(board, { heuristic: (tiles) => tiles.length });
// @ts-expect-error: there is no such style.
tilebase.solve(board, { moves: "tiles" });
