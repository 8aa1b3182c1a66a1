// Whole texts of boards.

import { run, warn } from "./host.js";
import { isOptions, request } from "./request.js";
import type * as t from "./types.js";

/** Each board of a text, with its goal: a list, a table, JSON or a whole exercise. */
export function readBoards(text: string, options?: t.ReadOptions): t.Question[] {
  const { onWarning = warn, ...own } = isOptions(options) ? options : ({} as t.ReadOptions);
  if (typeof onWarning !== "function") throw new Error("onWarning must be a function");
  const { questions, warnings } = run<{ questions: t.Question[]; warnings: string[] }>(
    request("readBoards", { text }, isOptions(options) ? own : options),
  );
  for (const warning of warnings) onWarning(warning);
  return questions;
}
