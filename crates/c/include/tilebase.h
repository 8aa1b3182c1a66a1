/* tilebase: exact distances and optimal solutions for sliding-tile puzzles.
 *
 * A board is an array of its tiles, row by row, with 0 for the blank. A move
 * names where the blank goes. An unsolvable board is an answer (-1), not an
 * error. No function prints or exits, and a null pointer gets
 * TILEBASE_NULL_POINTER unless the function says otherwise.
 *
 * A tilebase_table looks up boards of up to 12 cells. Its functions, and
 * tilebase_is_solvable, start no thread and read no environment variable.
 * A tilebase_solver scrambles and searches on any shape. A lookup-only build of
 * the library lacks tilebase_open_solver and every function after it.
 */

#ifndef TILEBASE_H
#define TILEBASE_H

/* Written by cbindgen from crates/c/src. Do not edit. */

#include <stddef.h>
#include <stdint.h>

// A buffer of this many moves holds any solution from a table, and any list of
// best moves.
#define TILEBASE_MAX_MOVES 128

// The metric in which a move slides one tile.
#define TILEBASE_SINGLE 0

// The metric in which a move slides any number of tiles of one row or column.
#define TILEBASE_MULTI 1

// How a call ended. Later releases may add failures.
typedef enum tilebase_status {
  // The call gave its answer.
  TILEBASE_OK = 0,
  // An argument is not valid, does not fit the goal, or asks for the impossible.
  TILEBASE_INVALID_INPUT = 1,
  // The table does not serve this goal, or none is built in for it.
  TILEBASE_WRONG_TABLE = 2,
  // The file is damaged, not a table, or newer than this library.
  TILEBASE_BAD_TABLE = 3,
  // The file could not be opened or read.
  TILEBASE_IO = 4,
  // A pointer is null.
  TILEBASE_NULL_POINTER = 5,
  // The moves do not fit the buffer.
  TILEBASE_BUFFER_TOO_SMALL = 6,
  // A bug in tilebase.
  TILEBASE_INTERNAL = 7,
  // A solver ran out of time.
  TILEBASE_TIMEOUT = 8,
  // The system refused the memory to build a table.
  TILEBASE_NO_MEMORY = 9,
} tilebase_status;

// Scrambles and solutions for one goal of any shape.
typedef struct tilebase_solver tilebase_solver;

// The exact distance of every board from one goal.
typedef struct tilebase_table tilebase_table;

// The blank going one or more cells in a direction.
typedef struct tilebase_move {
  // 'D', 'L', 'R' or 'U'.
  char direction;
  // How many tiles slide: always 1 in the single metric.
  uint8_t tiles;
} tilebase_move;

// A solver's answer. It is proved optimal if `length` equals `lower_bound`.
//
// Only the library makes one, so that later releases may add fields. Do not change
// it, and free it with tilebase_free_solution.
typedef struct tilebase_solution {
  // The moves; null if there are none.
  const struct tilebase_move *moves;
  // Their number, or -1 if the board is unsolvable.
  int length;
  // No solution is shorter than this; -1 if the board is unsolvable.
  int lower_bound;
} tilebase_solution;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A short, static description of any status.
//
// Thread-safe.
const char *tilebase_status_message(int status);

// The place and the cause of this thread's latest failure, in UTF-8, such as
// "row 2: tile 5 appears twice and 7 is missing"; "" if there has been none.
//
// Thread-safe. The text lives until this thread fails again or ends.
const char *tilebase_last_error(void);

// Opens the built-in table for any 3x3 goal, in the single metric. `goal` has
// `rows * cols` tiles. On failure `*table` is set to null.
//
// Thread-safe.
enum tilebase_status tilebase_open_builtin(const uint8_t *goal,
                                           size_t rows,
                                           size_t cols,
                                           struct tilebase_table **table);

// Maps a file from `tilebase generate`, whose metric it takes. `goal` has
// `rows * cols` tiles. On failure `*table` is set to null.
//
// Nothing may write to the file or truncate it until the table is closed.
// Deleting it, or generating it again, is safe, though Windows may refuse.
//
// Thread-safe.
enum tilebase_status tilebase_open_file(const char *path,
                                        const uint8_t *goal,
                                        size_t rows,
                                        size_t cols,
                                        struct tilebase_table **table);

// Frees a table. Like `free`, it does nothing with null.
//
// No other thread may be using the table.
void tilebase_close(struct tilebase_table *table);

// Sets `*distance` to the fewest moves from a board of `board_len` tiles to the
// goal, or to -1 if it is unsolvable.
//
// Thread-safe. It allocates only on failure.
enum tilebase_status tilebase_distance(const struct tilebase_table *table,
                                       const uint8_t *board,
                                       size_t board_len,
                                       int *distance);

// Writes the distances of `count` boards, -1 for an unsolvable one. `boards` has
// them back to back, `boards_len` tiles in all, and must not overlap `distances`.
// An array of length 0 may be null.
//
// A bad board fails the call: the message names its row, from 0, and the
// contents of `distances` mean nothing.
//
// Thread-safe. It allocates only on failure.
enum tilebase_status tilebase_distances(const struct tilebase_table *table,
                                        const uint8_t *boards,
                                        size_t boards_len,
                                        int8_t *distances,
                                        size_t count);

// Writes every move that starts an optimal solution, in the order D, L, R, U,
// and sets `*count` to their number: 0 at the goal and for an unsolvable board.
//
// If more than `capacity` are found, it sets `*count`, writes no move and
// returns TILEBASE_BUFFER_TOO_SMALL. `moves` may be null if `capacity` is 0.
//
// Thread-safe. It allocates only on failure.
enum tilebase_status tilebase_best_moves(const struct tilebase_table *table,
                                         const uint8_t *board,
                                         size_t board_len,
                                         struct tilebase_move *moves,
                                         size_t capacity,
                                         int *count);

// Writes the alphabetically first optimal solution, and sets `*count` to its
// number of moves, or to -1 if the board is unsolvable.
//
// If it is longer than `capacity`, it sets `*count`, writes no move and returns
// TILEBASE_BUFFER_TOO_SMALL. `moves` may be null if `capacity` is 0.
//
// Thread-safe.
enum tilebase_status tilebase_solve(const struct tilebase_table *table,
                                    const uint8_t *board,
                                    size_t board_len,
                                    struct tilebase_move *moves,
                                    size_t capacity,
                                    int *count);

// Sets `*solvable` to 1 if moves can turn a board of `board_len` tiles into `goal`,
// which has `rows * cols`, and otherwise to 0. It takes any shape, and no table.
//
// Thread-safe. Up to 16 cells it allocates only on failure.
enum tilebase_status tilebase_is_solvable(const uint8_t *goal,
                                          size_t rows,
                                          size_t cols,
                                          const uint8_t *board,
                                          size_t board_len,
                                          int *solvable);

// Opens a solver for `goal`, which has `rows * cols` tiles, in the metric
// TILEBASE_SINGLE or TILEBASE_MULTI. On failure `*solver` is set to null.
//
// Opening is instant. A table is mapped or built by the first call that needs it,
// and building does not count toward that call's timeout.
//
// `folder` is where tables are found and saved, as by the command's `--tables`; one
// that cannot be saved serves from memory. Nothing may write into a table there, or
// truncate it, until the solver is closed. With null, tables stay in memory and no
// file is written. TILEBASE_TABLES and TILEBASE_GOAL are never read.
//
// A call works on at most `threads` threads: 0 is all cores, and 1 starts none.
// None is kept between calls. Every function of a solver allocates.
//
// Thread-safe.
enum tilebase_status tilebase_open_solver(const char *folder,
                                          const uint8_t *goal,
                                          size_t rows,
                                          size_t cols,
                                          int metric,
                                          int threads,
                                          struct tilebase_solver **solver);

// Frees a solver and its tables, but not its solutions. It does nothing with null.
//
// No other thread may be using the solver.
void tilebase_close_solver(struct tilebase_solver *solver);

// Fills `boards`, which has room for `boards_len` tiles, with distinct boards back
// to back. They are uniform among the solvable ones, and never the goal itself.
//
// They are those of `tilebase scramble` with the same seed and count, on every
// platform and in every release.
//
// Thread-safe. It uses no table, and starts no thread.
enum tilebase_status tilebase_random_boards(const struct tilebase_solver *solver,
                                            uint64_t seed,
                                            uint8_t *boards,
                                            size_t boards_len);

// Fills `boards` likewise with boards that are `nearest` to `furthest` moves from
// the goal, both included. Unless `distances` is null, it gets the exact distance of
// each. If there are too few such boards, that is TILEBASE_INVALID_INPUT.
//
// They are those of `tilebase scramble --distance` with the same seed and count. Up
// to 12 cells they are uniform, and the same in every release. Larger ones are found
// by search, which gives TILEBASE_TIMEOUT after `timeout` seconds on one board.
//
// Thread-safe. It may build a table, and start threads.
enum tilebase_status tilebase_scramble(const struct tilebase_solver *solver,
                                       int nearest,
                                       int furthest,
                                       uint64_t seed,
                                       double timeout,
                                       uint8_t *boards,
                                       size_t boards_len,
                                       int *distances);

// Sets `*solution` to an optimal solution of a board of `board_len` tiles.
//
// After `timeout` seconds, which may be INFINITY, it gives TILEBASE_TIMEOUT.
// `*solution` is then still set, to the best known, which takes about a tenth of the
// timeout more, and must be freed. Any other failure sets it to null.
//
// Thread-safe. It may build a table, and start threads.
enum tilebase_status tilebase_search(const struct tilebase_solver *solver,
                                     const uint8_t *board,
                                     size_t board_len,
                                     double timeout,
                                     struct tilebase_solution **solution);

// Sets `*solution` to a short solution of any board in the single metric, with a
// proved bound. On failure it is set to null.
//
// `effort` is from 1, which takes milliseconds, to 9; 5 takes about half a second.
// After `timeout` seconds it gives the best so far, with TILEBASE_OK.
//
// Thread-safe. It builds only small tables, and starts threads only for that.
enum tilebase_status tilebase_solve_near(const struct tilebase_solver *solver,
                                         const uint8_t *board,
                                         size_t board_len,
                                         int effort,
                                         double timeout,
                                         struct tilebase_solution **solution);

// As tilebase_solve_near, but never longer than the `from_len` moves of `from`, which
// must solve the board. Hints cannot go in circles if each plan comes from the last.
//
// Thread-safe. It builds only small tables, and starts threads only for that.
enum tilebase_status tilebase_shorten(const struct tilebase_solver *solver,
                                      const uint8_t *board,
                                      size_t board_len,
                                      const struct tilebase_move *from,
                                      size_t from_len,
                                      int effort,
                                      double timeout,
                                      struct tilebase_solution **solution);

// Frees a solution and its moves. It does nothing with null.
//
// No other thread may be using the solution.
void tilebase_free_solution(struct tilebase_solution *solution);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TILEBASE_H */
