/* What the header promises of a table beyond right answers: refusals, buffers and threads. */
#include <pthread.h>

#include "expect.h"

static const uint8_t LAST[9] = {1, 2, 3, 4, 5, 6, 7, 8, 0};
/* One of the two hardest boards: 31 moves (OEIS A089473). */
static const uint8_t HARD[9] = {8, 6, 7, 2, 5, 4, 3, 0, 1};

static void null_pointers_are_refused(tilebase_table *table) {
    tilebase_table *opened = table;
    tilebase_move moves[TILEBASE_MAX_MOVES];
    int8_t distance;
    int count;
    EXPECT_NULL(tilebase_open_builtin(NULL, 3, 3, &opened), "goal");
    EXPECT(opened == NULL);
    EXPECT_NULL(tilebase_open_builtin(LAST, 3, 3, NULL), "table");
    EXPECT_NULL(tilebase_open_file(NULL, LAST, 3, 3, &opened), "path");
    EXPECT_NULL(tilebase_distance(NULL, HARD, 9, &count), "table");
    EXPECT_NULL(tilebase_distance(table, NULL, 9, &count), "board");
    EXPECT_NULL(tilebase_distance(table, HARD, 9, NULL), "distance");
    EXPECT_NULL(tilebase_distances(NULL, HARD, 9, &distance, 1), "table");
    EXPECT_NULL(tilebase_distances(table, NULL, 9, &distance, 1), "boards");
    EXPECT_NULL(tilebase_distances(table, HARD, 9, NULL, 1), "distances");
    EXPECT_NULL(tilebase_solve(table, HARD, 9, NULL, 40, &count), "moves");
    EXPECT_NULL(tilebase_solve(table, HARD, 9, moves, 40, NULL), "count");
    EXPECT_NULL(tilebase_best_moves(table, HARD, 9, NULL, 4, &count), "moves");
    EXPECT_NULL(tilebase_best_moves(table, HARD, 9, moves, 4, NULL), "count");
    EXPECT_NULL(tilebase_is_solvable(NULL, 3, 3, HARD, 9, &count), "goal");
    EXPECT_NULL(tilebase_is_solvable(LAST, 3, 3, NULL, 9, &count), "board");
    EXPECT_NULL(tilebase_is_solvable(LAST, 3, 3, HARD, 9, NULL), "solvable");
    EXPECT(tilebase_distances(table, NULL, 0, NULL, 0) == TILEBASE_OK);
    tilebase_close(NULL);
}

static void bad_lengths_are_refused(const tilebase_table *table) {
    int8_t distances[2];
    int count;
    EXPECT_FAILURE(tilebase_distance(table, HARD, 8, &count), TILEBASE_INVALID_INPUT, "not 8");
    EXPECT_FAILURE(tilebase_distance(table, HARD, (size_t)-1, &count), TILEBASE_INVALID_INPUT,
                   "`board` cannot be");
    EXPECT_FAILURE(tilebase_distances(table, HARD, 9, distances, 2), TILEBASE_INVALID_INPUT,
                   "9 cells for 2 results");
    EXPECT(tilebase_solve(table, HARD, 9, NULL, 0, &count) == TILEBASE_BUFFER_TOO_SMALL);
    EXPECT(count == 31);
}

static void bad_tables_are_refused(const char *not_a_table) {
    const uint8_t small[4] = {1, 2, 3, 0};
    tilebase_table *table;
    EXPECT_FAILURE(tilebase_open_builtin(small, 2, 2, &table), TILEBASE_WRONG_TABLE, "only 3x3");
    EXPECT_FAILURE(tilebase_open_builtin(small, 1, 4, &table), TILEBASE_INVALID_INPUT, "1x4");
    EXPECT_FAILURE(tilebase_open_file(not_a_table, LAST, 3, 3, &table), TILEBASE_BAD_TABLE,
                   not_a_table);
    EXPECT_FAILURE(tilebase_open_file("\xff.tbl", LAST, 3, 3, &table), TILEBASE_IO, ".tbl");
}

/* The arrays are exactly as long as they must be, so a memory checker sees any overrun. */
static void *batches_of_every_length_stay_in_bounds(void *table) {
    for (size_t count = 1; count <= 100; count++) {
        uint8_t *boards = malloc(9 * count);
        int8_t *distances = malloc(count);
        char row[32];
        EXPECT(boards && distances);
        for (size_t i = 0; i < count; i++) memcpy(boards + 9 * i, i % 3 ? HARD : LAST, 9);
        EXPECT(!tilebase_distances(table, boards, 9 * count, distances, count));
        for (size_t i = 0; i < count; i++) EXPECT(distances[i] == (i % 3 ? 31 : 0));
        boards[9 * count - 1] = 200;
        snprintf(row, sizeof row, "row %zu: tile 200", count - 1);
        EXPECT_FAILURE(tilebase_distances(table, boards, 9 * count, distances, count),
                       TILEBASE_INVALID_INPUT, row);
        free(boards);
        free(distances);
    }
    return NULL;
}

static void threads_share_a_table(tilebase_table *table) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        EXPECT(!pthread_create(&threads[i], NULL, batches_of_every_length_stay_in_bounds, table));
    for (int i = 0; i < 4; i++) EXPECT(!pthread_join(threads[i], NULL));
}

static void every_status_has_a_message(void) {
    for (int status = -1; status <= TILEBASE_NO_MEMORY + 1; status++) {
        int unknown = strcmp(tilebase_status_message(status), "unknown status") == 0;
        EXPECT(unknown == (status < TILEBASE_OK || status > TILEBASE_NO_MEMORY));
    }
}

int main(int argc, char **argv) {
    tilebase_table *table;
    EXPECT(argc == 1 && *tilebase_last_error() == '\0');
    EXPECT(!tilebase_open_builtin(LAST, 3, 3, &table));
    null_pointers_are_refused(table);
    bad_lengths_are_refused(table);
    bad_tables_are_refused(argv[0]);
    threads_share_a_table(table);
    every_status_has_a_message();
    tilebase_close(table);
    return 0;
}
