/* Usage: solver FOLDER, which it writes to. Searches, near-optimal solutions and their refusals. */
#include <math.h>
#include <pthread.h>

#include "expect.h"

/* Board 79 of Korf's 100, and board 1 of Korf and Felner's 50. Their goals have the blank first. */
static const uint8_t KORF[16] = {0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15};
static const uint8_t FELNER[25] = {14, 5,  9, 2, 18, 8,  23, 19, 12, 17, 15, 0, 10,
                                   20, 4,  6, 11, 21, 1,  7,  24, 3,  16, 22, 13};
enum { KORF_DISTANCE = 42, FELNER_DISTANCE = 95 };

static uint8_t first[256];

static tilebase_solver *open_first(const char *folder, size_t rows, size_t cols, int threads) {
    tilebase_solver *solver;
    EXPECT(!tilebase_open_solver(folder, first, rows, cols, TILEBASE_SINGLE, threads, &solver));
    return solver;
}

/* Plays a move of the single metric, which must be legal. */
static void play(uint8_t *board, int rows, int cols, tilebase_move move) {
    int blank = (int)((uint8_t *)memchr(board, 0, (size_t)(rows * cols)) - board);
    int row = blank / cols + (move.direction == 'D') - (move.direction == 'U');
    int col = blank % cols + (move.direction == 'R') - (move.direction == 'L');
    EXPECT(move.tiles == 1 && row >= 0 && row < rows && col >= 0 && col < cols);
    board[blank] = board[row * cols + col];
    board[row * cols + col] = 0;
}

static int solves(const tilebase_solution *solution, const uint8_t *start, int rows, int cols) {
    uint8_t board[256];
    memcpy(board, start, (size_t)(rows * cols));
    for (int i = 0; i < solution->length; i++) play(board, rows, cols, solution->moves[i]);
    return memcmp(board, first, (size_t)(rows * cols)) == 0;
}

static void *korfs_board_gets_its_published_distance(void *solver) {
    tilebase_solution *found;
    EXPECT(!tilebase_search(solver, KORF, 16, INFINITY, &found) && solves(found, KORF, 4, 4));
    EXPECT(found->length == KORF_DISTANCE && found->lower_bound == KORF_DISTANCE);
    tilebase_free_solution(found);
    return NULL;
}

static void threads_share_a_solver(const char *folder) {
    tilebase_solver *solver = open_first(folder, 4, 4, 2);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        EXPECT(!pthread_create(&threads[i], NULL, korfs_board_gets_its_published_distance, solver));
    for (int i = 0; i < 3; i++) EXPECT(!pthread_join(threads[i], NULL));
    tilebase_close_solver(solver);
}

static void a_search_that_runs_out_of_time_gives_a_solution_and_a_bound(void) {
    tilebase_solver *solver = open_first(NULL, 5, 5, 0);
    tilebase_solution *found;
    uint8_t board[25];
    EXPECT_FAILURE(tilebase_search(solver, FELNER, 25, 0.001, &found), TILEBASE_TIMEOUT, "at least");
    EXPECT_FAILURE(tilebase_scramble(solver, 120, 120, 1, 1e-9, board, 25, NULL), TILEBASE_TIMEOUT,
                   "no board at distance 120");
    tilebase_close_solver(solver);
    EXPECT(solves(found, FELNER, 5, 5));
    EXPECT(0 < found->lower_bound && found->lower_bound <= FELNER_DISTANCE);
    tilebase_free_solution(found);
}

static void any_shape_gets_a_near_optimal_solution(void) {
    const int shapes[][2] = {{2, 2}, {2, 9}, {7, 3}, {6, 6}, {16, 16}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        int rows = shapes[i][0], cols = shapes[i][1], solvable;
        size_t cells = (size_t)(rows * cols);
        tilebase_solver *solver = open_first(NULL, (size_t)rows, (size_t)cols, 1);
        tilebase_solution *found;
        uint8_t *board = malloc(cells), *pair;
        EXPECT(!tilebase_random_boards(solver, i, board, cells));
        EXPECT(!tilebase_solve_near(solver, board, cells, 1, INFINITY, &found));
        EXPECT(solves(found, board, rows, cols));
        EXPECT(0 < found->lower_bound && found->lower_bound <= found->length);
        tilebase_free_solution(found);
        EXPECT(!tilebase_is_solvable(first, (size_t)rows, (size_t)cols, board, cells, &solvable));
        EXPECT(solvable == 1);

        /* Swapping two tiles makes any board unsolvable. */
        pair = board[0] && board[1] ? board : board + 2;
        pair[0] ^= pair[1], pair[1] ^= pair[0], pair[0] ^= pair[1];
        EXPECT(!tilebase_is_solvable(first, (size_t)rows, (size_t)cols, board, cells, &solvable));
        EXPECT(solvable == 0);
        EXPECT(!tilebase_solve_near(solver, board, cells, 1, INFINITY, &found));
        EXPECT(found->length == -1 && found->lower_bound == -1 && found->moves == NULL);
        tilebase_free_solution(found);
        free(board);
        tilebase_close_solver(solver);
    }
}

static void a_plan_that_comes_from_the_last_is_shorter(void) {
    tilebase_solver *solver = open_first(NULL, 5, 5, 1);
    tilebase_solution *plan, *next;
    uint8_t board[25];
    memcpy(board, FELNER, 25);
    EXPECT(!tilebase_solve_near(solver, board, 25, 1, INFINITY, &plan));
    EXPECT(plan->lower_bound <= FELNER_DISTANCE && FELNER_DISTANCE <= plan->length);
    for (int hints = 0; hints < 3; hints++) {
        size_t rest = (size_t)plan->length - 1;
        play(board, 5, 5, plan->moves[0]);
        EXPECT(!tilebase_shorten(solver, board, 25, plan->moves + 1, rest, 1, INFINITY, &next));
        EXPECT(next->length < plan->length && solves(next, board, 5, 5));
        tilebase_free_solution(plan);
        plan = next;
    }
    tilebase_free_solution(plan);
    tilebase_close_solver(solver);
}

#define EXPECT_INVALID(call, words) EXPECT_FAILURE(call, TILEBASE_INVALID_INPUT, words)

static void bad_solvers_are_refused(void) {
    const uint8_t twice[4] = {1, 1, 2, 0};
    tilebase_solver *solver = (tilebase_solver *)first;
    EXPECT_INVALID(tilebase_open_solver(NULL, twice, 2, 2, 0, 0, &solver), "`goal`: tile 1 appears");
    EXPECT(solver == NULL);
    EXPECT_INVALID(tilebase_open_solver(NULL, first, 17, 2, 0, 0, &solver), "17x2");
    EXPECT_INVALID(tilebase_open_solver(NULL, first, 3, 3, 2, 0, &solver), "`metric`");
    EXPECT_INVALID(tilebase_open_solver(NULL, first, 3, 3, 0, -1, &solver), "`threads`");
    EXPECT_INVALID(tilebase_open_solver("", first, 3, 3, 0, 0, &solver), "`folder` is empty");
    EXPECT_INVALID(tilebase_open_solver(NULL, first, 6, 6, TILEBASE_MULTI, 0, &solver), "multi");
    EXPECT_NULL(tilebase_open_solver(NULL, NULL, 3, 3, 0, 0, &solver), "goal");
    EXPECT_NULL(tilebase_open_solver(NULL, first, 3, 3, 0, 0, NULL), "solver");
    tilebase_close_solver(NULL);
    tilebase_free_solution(NULL);
}

static void bad_questions_are_refused(void) {
    const uint8_t near[9] = {1, 0, 2, 3, 4, 5, 6, 7, 8};
    const tilebase_move up = {'U', 1}, right = {'R', 1}, nowhere = {'l', 1}, none = {'L', 0};
    tilebase_solver *solver = open_first(NULL, 3, 3, 1);
    tilebase_solution *found = (tilebase_solution *)first;
    uint8_t boards[27];
    EXPECT_INVALID(tilebase_search(solver, near, 8, 1, &found), "not 8");
    EXPECT(found == NULL);
    EXPECT_INVALID(tilebase_search(solver, near, 9, 0, &found), "`timeout`");
    EXPECT_INVALID(tilebase_search(solver, near, 9, NAN, &found), "`timeout`");
    EXPECT_INVALID(tilebase_solve_near(solver, near, 9, 0, 1, &found), "`effort`");
    EXPECT_INVALID(tilebase_solve_near(solver, near, 9, 257, 1, &found), "not 257");
    EXPECT_INVALID(tilebase_shorten(solver, near, 9, &up, 1, 1, 1, &found), "move 1 is illegal");
    EXPECT_INVALID(tilebase_shorten(solver, near, 9, &right, 1, 1, 1, &found), "not the goal");
    EXPECT_INVALID(tilebase_shorten(solver, near, 9, &nowhere, 1, 1, 1, &found), "is {'l', 1}");
    EXPECT_INVALID(tilebase_shorten(solver, near, 9, &none, 1, 1, 1, &found), "`from[0]`");
    EXPECT_INVALID(tilebase_random_boards(solver, 1, boards, 10), "10 tiles");
    EXPECT_INVALID(tilebase_scramble(solver, -1, 5, 1, 1, boards, 9, NULL), "-1 and 5");
    EXPECT_INVALID(tilebase_scramble(solver, 6, 5, 1, 1, boards, 9, NULL), "6 and 5");
    EXPECT_INVALID(tilebase_scramble(solver, 31, 31, 1, 1, boards, 27, NULL), "only 2");
    EXPECT_NULL(tilebase_search(NULL, near, 9, 1, &found), "solver");
    EXPECT_NULL(tilebase_search(solver, NULL, 9, 1, &found), "board");
    EXPECT_NULL(tilebase_search(solver, near, 9, 1, NULL), "solution");
    EXPECT_NULL(tilebase_solve_near(solver, near, 9, 1, 1, NULL), "solution");
    EXPECT_NULL(tilebase_shorten(solver, near, 9, NULL, 1, 1, 1, &found), "from");
    EXPECT_NULL(tilebase_random_boards(NULL, 1, boards, 9), "solver");
    EXPECT_NULL(tilebase_scramble(solver, 5, 5, 1, 1, NULL, 9, NULL), "boards");
    EXPECT(!tilebase_random_boards(solver, 1, NULL, 0));
    EXPECT(!tilebase_scramble(solver, 5, 5, 1, 1, NULL, 0, NULL));
    tilebase_close_solver(solver);

    EXPECT(!tilebase_open_solver(NULL, first, 3, 3, TILEBASE_MULTI, 1, &solver));
    EXPECT_INVALID(tilebase_solve_near(solver, near, 9, 1, 1, &found), "only in the single metric");
    tilebase_close_solver(solver);
}

static void a_damaged_table_in_the_folder_is_refused(const char *folder) {
    const uint8_t near[6] = {1, 0, 2, 3, 4, 5};
    tilebase_solver *solver = open_first(folder, 2, 3, 1);
    tilebase_solution *found;
    char path[4096];
    FILE *file;
    snprintf(path, sizeof path, "%s/3x2-single-0.tbl", folder);
    EXPECT((file = fopen(path, "w")) && fputs("not a table", file) >= 0 && !fclose(file));
    EXPECT_FAILURE(tilebase_search(solver, near, 6, 1, &found), TILEBASE_BAD_TABLE, path);
    tilebase_close_solver(solver);
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    for (int cell = 0; cell < 256; cell++) first[cell] = (uint8_t)cell;
    bad_solvers_are_refused();
    bad_questions_are_refused();
    a_damaged_table_in_the_folder_is_refused(argv[1]);
    a_search_that_runs_out_of_time_gives_a_solution_and_a_bound();
    any_shape_gets_a_near_optimal_solution();
    a_plan_that_comes_from_the_last_is_shorter();
    threads_share_a_solver(argv[1]);
    return 0;
}
