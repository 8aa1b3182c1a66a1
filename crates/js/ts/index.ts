// The entry `tilebase-puzzle`.

export * from "./answers.js";
export * from "./boards.js";
export * from "./errors.js";
export * from "./reading.js";
export * from "./study.js";
export * from "./tables.js";
export type * from "./types.js";
/** The functions that may take long, run on another thread: with promises, progress and a signal. */
export * as worker from "./worker.js";
