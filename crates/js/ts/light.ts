// The entry `tilebase-puzzle/light`, for games: answers for up to 10 cells, and no search.

export * from "./answers.js";
export * from "./boards.js";
export type * from "./types.js";
