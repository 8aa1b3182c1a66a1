// Whole texts of boards.

import { run } from "./host.js";
import { request } from "./request.js";
import type * as t from "./types.js";

/** Each board of a text, with its goal: a list, a table, JSON or a whole exercise. */
export function readBoards(text: string, options?: t.ReadOptions): t.Question[] {
  return run(request("readBoards", { text }, options));
}
