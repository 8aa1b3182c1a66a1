// The arguments and the results of the package's functions.

/** A board as the package returns it: rows of tiles, with 0 for the blank. */
export type Rows = number[][];

/** What is written on a tile. The blank is `"_"` among words, and `null` among numbers that have a tile 0. */
export type Label = number | string | null;

/** The type of a result for a board in labels: `const found: InLabels<Hint> = hint(board, { goal })`. */
export type InLabels<T> = T extends Rows
  ? Label[][]
  : T extends object
    ? {
        [K in keyof T]: K extends "tile"
          ? Label
          : K extends "tiles" | "swap"
            ? Label[] | Extract<T[K], null>
            : InLabels<T[K]>;
      }
    : T;

/** In a list, `null` or `"_"` may stand for the blank. */
export type Tile = number | string | null;

/** A flat or nested array, a typed array, an object with a `board`, or any text that the reader takes. */
export type BoardLike =
  | string
  | ArrayLike<Tile>
  | readonly ArrayLike<Tile>[]
  | { readonly board: BoardLike; readonly goal?: GoalLike | null };

/** `first` is `0 1 2/3 4 5/6 7 8`, `last` is `1 2 3/4 5 6/7 8 0`, and `snail` is a spiral. */
export type GoalName = "first" | "last" | "snail";
/** A partial goal is `"rows"`, `"fringe"`, or a board with `?` for any tile. */
export type GoalLike = GoalName | "rows" | "fringe" | (string & {}) | BoardLike;

/** `"3x4"` or `[3, 4]`, rows first. */
export type ShapeLike = string | readonly [rows: number, cols: number];

/** In the `multi` metric, `R2` slides two tiles in one move. */
export type Metric = "single" | "multi";

/**
 * What a move names: where the blank goes, where the tile goes, or the number on the tile. An action
 * is where the blank goes as an index: 0 down, 1 left, 2 right, 3 up.
 */
export type MoveStyle = "blank" | "tile" | "number" | "action";

/** Moves as people write them: `"LULU"`, `["left", "up"]`, `[8, 7]`. */
export type MovesLike = string | number | readonly (string | number)[];

/** Moves, a sequence of boards, or text that marks its answer. `null` is no reply, and is unreadable. */
export type AnswerLike = MovesLike | readonly BoardLike[] | null;

export type Algorithm = "bfs" | "dfs" | "ucs" | "iddfs" | "bidirectional" | "greedy" | "astar" | "idastar" | "rbfs";
export type Heuristic =
  "zero" | "misplaced" | "euclidean" | "manhattan" | "linear-conflict" | "walking-distance" | "patterns" | "exact";

/** A heuristic of your own, of a board's tiles row by row. Nothing is taken on trust. */
export type OwnHeuristic = (tiles: number[]) => number;

export interface ShapeOptions {
  /** The default is that of the board or the goal, or else 3x3. */
  shape?: ShapeLike | null;
}

export interface GoalOptions extends ShapeOptions {
  /** The default is the goal that the board's text states. Failing that 3x3 has `"first"`, and any other shape is an error. */
  goal?: GoalLike | null;
}

export interface StyleOptions {
  /** The default is `"blank"`. */
  moves?: MoveStyle;
}

export interface TableOptions extends GoalOptions {
  /** The default is `"single"`. */
  metric?: Metric;
}

export interface DistanceOptions extends TableOptions {
  /** The **seconds** that one search may take: 60, or `Infinity` for no limit. */
  timeout?: number;
}

export interface AtMostOptions extends DistanceOptions {
  /** Looks no further. A board beyond it throws a `LimitError`, whose `lowerBound` is above it. */
  atMost?: number;
}

export interface SolveOptions extends DistanceOptions, StyleOptions {
  near?: false;
}

export interface NearOptions extends DistanceOptions, StyleOptions {
  /** Finds a short solution at any size, with a proved bound. */
  near: true;
  /** From 1, which takes milliseconds, to 9. The default is 5. */
  effort?: number;
  /** A solution to start from. None longer is returned. */
  from?: MovesLike;
}

/** The order in which a board is finished: a row at a time, or rows and columns in turn. */
export type Staging = "rows" | "fringe";

export interface StageOptions extends GoalOptions, StyleOptions {
  /** Solves as people do, at any size. */
  stages: Staging;
}

export interface GradeOptions extends DistanceOptions, StyleOptions {
  /** Lists each move with the distance that it leaves. */
  steps?: boolean;
  /** Also sets the moves of each stage beside the fewest. */
  stages?: Staging;
}

export interface SolutionsOptions extends DistanceOptions, StyleOptions {
  /** The most solutions to return. */
  limit?: number;
}

export interface ApplyOptions extends GoalOptions, StyleOptions {
  /** Gives the board from which the moves reach this one. */
  reverse?: boolean;
}

export interface SpellOptions extends GoalOptions, StyleOptions {
  /** The style that the moves are given in. The default is `"blank"`. */
  from?: MoveStyle;
}

/** A number of moves, or the least and the most. */
export type Distances = number | readonly [least: number, most: number];

export interface ScrambleOptions extends DistanceOptions {
  /** Without it, any solvable board but the goal may be drawn. */
  distance?: Distances | null;
  /** Draws the boards that it draws on the command line. */
  seed?: number | bigint | null;
}

export interface CountOptions {
  /** Draws an array of so many distinct boards. */
  count: number;
}

export interface ReadOptions extends GoalOptions {
  /** Unlabelled boards come as start, goal, start, goal. */
  pairs?: boolean;
  /** A board lists the cell of each tile. */
  positions?: boolean;
  /** Tiles are listed column by column. */
  columnMajor?: boolean;
  /** Whether the first row is a header. By default it is if it holds a word. */
  header?: boolean;
  /** The column or key that holds the board. */
  boardField?: string;
  /** The column or key that holds the goal. */
  goalField?: string;
  /** Hears of what the reader skipped or doubted, in place of `console.warn`. */
  onWarning?: (warning: string) => void;
}

export interface EstimateOptions extends GoalOptions {
  /** The default is `"manhattan"`. */
  heuristic?: Heuristic;
}

export interface SearchOptions extends EstimateOptions, StyleOptions {
  /** The default is `"astar"`. */
  algorithm?: Algorithm;
  /** Makes A* take the lowest `g + weight * h`. */
  weight?: number;
  /** The order of the blank's directions among a node's successors. The default is `"DLRU"`. */
  order?: string;
  /** How many nodes of the search tree to record, from 2 to 2000. */
  tree?: number;
  /** The search throws a `LimitError` rather than generate more nodes than this. */
  maxNodes?: number;
  /** It also throws after so many **seconds**. The default is 60 for `"idastar"`, `"iddfs"` and `"rbfs"` without `maxNodes`. */
  timeout?: number;
  /** How many expansions to record, from the first. */
  trace?: number;
  /** Also finds the `expandedRange`, which takes longer than the search. */
  range?: boolean;
}

/** What a function of `worker` takes, beside its own options. */
export interface WorkOptions {
  /** Stops the work. The promise is rejected at once, with the signal's reason. */
  signal?: AbortSignal;
  /** Is called up to twenty times a second. */
  onProgress?: (progress: Progress) => void;
}

/** How far some work has come. */
export interface Progress {
  task: "generate" | "search" | "scramble";
  /** The units of work that are done; in a search, nodes. */
  done: number;
  /** All the units of work, if that is known. */
  total: number | null;
  /** The number of moves that a search has proved necessary, and is trying now. */
  bound: number | null;
}

/** A board that was read, and the goal that its text states or that was asked for. */
export interface Question {
  board: Rows;
  goal: Rows | null;
}

/** A move, and the tile that a player pushes to make it. */
export interface Move {
  /** The move, in the style that was asked for. */
  direction: string;
  /** The tile that slides; of several, the one furthest from the blank. */
  tile: number;
  /** The tile's place now, from 0. */
  from: [row: number, col: number];
  /** The tile's place afterwards. */
  to: [row: number, col: number];
  /** The board afterwards. */
  board: Rows;
}

export interface Hint {
  /** The moves left, or -1 if the board is unsolvable. */
  distance: number;
  /** Every move that starts an optimal solution, in the order D, L, R, U of the blank. */
  bestMoves: Move[];
}

export interface Exploration {
  /** The moves left, or -1 if the board is unsolvable. */
  distance: number;
  /** Every legal move, best first, with the distance of the board that it leads to. */
  moves: (Move & { distance: number })[];
}

/** A solution that may not be optimal, and how far from optimal it can be. */
export interface NearSolution {
  moves: string;
  /** The number of moves. */
  length: number;
  /** It is proved that no solution is shorter than this. */
  lowerBound: number;
  /** The length, if the solution is proved optimal. */
  distance: number | null;
}

/** A plan that reaches the goal. For an unsolvable board `distance` is -1, and the rest is `null`. */
export interface NearHint {
  /** The plan's first move, or `null` at the goal. */
  nextMove: Move | null;
  /** The whole plan. Pass the rest of it as `from` for the next hint. */
  moves: string | null;
  length: number | null;
  lowerBound: number | null;
  distance: number | null;
}

/** A part of a solution, which puts some tiles in place for good. */
export interface Stage {
  tiles: number[];
  moves: string;
}

export interface StagedSolution extends NearSolution {
  stages: Stage[];
}

export interface StagedHint extends NearHint {
  /** The current stage, and those after it. */
  stages: Stage[] | null;
}

/** One move of an answer. What could not be proved is `null`. */
export interface ReviewedMove {
  move: string;
  /** The distance that it leaves. */
  distance: number | null;
  /** Whether it brings the goal no nearer. */
  wasted: boolean | null;
}

/** What a player spent on a stage. If they never finished it, `moves` and `length` are `null`. */
export interface ReviewedStage {
  tiles: number[];
  moves: string | null;
  length: number | null;
  /** The fewest moves that finish it from where they began it. */
  fewest: number;
}

/** Why a board can or cannot reach its goal. */
export interface Check {
  solvable: boolean;
  /** The grounds, in one line for people. */
  because: string;
  /** The pairs of tiles, read row by row, that are in the opposite order in the goal, unless that is partial. */
  inversions: number | null;
  /** How many rows the blank is from its row in the goal, where that counts: on even widths. */
  blankRows: number | null;
  /** The named goals that the board can reach. */
  reaches: GoalName[];
  /** Two tiles whose swap makes an unsolvable board solvable. */
  swap: [number, number] | null;
}

/** A verdict on an answer, and its grounds. Moves are numbered from 1. */
export interface Grade {
  verdict: "optimal" | "longer" | "unfinished" | "illegal" | "unreadable";
  /** The grounds, in one line for people. */
  reason: string;
  /** What was read as the answer, such as `"RD"`. */
  read: string | null;
  /** The board's distance: -1 if it is unsolvable, `null` if the search timed out or the answer is unreadable. */
  distance: number | null;
  /** What a search that timed out had proved. */
  lowerBound: number | null;
  /** For a longer answer whose `extra` is unknown, the length of a shorter one. */
  upperBound: number | null;
  /** The number of moves in the answer, if it has moves and they are legal. */
  length: number | null;
  /** For a longer answer, by how many moves. */
  extra: number | null;
  /** For a longer answer, the first move that brings the goal no nearer. */
  firstWasted: number | null;
  /** For an illegal answer, the first move that cannot be made. */
  illegalMove: number | null;
  /** Whether a failed answer works once blank and tile directions are swapped. */
  otherConvention: boolean;
  /** The named goal that an unfinished answer ends at instead. */
  otherGoal: GoalName | null;
  /** The board that the moves of an unfinished answer reach, or the legal moves of an illegal one. */
  endsAt: Rows | null;
  /** 1 for an optimal answer, the distance over the length for a longer one, and 0 for the rest. */
  score: number;
  /** Each legal move, if `steps` or `stages` was asked for. */
  steps?: ReviewedMove[] | null;
  /** Each stage that was begun, if `stages` was asked for. */
  stages?: ReviewedStage[] | null;
}

/** A node of a search. */
export interface SearchNode {
  board: Rows;
  /** The moves from the start, or from the goal if the node `isBackward`. */
  g: number;
  /** The heuristic's value, without any weight. */
  h: number;
  f: number;
  /** The number of its expansion, from 1, if it was expanded. */
  number: number | null;
  /** The move from its parent. */
  move: string | null;
  /** In a deepening search, the bound of this iteration. */
  bound: number | null;
  /** Whether it belongs to the half of a bidirectional search that starts from the goal. */
  isBackward: boolean;
}

export interface Expansion extends SearchNode {
  /** The `number` of the node that generated it. */
  parent: number | null;
}

export interface Branch extends SearchNode {
  /** Its parent's index in the tree. */
  parent: number | null;
  isOnSolution: boolean;
}

/** What a search found, and the work that it took. */
export interface SearchReport {
  /** The fewest moves: -1 if the board is unsolvable, `null` if it is not known. */
  distance: number | null;
  /** The solution, if one was found. */
  moves: string | null;
  /** Its number of moves. */
  length: number | null;
  /** Whether the solution is optimal, if that is known. */
  optimal: boolean | null;
  /** It is proved that no solution is shorter than this. */
  lowerBound: number | null;
  /** The nodes whose successors were generated. The goal is not one. */
  expanded: number;
  /** The successors, duplicates included. The start is not one. */
  generated: number;
  /** The most distinct boards that waited at once; in IDA*, the most on its path. */
  maxFrontier: number;
  /** The time taken, without that of generating a table. */
  seconds: number;
  /** With `range`, for A* up to 10 cells: the fewest and the most that any tie-breaking expands. */
  expandedRange: [least: number, most: number] | null;
  /** The expansions that `trace` asked for. */
  trace: Expansion[];
  /** The first nodes that `tree` asked for, as they were generated. A goal beyond them comes last. */
  tree: Branch[];
}

/** The table that `generate` builds: a complete one up to 12 cells, else the large pattern databases. */
export interface TableInfo {
  /** The name of its file. */
  name: string;
  /** The most bytes of memory that building it takes. */
  memory: number;
  /** Whether it has been built or added. */
  ready: boolean;
}

/** Boards back to back, each row by row. A `Uint8Array` is the fastest. */
export type Cells =
  Uint8Array | Uint8ClampedArray | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | readonly number[];
