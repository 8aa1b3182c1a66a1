/* tilebase: exact distances and optimal solutions for sliding-tile puzzles.
 *
 * A board is an array of its tiles, row by row, with 0 for the blank. A move
 * names where the blank goes. An unsolvable board is an answer (-1), not an
 * error. No function prints or exits, and a null pointer gets
 * TILEBASE_NULL_POINTER unless the function says otherwise.
 */

#ifndef TILEBASE_H
#define TILEBASE_H

/* Written by cbindgen from crates/c/src. Do not edit. */

#include <stddef.h>
#include <stdint.h>

// A buffer of this many moves holds any solution, and any list of best moves.
#define TILEBASE_MAX_MOVES 128

// How a call ended. Later releases may add failures.
typedef enum tilebase_status {
  // The call gave its answer.
  TILEBASE_OK = 0,
  // A board, goal or length is not valid, or does not fit the table.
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
} tilebase_status;

// The exact distance of every board from one goal.
typedef struct tilebase_table tilebase_table;

// The blank going one or more cells in a direction.
typedef struct tilebase_move {
  // 'D', 'L', 'R' or 'U'.
  char direction;
  // How many tiles slide: always 1 unless the file is in the multi metric.
  uint8_t tiles;
} tilebase_move;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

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

// A short, static description of any status.
//
// Thread-safe.
const char *tilebase_status_message(int status);

// The place and the cause of this thread's latest failure, in UTF-8, such as
// "row 2: tile 5 appears twice and 7 is missing"; "" if there has been none.
//
// Thread-safe. The text lives until this thread fails again or ends.
const char *tilebase_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TILEBASE_H */
